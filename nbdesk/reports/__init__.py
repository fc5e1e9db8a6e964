"""A working or a model as HTML, PDF, Markdown or a workbook; results and history as tables."""
