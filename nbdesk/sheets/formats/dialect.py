"""How a text file separates and quotes its cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from nbdesk.sheets.formats.spaced import is_spaced_table
from nbdesk.table.numbers import parse_number

SEPARATORS = "\t;,|，"
"""Where two fit equally, the earlier wins: commas turn up inside cells far more often than tabs."""
_CLEARLY_BETTER = 1.05
_LEAST_SCORE = 0.2
_SAMPLE_BYTES = 1 << 20
_SAMPLE_ROWS = 300
_PIECE = 1 << 18
_LEAST_NAMED_ROWS = 3
_HEADS_ROW_NAMES = re.compile(r"(?i)id|name|no\.?|序号|编号|姓名")
_FORMULA_GUARD = re.compile(r"'+[=+\-@＝＋－＠].", re.DOTALL)

csv.field_size_limit(2**31 - 1)


def start_of(data: bytes) -> str:
    """Enough of a UTF-8 file to judge it by."""
    return data[:_SAMPLE_BYTES].decode("utf-8", "ignore")


def sample_rows(text: str, separator: str, rows: int = _SAMPLE_ROWS) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), rows))


class _Fit(NamedTuple):
    """How well a separator cuts the first rows."""

    separator: str
    score: float
    """The share of the rows that it cuts, plus the share that it cuts into equally many cells."""
    cuts_first_row: bool
    first_row_is_usual: bool

    def beats(self, earlier: "_Fit") -> bool:
        # Cells such as "tea;cake" may be in every row, but the header shows that they separate no columns.
        only_it_fits_header = self.first_row_is_usual and not earlier.cuts_first_row
        return self.score > earlier.score * (1 if only_it_fits_header else _CLEARLY_BETTER)


def _fit(text: str, separator: str) -> _Fit | None:
    rows = [row for row in sample_rows(text, separator) if row]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return None
    usual_width, usual_rows = widths.most_common(1)[0]
    score = (widths.total() + usual_rows) / len(rows)
    cuts_first_row = len(rows[0]) > 1
    # Commas in some sentences of a one-column file separate nothing; its header shows that.
    is_steady = usual_rows >= len(rows) / 2 and separator != "，"
    if score <= _LEAST_SCORE or not (is_steady or cuts_first_row):
        return None
    return _Fit(separator, score, cuts_first_row, len(rows[0]) == usual_width)


def guess_separator(text: str) -> str:
    """The separator that cuts the most rows, and the most of them into equally many cells."""
    best = None
    for separator in SEPARATORS:
        if (fit := _fit(text, separator)) and (best is None or fit.beats(best)):
            best = fit
    for_one_column = "\t" if "," in text else ","
    separator = best.separator if best else for_one_column
    return " " if is_spaced_table(text, separator) else separator


def lacks_first_name(text: str, separator: str) -> bool:
    """R writes a name before each row, and no heading above those names."""
    header, *rows = sample_rows(text, separator) or [[]]
    # The last row of a sample may have been cut short.
    rows = [row for row in (rows[:-1] if len(text) > _SAMPLE_BYTES // 4 else rows) if row]
    if len(header) < 2 or len(rows) < _LEAST_NAMED_ROWS or any(len(row) != len(header) + 1 for row in rows):
        return False
    # Above the names, "ID" is in its place. It is the last heading that was left out.
    if _HEADS_ROW_NAMES.fullmatch(header[0]) and len({row[1] for row in rows}) < len(rows):
        return False
    ends_with_separator = 2 * sum(not row[-1].strip() for row in rows) > len(rows)
    return len({row[0] for row in rows}) == len(rows) and all(header) and not ends_with_separator


def separator_of_pasted(text: str) -> str:
    """One column from a spreadsheet has no tabs, and the commas of its sentences and numbers cut nothing."""
    separator = guess_separator(text)
    if separator == " ":
        return separator
    rows = [row for row in sample_rows(text, separator) if row]
    if "\t" in text or not rows or len(rows[0]) == 1:
        return "\t"
    are_numbers = all(parse_number(separator.join(row)) for row in rows if len(row) > 1)
    first_line = text.strip().splitlines()[0]
    is_spaced = first_line.count(separator) == first_line.count(f"{separator} ")
    is_table = len(rows[0]) > 2 and all(len(row) == len(rows[0]) for row in rows)
    are_sentences = is_spaced and not is_table
    return "\t" if are_numbers or are_sentences else separator


def with_stray_quotes_escaped(data: bytes, separator: str) -> tuple[bytes, int]:
    """UTF-8 with every quote that opens no proper quoted cell made literal, and how many there were.

    Left alone, such a quote swallows the rows up to the next one.
    """
    if b'"' not in data or (separator != "\t" and _are_quotes_paired(data, separator)):
        return data, 0
    s = re.escape(separator)
    opening = rf"(?<![^{s}\r\n]) *+\""
    closing = rf"\" *(?![^{s}\r\n])"
    literal = rf"(?P<stray>[^{s}\r\n]*)"
    proper = re.compile(rf"{opening}(?:(?:[^\"]++|\"\")*+{closing}|{literal})".encode())
    if separator != "\t" and all(match["stray"] is None for match in proper.finditer(data)):
        return data, 0
    # Where quotes are not to be trusted, a "cell" that runs on into the next row's cells is two strays.
    cautious = rf"(?:[^\"\r\n]++|\"\")*+(?:[^\"{s}]++|\"\")*+"
    strays = 0

    def escape(match: re.Match[bytes]) -> bytes:
        nonlocal strays
        if match["stray"] is None:
            return match[0]
        strays += 1
        return b'"' + match[0].replace(b'"', b'""') + b'"'

    return re.sub(rf"{opening}(?:{cautious}{closing}|{literal})".encode(), escape, data), strays


def _are_quotes_paired(data: bytes, separator: str) -> bool:
    """Whether they open and close cells by turns, as a program writes them. This is quick to see."""
    is_edge = np.zeros(256, bool)
    # A doubled quote closes its cell and at once opens it again.
    is_edge[list(f'{separator}\r\n"'.encode())] = True
    letters = np.frombuffer(data, np.uint8)
    seen = 0
    for start in range(0, len(letters), _PIECE):
        quotes = start + np.flatnonzero(letters[start : start + _PIECE] == ord('"'))
        opening = quotes[seen % 2 :: 2]
        closing = quotes[1 - seen % 2 :: 2]
        # At either end of the data, clipping makes a quote its own neighbour.
        neighbours = letters.take(np.concatenate([opening - 1, closing + 1]), mode="clip")
        if not is_edge[neighbours].all():
            return False
        seen += len(quotes)
    return seen % 2 == 0


def guard_formula(text: str) -> str:
    """A cell that Excel would run, made text by an apostrophe. `unguard_formula` takes it off."""
    is_number = re.fullmatch(r"[+-][0-9.,]+(?:[eE][+-]?[0-9]+)?\s?%?", text)
    return "'" + text if _FORMULA_GUARD.match("'" + text.lstrip()) and not is_number else text


def unguard_formula(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA_GUARD.match(text) else text
