"""What a model still tells of its training rows once it has lost them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from nbdesk.model.handover.listed import RARE_BELOW, listed, rows_with_number
from nbdesk.model.kinds import Kind
from nbdesk.model.model import Model
from nbdesk.notices import Notice
from nbdesk.notices.files import classifier_reveals, rare_revealed, small_class_revealed
from nbdesk.table import Rows
from nbdesk.table.cells import cell_text


class Sort(Enum):
    VALUE = auto()
    """A value of a category, a choice, or a pair of values in a scorecard."""
    WORD = auto()
    WORD_PAIR = auto()
    EXTREME = auto()


@dataclass(frozen=True, eq=False)
class Revealed:
    """The values, words and extreme numbers that a model holds, as parallel lists, the rarest first."""

    columns: list[str]
    sorts: list[Sort]
    labels: list[str]
    rows: Rows
    """How many training rows have each."""
    small_classes: list[str]

    @property
    def rare(self) -> int:
        return int(np.count_nonzero(self.rows < RARE_BELOW))

    def without_rare(self) -> "Revealed":
        kept = slice(self.rare, None)
        return Revealed(
            self.columns[kept], self.sorts[kept], self.labels[kept], self.rows[kept], self.small_classes
        )

    @property
    def notices(self) -> list[Notice]:
        notices = [
            classifier_reveals(
                values=self.sorts.count(Sort.VALUE),
                words=self.sorts.count(Sort.WORD),
                word_pairs=self.sorts.count(Sort.WORD_PAIR),
                extremes=self.sorts.count(Sort.EXTREME),
            )
        ]
        if self.rare:
            notices.append(rare_revealed(count=self.rare, least=RARE_BELOW))
        if self.small_classes:
            notices.append(small_class_revealed(classes=self.small_classes, least=RARE_BELOW))
        return notices


class _Disclosure(NamedTuple):
    column: str
    sort: Sort
    label: str
    rows: int


def revealed_by(model: Model) -> Revealed:
    found = sorted([*_contents(model), *_pairs(model), *_extremes(model)], key=lambda each: each.rows)
    return Revealed(
        [each.column for each in found],
        [each.sort for each in found],
        [each.label for each in found],
        np.array([each.rows for each in found], np.intp),
        [name for name, size in zip(model.classes, model.class_sizes, strict=True) if size < RARE_BELOW],
    )


def _contents(model: Model) -> Iterator[_Disclosure]:
    rows = model.require_rows()
    for name in model.asked:
        learned = rows.columns[name]
        if (own := listed(learned, rows.labels)) is None:
            continue
        for label, count in zip(own.labels, own.rows.tolist(), strict=True):
            sort = Sort.VALUE
            if learned.kind is Kind.TEXT:
                sort = Sort.WORD_PAIR if " " in label and learned.method.counts_terms else Sort.WORD
            yield _Disclosure(name, sort, label, count)


def _pairs(model: Model) -> Iterator[_Disclosure]:
    for pair in model.require_rows().pair_tallies:
        for slot in pair.slots.tolist():
            yield _Disclosure(pair.name, Sort.VALUE, pair.row_label(slot), int(pair.table[slot].sum()))


def _extremes(model: Model) -> Iterator[_Disclosure]:
    rows = model.require_rows()
    for table in model.tables:
        for number in dict.fromkeys(table.extremes or ()):
            # The end of a slope whose row has been deleted is rounded in any case.
            if count := rows_with_number(rows.columns[table.name], rows.labels, number):
                yield _Disclosure(table.name, Sort.EXTREME, cell_text(number), count)
