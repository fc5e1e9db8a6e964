"""CSV, TSV and pasted text as a grid."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.notices.files import damaged, no_data
from nbdesk.notices.layout import cut_at_spaces, row_names
from nbdesk.notices.reading import stray_quotes
from nbdesk.sheets.formats.dialect import (
    guess_separator,
    lacks_first_name,
    sample_rows,
    start_of,
    unguard_formula,
    with_stray_quotes_escaped,
)
from nbdesk.sheets.formats.spaced import with_tabs
from nbdesk.sheets.layout.grid import Grid, letters
from nbdesk.table import Rows, limits
from nbdesk.table.builder import MOSTLY, WIDTH, ColumnBuilder, as_bytes, plain_numbers

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)
_DISGUISE = "\x1f"
"""pandas takes only a one-byte separator, so a full-width comma passes through it as this."""
_BLOCK_CELLS = 400_000
_LONG = 1 << 21
"""Bytes. In a longer file, short cells are read as bytes and never become Python strings."""
_WIDEST = 48
_RETRIES = 2
_REUSED_BYTES = 8 << 20


@dataclass
class _Plan:
    """What the first rows promise of the rest. A row that breaks the promise corrects the plan."""

    width: int
    sizes: dict[int, int]
    """Bytes per cell, for the columns that are read as bytes."""
    marks: dict[int, str]
    """The decimal mark of those among them that are many different numbers."""
    is_spaced: bool
    head: list[list[str]]
    """The very first rows, taken from the sample: titles and headings would not fit those sizes."""
    usual_widths: set[int]
    """Those of the first rows that have more than one cell."""
    retries: int = 0


def read_delimited(data: bytes, separator: str | None, progress: Progress) -> tuple[Grid, str, list[Notice]]:
    """`data` is UTF-8."""
    if declared := _SEPARATOR_LINE.match(start_of(data)):
        # The line stays as a blank row, so that row numbers are those of the file.
        data = b"\n" + data[len(declared[0].encode()) :]
        separator = separator or declared[1]
    notices = []
    if separator is None:
        separator = guess_separator(start_of(data))
        notices += [cut_at_spaces()] if separator == " " else []
    in_data = separator
    if separator == " ":
        data, uneven = with_tabs(data.decode(), progress)
        notices += uneven
        in_data = "\t"
    if not in_data.isascii():
        data = data.replace(in_data.encode(), _DISGUISE.encode())
    data, strays = with_stray_quotes_escaped(data, _for_pandas(in_data))
    notices += [stray_quotes(count=strays)] if strays else []
    if lacks_first_name(start_of(data), _for_pandas(in_data)):
        data = _for_pandas(in_data).encode() + data
        notices.append(row_names())
    plan = _plan(data, _for_pandas(in_data))
    _let_memory_be_reused()
    while (builders := _parse(data, in_data, plan, progress)) is None:
        plan.retries += 1
    del data
    columns = [builders.pop(0).column(letters(position)) for position in range(len(builders))]
    grid = Grid(columns, is_ragged=plan.usual_widths != {plan.width})
    return grid, separator, notices


def _let_memory_be_reused() -> None:
    """glibc hands large blocks back to the system, unless it has seen a larger one freed (see `man mallopt`).

    Asking the system again for every block of rows would take as long as all the rest.
    """
    np.empty(_REUSED_BYTES, np.uint8)


def _for_pandas(separator: str) -> str:
    return separator if separator.isascii() else _DISGUISE


def _plan(data: bytes, separator: str) -> _Plan:
    sample = sample_rows(start_of(data), separator)
    is_spaced = f"{separator} ".encode() in data[:10_000] or (b'"' in data and b' "' in data)
    widths = set(map(len, sample))
    plan = _Plan(max(widths, default=1), {}, {}, is_spaced, sample[: len(sample) // 4], widths - {0, 1})
    limits.check_size(0, plan.width)
    usual = Counter(map(len, sample)).most_common(1)[0][0] if len(data) > _LONG else 0
    body = [row for row in sample[len(plan.head) :] if len(row) == usual]
    for position, cells in enumerate(zip(*body, strict=True)):
        longest = max(len(cell.encode("utf-8", "replace")) for cell in cells)
        if mark := _mark_of_numbers(cells):
            plan.sizes[position] = WIDTH
            plan.marks[position] = mark
        elif longest < _WIDEST - 8:
            plan.sizes[position] = (longest + longest // 4) // 8 * 8 + 8
    return plan


def _mark_of_numbers(cells: Sequence[str]) -> str | None:
    distinct = list({cell for cell in cells if cell})
    for mark in ".," if len(distinct) > 0.8 * len(cells) else "":
        plain, _, decimals = plain_numbers(as_bytes(distinct), mark)
        # 1,200 alone does not prove a decimal comma.
        if plain.mean() > MOSTLY and (mark == "." or set(decimals[plain].tolist()) - {0, 3}):
            return mark
    return None


def _parse(data: bytes, separator: str, plan: _Plan, progress: Progress) -> list[ColumnBuilder] | None:
    """None if the plan had to be corrected."""
    import pandas as pd

    limits.check_size(0, plan.width)
    builders = [
        ColumnBuilder(plan.marks.get(p, "."), expects_numbers=p in plan.marks) for p in range(plan.width)
    ]
    stream = io.BytesIO(data)
    rows = 0
    try:
        for columns in _blocks(stream, separator, plan):
            is_first = not rows
            rows += len(columns[0])
            limits.check_grid(rows, plan.width)
            if is_first and plan.sizes:
                for position, builder in enumerate(builders):
                    builder.add(
                        [_cell(row[position], separator) if position < len(row) else "" for row in plan.head]
                    )
                columns = [cells[len(plan.head) :] for cells in columns]
            if cut := [p for p, size in plan.sizes.items() if _is_cut(columns[p], size)]:
                for position in cut if plan.retries < _RETRIES else list(plan.sizes):
                    del plan.sizes[position]
                return None
            for position, (builder, cells) in enumerate(zip(builders, columns, strict=True)):
                _add(builder, cells, separator, position in plan.marks)
            progress(stream.tell() / len(data))
    except pd.errors.EmptyDataError:
        raise Refusal(no_data()) from None
    except pd.errors.ParserError as error:
        if not (seen := re.search(r"saw (\d+)", str(error))):
            raise Refusal(damaged(detail=str(error).strip())) from None
        plan.width = max(int(seen[1]), min(plan.width + plan.width // 4, limits.COLUMNS))
        return None
    return builders


class _Undecoded:
    """pandas would decode a `BytesIO` and encode it again for its parser, holding Python's lock meanwhile."""

    def __init__(self, stream: io.BytesIO) -> None:
        self.read = stream.read
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._stream)


