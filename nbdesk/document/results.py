"""A whole sheet of rows, classified."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.model.model import Model, aligned
from nbdesk.model.predictions import Predictions
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.verdicts import batch_score
from nbdesk.table import ColumnId, Item, Rows, Table
from nbdesk.table.column import Floats
from nbdesk.table.item import Cell
from nbdesk.table.numbers import respelled
from nbdesk.table.values import values_of

NO_TRUTH = -10
OTHER_CLASS = -11


@dataclass(frozen=True, eq=False)
class Results:
    model: Model
    rows: Table
    matches: Mapping[str, str]
    """What the rows call each of the model's columns that they have."""
    predictions: Predictions
    accepted: frozenset[int] = frozenset()
    """The rows that have since been trained on, and so no longer test the model."""

    @cached_property
    def truth_column(self) -> str | None:
        name = self.rows.find(self.model.class_column.name)
        return None if name in self.matches.values() else name

    @cached_property
    def truth(self) -> Rows:
        """Each row's own class as an index into the model's, `OTHER_CLASS`, or `NO_TRUTH`."""
        if self.truth_column is None:
            return np.full(len(self.rows), NO_TRUTH)
        reading = self.model.settings.reading
        index_of = {"": NO_TRUTH} | {
            reading.key(name, self.model.class_column.decimal_mark): class_index
            for class_index, name in enumerate(self.model.classes)
        }
        values = values_of(self.rows[self.truth_column], reading)
        return np.array([index_of.get(key, OTHER_CLASS) for key in values.value_keys()])[values.ids]

    @cached_property
    def certainty(self) -> Floats:
        """The posterior of each row's chosen class; 0 where none is chosen."""
        chosen = self.predictions.class_indices
        return np.where(
            chosen >= 0, self.predictions.posteriors[np.arange(len(chosen)), np.maximum(chosen, 0)], 0.0
        )

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        truth = self.truth.copy()
        truth[list(self.accepted)] = NO_TRUTH
        labelled = int((truth != NO_TRUTH).sum())
        right = int((truth == self.predictions.class_indices).sum())
        score = [batch_score(right=right, count=labelled, share=right / labelled)] if labelled else []
        return (*self.model.lacking(self.matches), *score, *self.model.cautions)

    def item(self, row: int) -> Item:
        cells = {}
        for name, theirs in self.matches.items():
            column = self.rows[theirs]
            cells[self.model.attributes[name].id] = Cell(column.text(row), column.decimal_mark)
        return Item(cells, frozenset(each.id for each in self.model.inputs if each.id not in cells))

    def class_names(self, rows: Rows) -> list[str]:
        """The class that each row would be trained under: its own if it has one, else the verdict."""
        return [self._class_name(row) for row in rows.tolist()]

    def _class_name(self, row: int) -> str:
        if self.truth_column is None or self.truth[row] == NO_TRUTH:
            return self.predictions.chosen(row) or ""
        own = self.rows[self.truth_column]
        return respelled(own.text(row), own.decimal_mark, self.model.class_column.decimal_mark)


def classify_sheet(
    model: Model,
    rows: Table,
    by_hand: Mapping[ColumnId, str | None] | None = None,
    progress: Progress = no_progress,
) -> Results:
    """Columns are matched by name, except those matched `by_hand`, where None means "not there"."""
    named = {each.name: by_hand[each.id] for each in model.inputs if by_hand and each.id in by_hand}
    matches = model.match(rows, named)
    return Results(model, rows, matches, model.score(aligned(rows, matches), progress))
