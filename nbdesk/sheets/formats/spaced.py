"""Text whose cells are separated by spaces, or aligned with them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from nbdesk.language.phrases import printed_width
from nbdesk.notices import Notice, Progress
from nbdesk.notices.layout import short_lines
from nbdesk.sheets.layout.likeness import is_figure
from nbdesk.table import limits

Cutter = Callable[[str], list[str]]

_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 1 << 20
_MOST_DISTINCT = 0.7
_LEAST_LINES = 4
_LONGEST_ALIGNED_LINE = 2000
_STEADY = 0.8
_PROGRESS_LINES = 20_000
_CELL = re.compile(r'"((?:[^"\\]|\\.|"")*)"(?!\S)|(\S+)')
_RULE = re.compile(r"[\s+|]*[-=]{3}[-=\s+|]*")
_END_OF_SENTENCE = re.compile(r"[^\W\d][.!?。！？]$")


def is_spaced_table(text: str, separator: str) -> bool:
    """Whether spaces cut the lines into columns of figures or recurring values. Sentences fail that.

    The `separator` that would otherwise be used may stand only inside numbers, or in a few cells.
    """
    lines = _sample(text)
    with_spaces = sum(len(line.split(maxsplit=1)) > 1 for line in lines)
    if len(lines) < _LEAST_LINES or 2 * with_spaces < len(lines):
        return False
    sentences = sum(bool(_END_OF_SENTENCE.search(line[-2:])) for line in lines)
    if 2 * sentences > len(lines):
        return False
    rows = list(map(_cutter(lines), lines))
    width, full_rows = Counter(map(len, rows)).most_common(1)[0]
    # The first line may be a title, or a header that lacks the name of the first column.
    if width < 2 or full_rows < _STEADY * (len(rows) - 1):
        return False
    heads_one_column = len(rows[0]) == 1 and not (width > 2 and any(map(is_figure, rows[-1])))
    if heads_one_column:
        return False
    rows = [row for row in rows if len(row) == width]
    separated = sum(any(separator in cell and not is_figure(cell) for cell in row) for row in rows)
    if 2 * separated > len(rows) or (separator == "\t" and 2 * text.count("\t") > len(lines)):
        return False
    are_columns = [_is_column(cells) for cells in zip(*rows[1:], strict=True)]
    return bool(are_columns) and 2 * sum(are_columns) >= width and (are_columns[0] or are_columns[-1])


def _is_column(cells: Sequence[str]) -> bool:
    holds_figures = sum(map(is_figure, cells)) >= _STEADY * len(cells)
    values_recur = 1 < len(set(cells)) <= _MOST_DISTINCT * len(cells)
    return holds_figures or values_recur


def with_tabs(text: str, progress: Progress) -> tuple[bytes, list[Notice]]:
    """The same cells with tabs between them, line for line."""
    sample = _sample(text)
    cut = _cutter(sample)
    limits.check_grid(text.count("\n"), max((len(cut(line)) for line in sample), default=0))
    lines = _lines(text)
    widths = np.zeros(len(lines), np.intp)
    for number, line in enumerate(lines):
        if number % _PROGRESS_LINES == 0:
            progress(0)
        if _has_cells(line):
            cells = cut(line)
            widths[number] = len(cells)
        else:
            cells = [] if _RULE.fullmatch(line) else [line.strip()]
        lines[number] = "\t".join(map(_quoted, cells) if '"' in line else cells)
    usual = np.bincount(widths[widths > 0], minlength=1).argmax()
    first_full = int((widths == usual).argmax())
    short = np.flatnonzero((widths[first_full:] > 1) & (widths[first_full:] < usual)) + first_full
    notices = [short_lines(count=len(short), line=int(short[0]) + 1)] if len(short) else []
    return "\n".join(lines).encode(), notices


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _has_cells(line: str) -> bool:
    """It is not blank, a comment, or a rule under the header."""
    return bool(line.strip()) and not line.startswith("# ") and not _RULE.fullmatch(line)


def _sample(text: str) -> list[str]:
    lines = _lines(text[:_SAMPLE_CHARACTERS])
    if len(text) > _SAMPLE_CHARACTERS:
        # The last line may have been cut short.
        lines.pop()
    return [line.rstrip() for line in lines if _has_cells(line)][:_SAMPLE_LINES]


def _cutter(lines: list[str]) -> Cutter:
    """The first way of cutting that gives every line but the first equally many cells."""

    def is_even(cut: Cutter) -> bool:
        widths = {len(cut(line)) for line in lines[1:]}
        return len(widths) == 1 and widths != {1} and len(cut(lines[0])) <= max(widths)

    if len(lines) < 2 or is_even(_at_spaces):
        return _at_spaces
    if is_even(_at_wide_gaps):
        return _at_wide_gaps
    gutters = _gutters(lines)
    return partial(_at_gutters, gutters) if gutters else _at_spaces


def _at_spaces(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [bare or re.sub(r'\\"|""', '"', quoted) for quoted, bare in _CELL.findall(line)]


def _at_wide_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _as_shown(line: str) -> str:
    """The line with a character for each place on the screen.

    A Chinese one takes two, so a NUL follows it.
    """
    if line.isascii():
        return line
    letters = line.replace("\u3000", "  ")
    return "".join(each.ljust(printed_width(each), "\0") for each in letters)


def _gutters(lines: list[str]) -> list[int]:
    """Where each column but the first starts, if the lines are aligned. This keeps blank cells in place."""
    shown = list(map(_as_shown, lines))
    longest = max(map(len, shown))
    if longest > _LONGEST_ALIGNED_LINE or 2 * sum("  " in line for line in shown) < len(shown):
        return []
    has_ink = np.array([[each != " " for each in line.ljust(longest)] for line in shown]).any(0)
    starts = np.flatnonzero(np.diff(has_ink, prepend=False) & has_ink)
    return list(starts[1:].tolist())


def _at_gutters(gutters: list[int], line: str) -> list[str]:
    shown = _as_shown(line)
    # A line beyond the sample may be out of line, and is then cut like any other.
    if any(" " not in shown[start - 1 : start + 1] for start in gutters if start < len(shown)):
        return _at_wide_gaps(line)
    return [shown[start:end].replace("\0", "").strip() for start, end in pairwise([0, *gutters, None])]