def _blocks(stream: io.BytesIO, separator: str, plan: _Plan) -> Iterator[list[NDArray[Any]]]:
    """The columns of each block of rows. The next is cut on another core while this one is taken in."""
    import pandas as pd

    # Not as "category": pandas would turn the categories 007 and TRUE into 7 and True.
    reader = pd.read_csv(
        _Undecoded(stream),  # type: ignore[call-overload]
        sep=_for_pandas(separator),
        header=None,
        names=list(range(plan.width)),
        index_col=False,
        dtype={p: f"S{plan.sizes[p]}" if p in plan.sizes else object for p in range(plan.width)},
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=plan.is_spaced,
        low_memory=False,
        chunksize=max(_BLOCK_CELLS // plan.width, 2000),
    )
    with reader, ThreadPoolExecutor(1) as ahead:
        coming = ahead.submit(next, reader, None)
        while (block := coming.result()) is not None:
            coming = ahead.submit(next, reader, None)
            yield [series.to_numpy() for _, series in block.items()]


def _add(builder: ColumnBuilder, cells: NDArray[Any], separator: str, is_numbers: bool) -> None:
    import pandas as pd

    if cells.dtype.kind != "S":
        ids, distinct = pd.factorize(cells)
        builder.add_coded(ids, [_cell(text, separator) for text in distinct.tolist()])
    elif is_numbers:
        builder.add_bytes(np.ascontiguousarray(cells))
    else:
        ids, distinct = _factorized(cells)
        builder.add_coded(ids, [_cell(text.decode(), separator) for text in distinct.tolist()])


def _cell(text: str, separator: str) -> str:
    return unguard_formula(text if separator.isascii() else text.replace(_DISGUISE, separator))


def _is_cut(cells: NDArray[Any], size: int) -> bool:
    return bool(np.ascontiguousarray(cells).view(np.uint8)[size - 1 :: size].any())


def _factorized(cells: NDArray[np.bytes_]) -> tuple[Rows, NDArray[np.bytes_]]:
    """Equal cells numbered alike, by reading each as a few 64-bit integers."""
    import pandas as pd

    first, *others = np.ascontiguousarray(cells).view(np.uint64).reshape(len(cells), cells.itemsize // 8).T
    ids, distinct = pd.factorize(first)
    for words in others:
        if words.any():
            own, kinds = pd.factorize(words)
            ids, distinct = pd.factorize((ids * len(kinds) + own).view(np.uint64))
    example = np.empty(len(distinct), np.intp)
    example[ids] = np.arange(len(cells))
    return ids, cells[example]
