"""Whether 1,200 means twelve hundred or one point two, column by column."""

from collections import Counter
from dataclasses import replace

import numpy as np

from nbdesk.notices import Notice
from nbdesk.notices.reading import ambiguous_number, decimal_comma
from nbdesk.table import Column
from nbdesk.table.numbers import parse_number

_SAMPLE = 2000


def with_decimal_marks(
    columns: list[Column], chosen: str | None, separator: str | None
) -> tuple[list[Column], list[Notice]]:
    """A column's own numbers decide; then, in a text file, the other columns'; then the separator."""
    surveys = [_survey(column) for column in columns]
    everywhere = sum((proofs for proofs, _ in surveys), Counter[str]())
    proven = _likelier(everywhere) if separator else None
    marked = []
    notices = []
    commas = []
    for column, (proofs, doubtful) in zip(columns, surveys, strict=True):
        mark = chosen or _likelier(proofs) or proven or ("," if separator == ";" and "," in doubtful else ".")
        is_usual = "," not in doubtful and separator != ";"
        if doubtful and not (chosen or proofs or proven or is_usual):
            number = parse_number(doubtful, mark)
            assert number
            notices.append(ambiguous_number(column=column.name, value=doubtful, read=number.value))
        elif mark == "," and (proofs or doubtful):
            commas.append(column.name)
        if column.packed and column.packed.mark != mark:
            column = column.unpacked()
        marked.append(column if mark == column.decimal_mark else replace(column, decimal_mark=mark))
    return marked, ([decimal_comma(columns=commas)] if commas else []) + notices


def _survey(column: Column) -> tuple[Counter[str], str]:
    """The marks that a column's numbers prove, and one number that reads both ways."""
    texts = column.texts.all[:_SAMPLE]
    if column.packed:
        texts += column.cells(np.arange(min(len(column), _SAMPLE)))
    proofs = Counter[str]()
    doubtful = ""
    numbers = 0
    for text in texts:
        if number := text and parse_number(text):
            numbers += 1
            if number.mark == "?":
                doubtful = doubtful or text
            elif number.mark:
                proofs[number.mark] += 1
    return (proofs, doubtful) if 2 * numbers >= len(texts) - 2 else (Counter(), "")


def _likelier(proofs: Counter[str]) -> str | None:
    if not proofs:
        return None
    return "," if proofs[","] > proofs["."] else "."
