"""A sheet holds blocks of cells with blanks around them. This finds the one that is the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

import numpy as np

from nbdesk.sheets.layout.grid import Area, Grid, reads_as_working
from nbdesk.sheets.layout.likeness import Survey, is_figure
from nbdesk.table.column import Mask

_WINDOW = 400
"""Blocks are looked for in this many rows, from the first that has anything in it."""
_MOST_BLOCKS = 400
_SAMPLE = 12
"""The rows, and the columns, by which a block is judged."""
_LEAST_ROWS = 5
_IN_STEP = 0.9
"""A strip of columns goes on with the table if it fills this share of the table's rows."""
_MOSTLY = 0.5
_FILLED_BY_HEADINGS = 0.6


@dataclass(frozen=True)
class Block:
    area: Area
    """Where it stands in the sheet. It is open at the bottom, since a table may go on after a blank row."""
    unbroken_until: int
    """The row after the rows that are surely the table's."""


def find_block(survey: Survey, header_row: int | None = None) -> Block:
    """The block that is the table. With a `header_row`, it is the one that starts there."""
    grid = survey.grid
    window = _Window(grid, int(survey.rows[0]) if header_row is None else header_row)
    anchor = window.anchor(starts_at_top=header_row is not None)
    table = window.with_neighbours(window.without_fringes(anchor))
    right = table.right
    # The long rows of a text stay with it, to be pointed out.
    while grid.is_ragged and right + 1 < len(grid.columns) and grid.columns[right + 1].codes.any():
        right += 1
    area = Area(0, grid.left + table.left, len(grid) - 1, grid.left + right)
    is_whole = anchor.bottom - anchor.top >= _LEAST_ROWS and anchor.bottom + 1 < _WINDOW
    unbroken_until = window.start + anchor.bottom + 1 if is_whole else len(grid)
    if header_row is not None:
        return Block(area, unbroken_until)
    first_rows = grid.within(area._replace(bottom=min(unbroken_until, window.start + _WINDOW) - 1))
    return Block(area._replace(top=_top(first_rows, window.start + anchor.top)), unbroken_until)


def _top(grid: Grid, first_row: int) -> int:
    """Where the table starts: at its largest block, or further up if that has no heading of its own."""
    survey = Survey(grid)
    rows = survey.rows.tolist()
    starts = [row for before, row in pairwise(rows) if row - before > 1 and row <= first_row]
    for start in reversed(starts):
        heading = next((row for row in rows if row >= start and survey.is_wide(row)), start)
        is_first_heading = survey.copies(heading)[0] == heading
        if not is_first_heading or survey.filled[heading] < survey.typical - 1:
            continue
        # A tally above may share a heading, which would then seem to recur like a value.
        if survey.is_alien(heading) or Survey(grid.from_row(start)).is_alien(heading):
            return start
    return 0


