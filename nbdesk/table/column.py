"""A column: what its cells say, held compactly and never changed in place."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nbdesk.table.attributes import Attribute, ColumnId, new_column_id
from nbdesk.table.numbers import respelled
from nbdesk.table.texts import Texts

Rows = NDArray[np.intp]
Codes = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
T = TypeVar("T")

PACKED = -1
"""The code of a cell that is held as a float."""
_FEW_CODES = 12
SHORTEST = -1
"""The decimals of a packed cell that is written as Python writes that float."""


def narrow(codes: Any, count: int) -> Codes:
    """The codes in the smallest type that holds `count` of them."""
    if count < 2**7:
        return np.asarray(codes, np.int8)
    return np.asarray(codes, np.int16 if count < 2**15 else np.int32)


@dataclass(frozen=True, eq=False)
class Packed:
    """Plain numbers of a long column, with the decimals that give back each cell's very text."""

    values: Floats
    decimals: NDArray[np.int8]
    mark: str = "."

    def texts(self, rows: Rows) -> list[str]:
        return [
            (repr(value) if decimals == SHORTEST else f"{value:.{decimals}f}").replace(".", self.mark)
            for value, decimals in zip(self.values[rows].tolist(), self.decimals[rows].tolist(), strict=True)
        ]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    codes: Codes
    texts: Texts
    packed: Packed | None = None
    decimal_mark: str = "."
    id: ColumnId = field(default_factory=new_column_id)
    """It stays through renames, edits, undo, reloads and saving."""
    _memos: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, name: str, cells: Iterable[str], decimal_mark: str = ".") -> "Column":
        texts = Texts()
        codes = texts.codes(cells)
        return cls(name, narrow(codes, len(texts)), texts, decimal_mark=decimal_mark)

    @classmethod
    def blank(cls, name: str, length: int) -> "Column":
        return cls(name, np.zeros(length, np.int8), Texts())

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.name, self.codes, self.texts, self.packed, self.decimal_mark, self.id)

    @cached_property
    def attribute(self) -> Attribute:
        return Attribute(self.id, self.name, self.decimal_mark)

    def with_decimal_mark(self, mark: str) -> "Column":
        """The same texts, read with that mark."""
        column = self.unpacked() if self.packed and self.packed.mark != mark else self
        return column if mark == column.decimal_mark else replace(column, decimal_mark=mark)

    def holding(self, cells: Iterable[str]) -> "Column":
        """The same column with only these cells, which are written as it writes its own."""
        return replace(Column.of(self.name, cells, self.decimal_mark), id=self.id)

    def __len__(self) -> int:
        return len(self.codes)

    def memo(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work something out once for this version of the column."""
        known: T | None = self._memos.get(key)
        if known is None:
            known = self._memos[key] = work_out()
        return known

    def text(self, row: int) -> str:
        code = self.codes[row]
        return self.texts.all[code] if code != PACKED else self.cells(np.array([row]))[0]

    def cells(self, rows: Rows | None = None) -> list[str]:
        rows = np.arange(len(self)) if rows is None else rows
        codes = self.codes[rows]
        texts = self.texts.all
        cells = [texts[code] for code in codes.tolist()]
        if self.packed:
            positions = np.flatnonzero(codes == PACKED)
            for position, text in zip(positions.tolist(), self.packed.texts(rows[positions]), strict=True):
                cells[position] = text
        return cells

    def text_counts(self) -> Rows:
        """How many cells hold each text; packed cells are not among them."""
        codes = self.codes
        return self.memo("counts", lambda: _counted(codes[codes != PACKED] if self.packed else codes))

    def unpacked(self) -> "Column":
        """The same column with every cell as a code."""
        if not self.packed:
            return self
        return self.memo("unpacked", lambda: self.holding(self.cells()))

    def matching(self, test: Callable[[str], bool]) -> Mask:
        """The rows whose text passes a test, which runs once per distinct text."""
        column = self.unpacked()
        return np.array([test(text) for text in column.texts.all[:]], bool)[column.codes]

    def take(self, rows: Rows | slice) -> "Column":
        return self._rearranged(lambda array: array[rows])

    def with_cells(self, rows: Rows, cells: "Column") -> "Column":
        """The column with `cells` written into those rows; a single cell fills them all."""
        if cells.texts is not self.texts or cells.decimal_mark != self.decimal_mark:
            cells = self._adopt(cells)
        codes = narrow(self.codes, len(self.texts)).copy()
        codes[rows] = cells.codes
        packed = self.packed
        if packed and cells.packed:
            packed = Packed(packed.values.copy(), packed.decimals.copy(), packed.mark)
            packed.values[rows] = cells.packed.values
            packed.decimals[rows] = cells.packed.decimals
        return replace(self, codes=codes, packed=packed)

    def with_blank_rows(self, rows: Rows) -> "Column":
        """The column grown so that `rows`, ascending, are new blank cells."""
        before = rows - np.arange(len(rows))
        return self._rearranged(lambda array: np.insert(array, before, 0))

    def without_rows(self, rows: Rows) -> "Column":
        return self._rearranged(lambda array: np.delete(array, rows))

    def _adopt(self, cells: "Column") -> "Column":
        cells = cells.unpacked()
        used, positions = np.unique(cells.codes, return_inverse=True)
        texts = (
            respelled(cells.texts.all[code], cells.decimal_mark, self.decimal_mark) for code in used.tolist()
        )
        codes = np.array(self.texts.codes(texts), np.int32)
        return Column(self.name, codes[positions], self.texts)

    def _rearranged(self, rearrange: Callable[[Any], Any]) -> "Column":
        packed = self.packed and Packed(
            rearrange(self.packed.values), rearrange(self.packed.decimals), self.packed.mark
        )
        return replace(self, codes=rearrange(self.codes), packed=packed)


def _counted(codes: Codes) -> Rows:
    if (size := int(codes.max(initial=0)) + 1) <= _FEW_CODES:
        # Comparing narrow codes a few times beats bincount, which widens them all first.
        return np.array([np.count_nonzero(codes == code) for code in range(size)], np.intp)
    return np.bincount(codes)
