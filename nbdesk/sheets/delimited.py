"""CSV, TSV and pasted text as a grid."""

import io
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from nbdesk.sheets.dialect import guess_separator, sample_rows, unguard_formula, with_stray_quotes_escaped
from nbdesk.sheets.grid import Grid, letters
from nbdesk.table import Notice, Progress, Refusal, limits, notice
from nbdesk.table.builder import WIDTH, ColumnBuilder, as_bytes, plain_numbers

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)
_BLOCK_CELLS = 1_500_000
_LONG = 1 << 21
"""Characters. In a longer file, columns of numbers skip the detour through Python strings."""


class _TooNarrow(Exception):
    """The first rows understated the file: a later one has more cells, or a longer cell."""

    def __init__(self, width: int, long_column: int | None = None) -> None:
        self.width, self.long_column = width, long_column


def read_delimited(text: str, separator: str | None, progress: Progress) -> tuple[Grid, str, list[Notice]]:
    if declared := _SEPARATOR_LINE.match(text):
        # The line stays as a blank row, so that row numbers are those of the file.
        text, separator = "\n" + text[declared.end() :], separator or declared[1]
    separator = separator or guess_separator(text)
    text, strays = with_stray_quotes_escaped(text, separator)
    sample = sample_rows(text, separator)
    width = max(map(len, sample), default=1)
    marks = _number_columns(sample) if len(text) > _LONG else {}
    data, parser_separator = text.encode("utf-8", "replace"), separator
    if not separator.isascii():
        data, parser_separator = data.replace(separator.encode(), b"\x1f"), "\x1f"
    del text
    while True:
        limits.check_size(0, width)
        try:
            builders = _parse(data, parser_separator, width, marks, progress)
            break
        except _TooNarrow as narrow:
            width = narrow.width
            marks.pop(narrow.long_column, None)  # type: ignore[arg-type]
    grid = Grid([builder.column(letters(position)) for position, builder in enumerate(builders)])
    return grid, separator, [notice("stray_quotes", count=strays)] if strays else []


def _number_columns(sample: Sequence[list[str]]) -> dict[int, str]:
    """The decimal mark of each column that looks like many different plain numbers."""
    width = Counter(map(len, sample)).most_common(1)[0][0]
    marks = {}
    for position, cells in enumerate(zip(*(row for row in sample if len(row) == width), strict=True)):
        distinct = list({cell for cell in cells if cell})
        if len(distinct) > 0.8 * len(cells):
            for mark in ".,":
                plain, _, decimals = plain_numbers(as_bytes(distinct), mark)
                # 1,200 alone does not prove a decimal comma.
                if plain.mean() > 0.9 and (mark == "." or set(decimals[plain].tolist()) - {0, 3}):
                    marks.setdefault(position, mark)
    return marks


def _parse(
    data: bytes, separator: str, width: int, marks: dict[int, str], progress: Progress
) -> list[ColumnBuilder]:
    import pandas as pd

    builders = [ColumnBuilder(marks.get(position, ".")) for position in range(width)]
    stream, rows = io.BytesIO(data), 0
    try:
        blocks = pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=list(range(width)),
            index_col=False,
            dtype={p: f"S{WIDTH}" if p in marks else "category" for p in range(width)},
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            chunksize=_BLOCK_CELLS // width + 1,
        )
        for block in blocks:
            rows += len(block)
            limits.check_size(rows, width)
            for position, (builder, (_, series)) in enumerate(zip(builders, block.items(), strict=True)):
                if position in marks:
                    cells = np.ascontiguousarray(series.to_numpy(), f"S{WIDTH}")
                    if cells.view(np.uint8)[WIDTH - 1 :: WIDTH].any():
                        raise _TooNarrow(width, position)
                    builder.add_bytes(cells)
                else:
                    texts = [unguard_formula(_restored(text)) for text in series.cat.categories.tolist()]
                    builder.add_coded(series.cat.codes.to_numpy(), texts)
            progress(stream.tell() / len(data))
    except pd.errors.EmptyDataError:
        raise Refusal("no_data") from None
    except pd.errors.ParserError as error:
        if seen := re.search(r"saw (\d+)", str(error)):
            raise _TooNarrow(max(int(seen[1]), min(width + width // 4, limits.COLUMNS))) from None
        raise Refusal("damaged", detail=str(error).strip()) from None
    return builders


def _restored(text: str) -> str:
    """pandas takes only a one-byte separator, so a full-width comma passes through it in disguise."""
    return text.replace("\x1f", "，")