class _Window:
    """The first rows of a grid. Its areas count from its own corner."""

    def __init__(self, grid: Grid, start: int) -> None:
        self._grid = grid
        self.start = start
        self._filled: Mask = np.array([each.codes[start : start + _WINDOW] != 0 for each in grid.columns]).T

    def _cells(self, area: Area) -> Mask:
        return self._filled[area.top : area.bottom + 1, area.left : area.right + 1]

    def _blocks(self) -> Iterator[Area]:
        """The blocks in reading order. Each is what a spreadsheet selects for Ctrl+A."""
        unclaimed = self._filled.copy()
        while unclaimed.any():
            row, position = divmod(int(unclaimed.argmax()), unclaimed.shape[1])
            block = Area(row, position, row, position)
            while (grown := self._grown(block)) != block:
                block = grown
            unclaimed[block.top : block.bottom + 1, block.left : block.right + 1] = False
            yield block

    def _grown(self, area: Area) -> Area:
        left, right = _run_around(self._filled[area.top : area.bottom + 1].any(0), area.left, area.right)
        top, bottom = _run_around(self._filled[:, left : right + 1].any(1), area.top, area.bottom)
        return Area(top, left, bottom, right)

    def anchor(self, starts_at_top: bool) -> Area:
        """The first block that has at least half as much data as any."""
        blocks = [each for each in islice(self._blocks(), _MOST_BLOCKS) if not (starts_at_top and each.top)]
        if len(blocks) == 1:
            return blocks[0]
        sizes = [self._amount_of_data(block) for block in blocks]
        return next(block for block, size in zip(blocks, sizes, strict=True) if 2 * size >= max(sizes))

    def _amount_of_data(self, block: Area) -> float:
        cells = self._cells(block)
        # A table has many rows, and more than one column.
        shape = min(len(cells) / _LEAST_ROWS, 1) * min(cells.shape[1] / 2, 1)
        return float(cells.sum() * shape * (1 - self._share_of_working(block)) ** 2)

    def _share_of_working(self, area: Area) -> float:
        rows, positions = np.nonzero(self._cells(area)[:_SAMPLE, :_SAMPLE])
        cells = zip((rows + area.top + self.start).tolist(), (positions + area.left).tolist(), strict=True)
        return sum(self._grid.is_working(row, position) for row, position in cells) / max(len(rows), 1)

    def _heading_row(self, block: Area) -> int:
        """The first row that fills most of the columns that are themselves mostly filled."""
        cells = self._cells(block)
        is_full = cells.mean(0) >= _MOSTLY * cells.mean(0).max()
        return block.top + int((cells[:, is_full].mean(1) > _FILLED_BY_HEADINGS).argmax())

    def without_fringes(self, block: Area) -> Area:
        """The block less any columns at its sides that merely touch it.

        Those are nameless and sparse, or headed P(…), or a tally.
        """
        if block.bottom - block.top < _LEAST_ROWS - 1:
            return block
        heading = self._heading_row(block)
        cells = self._cells(block._replace(top=heading))
        # A name may stand in the upper row of a two-row header.
        is_named = self._cells(block._replace(top=max(heading - 1, block.top), bottom=heading)).any(0)
        is_own = is_named | (cells.sum(0) > cells.sum(0).max() / 2)
        names = self._grid.row(self.start + heading)[block.left : block.right + 1]
        is_own &= [not reads_as_working(name) for name in names]
        # A tally starts by repeating a heading, and ends well above the table's end.
        ends_early = cells[(len(cells) + 1) // 2 :].sum(0) == 0
        for position in np.flatnonzero(ends_early).tolist():
            if names[position] and names[position] in names[:position] and ends_early[position:].all():
                is_own[position:] = False
        if is_own.sum() < 2:
            return block
        own = np.flatnonzero(is_own)
        return block._replace(left=block.left + int(own[0]), right=block.left + int(own[-1]))

    def with_neighbours(self, table: Area) -> Area:
        """The table with any columns beyond a blank one that go on with the same rows."""
        table = table._replace(top=self._heading_row(table))
        has_cells = np.concatenate([[False], self._filled[table.top : table.bottom + 1].any(0), [False]])
        ends = np.flatnonzero(np.diff(has_cells)).reshape(-1, 2).tolist()
        strips = [table._replace(left=left, right=after - 1) for left, after in ends]
        to_right = [strip for strip in strips if strip.left > table.right]
        to_left = [strip for strip in reversed(strips) if strip.right < table.left]
        joined = table
        for side in (to_right, to_left):
            for strip in takewhile(lambda strip: self._is_in_step(strip, table), side):
                joined = joined._replace(
                    left=min(joined.left, strip.left), right=max(joined.right, strip.right)
                )
        return joined

    def _is_in_step(self, strip: Area, table: Area) -> bool:
        cells = self._cells(strip)
        goes_on_below = self._cells(strip._replace(top=strip.bottom + 1, bottom=strip.bottom + 1)).any()
        if goes_on_below or self._share_of_working(strip) > _MOSTLY:
            return False
        names = self._grid.row(self.start + table.top)
        own = names[strip.left : strip.right + 1]
        of_table = names[table.left : table.right + 1]
        if any(map(reads_as_working, own)) or self._repeats_headings(own, of_table, table):
            return False
        if cells.any(1).sum() >= _IN_STEP * (self._cells(table).mean(1) > _MOSTLY).sum():
            return True
        # Ticks leave rows blank. A column of them has just a name and one mark.
        rows = np.arange(strip.top, strip.bottom + 1) + self.start
        columns = self._grid.columns[strip.left : strip.right + 1]
        have_one_mark = all(len(set(column.cells(rows[1:])) - {""}) <= 1 for column in columns)
        return all(own) and have_one_mark and cells[1:].any(1).sum() > 1

    def _repeats_headings(self, own: list[str], names: list[str], table: Area) -> bool:
        """Whether the strip has one of the table's headings again, as a second table would.

        Without a header the first row is data, so a value that recurs below does not count.
        """
        rows = np.arange(table.top + 1, table.bottom + 1) + self.start
        shared = {name for name in own if name and not is_figure(name)} & set(names)
        return any(
            name not in self._grid.columns[table.left + names.index(name)].cells(rows) for name in shared
        )


def _run_around(is_filled: Mask | np.bool_, first: int, last: int) -> tuple[int, int]:
    """From `first` to `last`, extended each way up to the next blank."""
    blanks = np.flatnonzero(~is_filled)
    blank_before = int(blanks[blanks < first].max(initial=-1))
    blank_after = int(blanks[blanks > last].min(initial=is_filled.size))
    return blank_before + 1, blank_after - 1
