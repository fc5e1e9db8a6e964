"""Where the user is in the panes, which must outlast a change of language, colours or zoom.

Controls that are there from the start are told apart by their order, so a new one needs no line here.
The rest is made later, from the document: the form's fields and a cell's editor.
"""

from dataclasses import replace

from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.reviewing.review import Review
from nbdesk.gui.shell.parts import Parts
from nbdesk.gui.widgets.carrying import carried, has_focus


def controls_of(panes: QWidget) -> list[QWidget]:
    """To be called when the panes have been built and show nothing yet."""
    return [widget for widget in panes.findChildren(QWidget) if widget.accessibleName()]


def _grids(parts: Parts) -> list[Grid]:
    return [parts.data.grid, parts.results.grid, parts.history.grid]


def _reviews(parts: Parts) -> list[Review]:
    return [parts.results.review, parts.history.review]


class _PlaceInGrid:
    def __init__(self, grid: Grid) -> None:
        view = grid.view
        self._is_finding = not grid.find_bar.isHidden()
        self._rows = grid.cells.view
        self._cell = view.currentIndex().row(), view.currentIndex().column()
        self._selection = view.ranges()
        editor = view.indexWidget(view.currentIndex())
        self._editor = carried(editor) if editor else None

    def restore(self, grid: Grid) -> None:
        grid.find_bar.setVisible(self._is_finding)
        grid.cells.set_view(replace(self._rows, ids=grid.cells.view.ids))
        grid.view.select(self._cell, self._selection)

    def edit_on(self, grid: Grid) -> None:
        view = grid.view
        if self._editor:
            view.edit(view.currentIndex())
            if editor := view.indexWidget(view.currentIndex()):
                self._editor(editor)


class Workplace:
    """Holds no widget, so the panes can be deleted once it has been made."""

    def __init__(self, parts: Parts, controls: list[QWidget]) -> None:
        self._controls = [carried(control) for control in controls]
        self._scrolled = [_scrolled(control) for control in controls]
        self._focus = next((place for place, each in enumerate(controls) if has_focus(each)), None)
        self._grids = [_PlaceInGrid(grid) for grid in _grids(parts)]
        self._reviews = [(not each.isHidden(), each.earlier_sorting) for each in _reviews(parts)]
        self._is_by_day = parts.history.by_day.isChecked()
        fields = parts.prediction.form.fields
        self._field = next(
            ((column, carried(field.editor)) for column, field in fields.items() if has_focus(field.editor)),
            None,
        )

    def restore(self, parts: Parts, controls: list[QWidget]) -> None:
        parts.results.scorer.finish()
        for place, grid in zip(self._grids, _grids(parts), strict=True):
            place.restore(grid)
        for (is_on, earlier_sorting), review in zip(self._reviews, _reviews(parts), strict=True):
            review.earlier_sorting = earlier_sorting
            review.switch(is_on)
        parts.history.by_day.setChecked(self._is_by_day)
        for give, control in zip(self._controls, controls, strict=True):
            give(control)
        for (down, across), control in zip(self._scrolled, controls, strict=True):
            if isinstance(control, QAbstractScrollArea):
                control.verticalScrollBar().setValue(down)
                control.horizontalScrollBar().setValue(across)
        self._restore_focus(parts, controls)

    def _restore_focus(self, parts: Parts, controls: list[QWidget]) -> None:
        if self._focus is not None:
            controls[self._focus].setFocus()
        for place, grid in zip(self._grids, _grids(parts), strict=True):
            place.edit_on(grid)
        if self._field:
            column, give = self._field
            if field := parts.prediction.form.reveal(column):
                field.setFocus()
                give(field)


def _scrolled(control: QWidget) -> tuple[int, int]:
    if isinstance(control, QAbstractScrollArea):
        return control.verticalScrollBar().value(), control.horizontalScrollBar().value()
    return 0, 0
