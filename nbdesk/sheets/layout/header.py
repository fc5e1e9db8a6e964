"""Where a table starts, and what its columns are called."""

from collections import Counter
from dataclasses import dataclass

from nbdesk.sheets.layout.grid import Grid
from nbdesk.sheets.layout.likeness import WORD_AMONG_NUMBERS, Survey

_SEARCHED_ROWS = 60
_LONGEST_UNIT = 12


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]
    """None, one, or a row of groups and a row of names."""
    first_data_row: int
    has_units_row: bool = False
    extra_rows: int = 0
    """Further headings below the names, such as their translation."""


def find_header(survey: Survey) -> Header:
    """The fullest row above the data that is not itself like the data."""
    wide = [int(row) for row in survey.rows[:_SEARCHED_ROWS] if survey.is_wide(row)] or [int(survey.rows[0])]
    best: int | None = None
    for row in wide:
        if not survey.likeness(row).is_data:
            if best is None or _displaces(survey, row, best):
                best = row
        elif survey.filled[row] >= survey.typical and not survey.is_note(row):
            break
    return Header((), wide[0]) if best is None else header_at(survey, best)


def _displaces(survey: Survey, row: int, best: int) -> bool:
    """Whether a later row is likelier to be the header than the best one so far."""
    gain = survey.filled[row] - survey.filled[best]
    likeness = survey.likeness(row)
    is_aside = survey.is_note(best) or not survey.filled[best + 1]
    if survey.likeness(best).has_heading_word and gain <= 1 and not is_aside:
        return False
    if likeness.is_foreign:
        is_next_heading = row == best + 1 and survey.is_alien(row) and not _is_units_row(survey, row)
        return bool(gain > 0 or (gain == 0 and (is_aside or is_next_heading)))
    # With nothing to tell it from data, a fuller row may be the first record under a blank name.
    return bool(likeness.like == 0 and gain > 0 and (is_aside or gain > 1))


def header_at(survey: Survey, row: int) -> Header:
    """The header that has this row, with the row above or below it if the two belong together."""
    grid = survey.grid
    has_names_below = _is_filled(survey, row + 1) and survey.likeness(row + 1).is_foreign
    has_heading_above = row > 0 and _is_filled(survey, row - 1) and not survey.is_note(row - 1)
    rows: tuple[int, ...] = (row,)
    if has_names_below and _groups(grid, row):
        rows = (row, row + 1)
    elif has_heading_above and _groups(grid, row - 1, is_sparse=True):
        rows = (row - 1, row)

    after = rows[-1] + 1
    if _is_units_row(survey, after):
        return Header(rows, after + 1, has_units_row=True)
    if _is_filled(survey, after) and survey.is_alien(after):
        return Header(rows, after + 1, extra_rows=1)
    return Header(rows, after)


def _is_filled(survey: Survey, row: int) -> bool:
    return row < len(survey.grid) and bool(survey.filled[row])


def _groups(grid: Grid, row: int, is_sparse: bool = False) -> bool:
    """Whether a row names groups of the columns that the next row names."""
    upper = grid.row(row)
    lower = grid.row(row + 1)
    width = sum(map(bool, lower))
    if any(m.top == row and (m.bottom > row or 0 < m.right - m.left < width - 1) for m in grid.merges):
        return True
    if is_sparse:
        names = [name for name in lower if name]
        fills_a_blank = any(top and not name for top, name in zip(upper, lower, strict=True))
        return sum(map(bool, upper)) > 1 and (fills_a_blank or len(set(names)) < len(names))
    groups = [name for name in upper if name]
    has_blank_above_name = any(name and not top for top, name in zip(upper, lower, strict=True))
    return len(set(groups)) < len(groups) or has_blank_above_name


def _is_units_row(survey: Survey, row: int) -> bool:
    """Whether a row has nothing but short words, each above a column of numbers."""
    if not _is_filled(survey, row):
        return False
    likeness = survey.likeness(row)
    texts = [text for text in survey.grid.row(row) if text]
    is_over_numbers = likeness.like == 0 and likeness.unlike >= WORD_AMONG_NUMBERS * len(texts)
    return is_over_numbers and not likeness.has_heading_word and max(map(len, texts)) <= _LONGEST_UNIT


def header_names(grid: Grid, header: Header) -> list[str]:
    """A name per column of the grid, blank where it has none. Groups tell equal names apart."""
    if not header.rows:
        return [""] * len(grid.columns)
    rows = [[" ".join(text.split()) for text in grid.row(row)] for row in header.rows]
    for merge in grid.merges:
        if merge.top in header.rows:
            texts = rows[header.rows.index(merge.top)]
            texts[merge.left : merge.right + 1] = [texts[merge.left]] * (merge.right - merge.left + 1)
    names = rows[-1]
    if len(rows) == 1:
        return names
    uses = Counter(names)
    joined = []
    group = ""
    for upper, lower in zip(rows[0], names, strict=True):
        # A group's name stands over its first column only.
        group = upper or group
        if not lower:
            joined.append(upper)
        elif uses[lower] > 1:
            joined.append(f"{group} {lower}".strip())
        else:
            joined.append(lower)
    return joined
