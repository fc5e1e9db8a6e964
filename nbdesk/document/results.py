"""A whole sheet of rows, classified."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.explaining.reasons import Reasons
from nbdesk.model.matching import aligned, lacking, namesake, require_matches
from nbdesk.model.model import Model
from nbdesk.model.predictions import Predictions
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.verdicts import batch_score
from nbdesk.table import ColumnId, Item, Rows, Table
from nbdesk.table.attributes import Attribute
from nbdesk.table.column import Floats
from nbdesk.table.item import Cell
from nbdesk.table.numbers import respelled
from nbdesk.table.values import values_of

NO_TRUTH = -10
OTHER_CLASS = -11


@dataclass(frozen=True)
class Binding:
    """How a sheet's columns and classes stand to the document's. By identity, so it outlives renames."""

    headings: Mapping[ColumnId, str]
    class_renames: int
    """How many had been made when the sheet was read. Its classes are called as they were then."""


def bind(model: Model, rows: Table, earlier: Binding | None) -> Binding:
    """A column keeps the heading that it has, and any other looks for one by its name."""
    headings = dict(earlier.headings) if earlier else {}
    taken = {heading for column, heading in headings.items() if column in model.attributes}
    for column in model.attributes:
        heading = namesake(column.name, model.attributes, rows)
        if heading and heading not in taken:
            headings.setdefault(column.id, heading)
    renames = len(model.settings.class_renames)
    return Binding(headings, min(renames, earlier.class_renames) if earlier else renames)


@dataclass(frozen=True, eq=False)
class Results:
    model: Model
    rows: Table
    binding: Binding
    matches: Mapping[str, str]
    """What the rows call each of the model's inputs that they have, with those matched by hand."""
    predictions: Predictions
    reasons: Reasons
    accepted: frozenset[int] = frozenset()
    """The rows that have since been trained on, and so no longer test the model."""

    @cached_property
    def truth_column(self) -> str | None:
        name = self.binding.headings.get(self.model.class_column.id)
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
        keys = map(self._present_key, values.value_keys())
        return np.array([index_of.get(key, OTHER_CLASS) for key in keys])[values.ids]

    def _present_name(self, name: str) -> str:
        return self.model.settings.class_name(ClassId(name, self.binding.class_renames))

    def _present_key(self, key: str) -> str:
        name = self._present_name(key)
        if name == key:
            return key
        return self.model.settings.reading.key(name, self.model.class_column.decimal_mark)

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
        return (*lacking(self.model.asked, self.matches), *score, *self.model.cautions)

    def heading_of(self, column: Attribute) -> str | None:
        if column.name in self.model.by_column:
            return self.matches.get(column.name)
        return self.binding.headings.get(column.id)

    def item(self, row: int) -> Item:
        """With the columns that are no inputs too, since they may become inputs while it is in the form."""
        cells = {}
        unknown = set()
        for own in self.model.attributes:
            if heading := self.heading_of(own):
                column = self.rows[heading]
                cells[own.id] = Cell(column.text(row), column.decimal_mark)
            else:
                unknown.add(own.id)
        return Item(cells, frozenset(unknown))

    def class_names(self, rows: Rows) -> list[str]:
        """The class that each row would be trained under: its own if it has one, else the verdict."""
        return [self._class_name(row) for row in rows.tolist()]

    def _class_name(self, row: int) -> str:
        if self.truth_column is None or self.truth[row] == NO_TRUTH:
            return self.predictions.chosen(row) or ""
        own = self.rows[self.truth_column]
        name = respelled(own.text(row), own.decimal_mark, self.model.class_column.decimal_mark)
        return self._present_name(name)


def classify_sheet(
    model: Model,
    rows: Table,
    by_hand: Mapping[ColumnId, str | None] | None = None,
    progress: Progress = no_progress,
    earlier: Binding | None = None,
) -> Results:
    """Columns are matched by name, except those matched `by_hand`, where None means "not there"."""
    binding = bind(model, rows, earlier)
    headings = {**binding.headings, **(by_hand or {})}
    matches = require_matches({each.name: headings.get(each.id) for each in model.inputs}, rows)
    predictions = model.predictions_of(aligned(rows, matches), progress)
    return Results(model, rows, binding, matches, predictions, predictions.find_reasons(progress))
