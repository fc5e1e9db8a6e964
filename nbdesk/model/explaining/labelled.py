"""Recognises a text that the training rows have already, and tells which classes it has there."""

from collections.abc import Mapping, Sequence

import numpy as np

from nbdesk.model.statistics.labels import Labels
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import labelled_before, labelled_otherwise
from nbdesk.table import Column, Reading, Table
from nbdesk.table.cells import tidy
from nbdesk.table.checksums import Checksums, scrambled, times_in
from nbdesk.table.column import Mask


class _TextChecksums:
    """A checksum of each text of a column that ignores case, spacing and the last stop; 0 if missing."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.of_code = np.zeros(0, np.uint64)

    def extend(self, texts: list[str]) -> None:
        new = [0 if self._reading.is_missing(text) else hash(_plain(text)) for text in texts]
        self.of_code = np.concatenate([self.of_code, np.array(new, np.int64).view(np.uint64)])


def _plain(text: str) -> str:
    return tidy(text).casefold().rstrip(" .。?!") or text


class LabelledTexts:
    """Finds a row among the training rows by its texts. With several text columns, all must be the same."""

    def __init__(self, columns: Sequence[Column], labels: Labels, reading: Reading) -> None:
        self._names = [column.name for column in columns]
        self._classes = labels.names
        self._reading = reading
        checksums = self.checksums_of(Table(tuple(columns)))
        rows = np.flatnonzero(labels.is_trained & (checksums != 0))
        rows = rows[np.argsort(checksums[rows])]
        self._checksums = checksums[rows]
        self._class_indices = labels.of_row[rows]

    def checksums_of(self, rows: Table) -> Checksums:
        """A checksum of each row's texts; 0 if it has none."""
        checksums = np.zeros(len(rows), np.uint64)
        for position, name in enumerate(self._names):
            if name in rows:
                own = self._of_cells(rows[name].unpacked())
                checksums += np.where(own == 0, own, scrambled(own, position))
        return checksums

    def checksum_of_item(self, cells: Mapping[str, str]) -> np.uint64:
        row = Table.of(self._names, [[cells.get(name, "") for name in self._names]])
        return np.uint64(self.checksums_of(row)[0])

    def _of_cells(self, column: Column) -> Checksums:
        derived = column.texts.derived((_TextChecksums, self._reading), lambda: _TextChecksums(self._reading))
        return derived.of_code[column.codes]

    def has(self, checksums: Checksums) -> Mask:
        return times_in(checksums, self._checksums) > 0

    def notices(self, checksum: np.uint64, chosen: str | None) -> tuple[Notice, ...]:
        """It is a warning if a class is chosen that the text has never had."""
        start = np.searchsorted(self._checksums, checksum, "left")
        end = np.searchsorted(self._checksums, checksum, "right")
        if start == end:
            return ()
        class_indices, counts = np.unique(self._class_indices[start:end], return_counts=True)
        names = [self._classes[each] for each in class_indices[np.argsort(-counts, kind="stable")]]
        return ((labelled_before if chosen in (*names, None) else labelled_otherwise)(classes=names),)
