"""Whether 1,200 means twelve hundred or one point two, column by column."""

from collections import Counter

from nbdesk.notices import Notice
from nbdesk.notices.reading import ambiguous_number, decimal_comma
from nbdesk.table import Column
from nbdesk.table.measures import likelier_mark, survey_marks
from nbdesk.table.numbers import parse_number


def with_decimal_marks(
    columns: list[Column], chosen: str | None, separator: str | None
) -> tuple[list[Column], list[Notice]]:
    """A column's own numbers decide; then, in a text file, the other columns'; then the separator."""
    surveys = [survey_marks(column) for column in columns]
    everywhere = sum((proofs for proofs, _ in surveys), Counter[str]())
    proven = likelier_mark(everywhere) if separator else None
    marked = []
    notices = []
    commas = []
    for column, (proofs, doubtful) in zip(columns, surveys, strict=True):
        by_separator = "," if separator == ";" and "," in doubtful else "."
        mark = chosen or likelier_mark(proofs) or proven or by_separator
        is_usual = "," not in doubtful and separator != ";"
        if doubtful and not (chosen or proofs or proven or is_usual):
            number = parse_number(doubtful, mark)
            assert number
            notices.append(ambiguous_number(column=column.name, value=doubtful, read=number.value))
        elif mark == "," and (proofs or doubtful):
            commas.append(column.name)
        marked.append(column.with_decimal_mark(mark))
    return marked, ([decimal_comma(columns=commas)] if commas else []) + notices
