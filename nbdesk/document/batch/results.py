"""A whole sheet of rows, classified."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nbdesk.document.batch.binding import bound_by_name, id_heading
from nbdesk.document.batch.shared_notices import SharedNotices, shared_notices
from nbdesk.document.batch.trained import training_rows
from nbdesk.document.sheet import NO_ROW, Binding, Sheet
from nbdesk.document.state import State
from nbdesk.model.classes import ClassId
from nbdesk.model.explaining.reasons import Reasons
from nbdesk.model.kinds import Guess, Kind
from nbdesk.model.matching import aligned, lacking, require_matches
from nbdesk.model.model import Model
from nbdesk.model.predictions import Predictions
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.notices.verdicts import all_rows_trained_on, batch_score, ignored_recurs, rows_trained_on
from nbdesk.sheets.handed_back import Words, words_of
from nbdesk.table import Attribute, Column, Item, Rows, Table
from nbdesk.table.checksums import cell_checksums
from nbdesk.table.column import Mask
from nbdesk.table.item import Cell
from nbdesk.table.numbers import respelled
from nbdesk.table.values import values_of

NO_TRUTH = -10
"""In place of a class's index, for a row without a class."""
OTHER_CLASS = -11
"""In place of a class's index, for a row whose class the model does not have."""
_PLACEHOLDER = re.compile(r"[-–—_/?*]+|tb[cd]|to ?do|pending|unknown|待[判定检]|未[知判定]", re.IGNORECASE)
"""What people type where the class is still to come."""
_LEAST_RECURRING = 5
_RECURRING_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Results:
    """What the model says. `Verdicts` lays the user's rulings over it."""

    model: Model
    rows: Table
    binding: Binding
    matches: Mapping[str, str]
    """What the rows call each of the model's inputs that they have."""
    predictions: Predictions
    reasons: Reasons
    shared: SharedNotices
    table_rows: Rows
    """Where the training table has each row, or `NO_ROW`."""

    @cached_property
    def id_heading(self) -> str:
        return id_heading(self.model, self.rows, self.binding)

    @cached_property
    def truth_column(self) -> str | None:
        """The sheet's own class column, which may be empty."""
        name = self.binding.headings.get(self.model.class_column.id, self._reviewed_column())
        return None if name in self.matches.values() else name

    @cached_property
    def _handed_back(self) -> Words | None:
        """The headings that nbdesk added, if these rows are results that it saved before."""
        words = words_of(self.rows)
        return words if words and words.predicted in self.rows else None

    def _reviewed_column(self) -> str | None:
        """In saved results without a class column, the reviewer's classes stand among the predictions."""
        words = self._handed_back
        if words and self.rows[words.decider].matching(lambda text: text == words.user).any():
            return words.predicted
        return None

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
        of_value = [
            index_of.get(key, NO_TRUTH if _PLACEHOLDER.fullmatch(key) else OTHER_CLASS) for key in keys
        ]
        is_models = self._is_models_own_word(self.rows[self.truth_column])
        return np.where(is_models, NO_TRUTH, np.array(of_value)[values.ids])

    def _is_models_own_word(self, classes: Column) -> Mask:
        """The rows of a handed-back file whose class a model filled in, and so is no true class.

        If any of those cells differs from the prediction beside it, a person wrote the column.
        """
        if words := self._handed_back:
            predicted = self.rows[words.predicted]
            is_models = self.rows[words.decider].matching(lambda text: text == words.model)
            # Beside a decision that is no class, the cell was left blank.
            is_class = predicted.matching(lambda text: text in self.model.classes)
            rows = np.flatnonzero(is_models & (is_class | (classes.codes != 0)))
            if classes.cells(rows) == predicted.cells(rows):
                return is_models
        return np.zeros(len(self.rows), bool)

    def _present_name(self, name: str) -> str:
        """What a class is called now. A handed-back sheet may come from a classifier made before a rename."""
        settings = self.model.settings
        renames = self.binding.class_renames
        earlier = (ClassId(name, each) for each in range(renames, -1, -1)) if words_of(self.rows) else ()
        known = (each for each in earlier if settings.find_class(each, self.model.classes) is not None)
        return settings.class_name(next(known, ClassId(name, renames)))

    def _present_key(self, key: str) -> str:
        name = self._present_name(key)
        if name == key:
            return key
        return self.model.settings.reading.key(name, self.model.class_column.decimal_mark)

    def own_class(self, row: int) -> str | None:
        """The class that the sheet itself gives the row, as the table would write it."""
        if self.truth_column is None or self.truth[row] == NO_TRUTH:
            return None
        if self.truth[row] != OTHER_CLASS:
            return self.model.classes[int(self.truth[row])]
        own = self.rows[self.truth_column]
        name = respelled(own.text(row), own.decimal_mark, self.model.class_column.decimal_mark)
        return self._present_name(name.strip())

    @cached_property
    def trained_as(self) -> Rows:
        """The class that each row has in the training table, or `NO_TRUTH`."""
        classes = np.full(len(self.rows), NO_TRUTH)
        if len(rows := np.flatnonzero(self.table_rows != NO_ROW)):
            labels = self.model.labels
            rows = rows[labels.is_trained[self.table_rows[rows]]]
            classes[rows] = labels.of_row[self.table_rows[rows]]
        return classes

    @cached_property
    def is_trained_on(self) -> Mask:
        return np.asarray(self.trained_as != NO_TRUTH)

    def known_class(self, row: int) -> str | None:
        """What a person has said of the row already: in the table, or else in the sheet."""
        if self.is_trained_on[row]:
            return self.model.classes[int(self.trained_as[row])]
        return self.own_class(row)

    def proposed_class(self, row: int) -> str | None:
        """Like `known_class`, but a handed-back sheet goes first: its review is newer than the table."""
        return (words_of(self.rows) and self.own_class(row)) or self.known_class(row)

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        """The notices about the sheet as a whole. Its score leaves out trained rows, unless all are."""
        notices = lacking(self.model.asked, self.matches)
        trained = int(self.is_trained_on.sum())
        if trained:
            is_all = trained == len(self.rows)
            notices.append(all_rows_trained_on() if is_all else rows_trained_on(count=trained))
        is_scored = self.truth != NO_TRUTH
        if (is_scored & ~self.is_trained_on).any():
            is_scored &= ~self.is_trained_on
        if count := int(is_scored.sum()):
            right = int((self.truth == self.predictions.class_indices)[is_scored].sum())
            notices.append(batch_score(right=right, count=count, share=right / count))
        return *notices, *self._recurring_columns()

    def _recurring_columns(self) -> Iterator[Notice]:
        """Points out a column that was ignored as unique, and whose values recur in the sheet.

        In one month's payments nearly every payee differs. Only the next month shows that they recur.
        """
        if self.model.rows is None:
            return
        is_new = self.table_rows == NO_ROW
        for column, own in self.model.settings.columns.items():
            heading = self.binding.headings.get(column)
            if heading and self.model.settings.kind_of(column) is Kind.IGNORE and own.guess is Guess.UNIQUE:
                theirs = self.rows[heading]
                is_known = np.isin(cell_checksums(theirs), cell_checksums(self.model.table[column]))
                count = int((is_known & is_new & (theirs.codes != 0)).sum())
                if count >= max(_LEAST_RECURRING, _RECURRING_SHARE * is_new.sum()):
                    yield ignored_recurs(column=self.model.attributes[column].name, count=count)

    @property
    def fair_notices(self) -> list[Notice]:
        """`notices` without a score that is only of trained rows, which would flatter the model."""
        is_fair = ((self.truth != NO_TRUTH) & ~self.is_trained_on).any()
        return [each for each in self.notices if is_fair or not each.is_a(batch_score)]

    def row_notices(self, row: int) -> list[Notice]:
        """The row's notices, without those that are said once for the whole sheet."""
        return [each for each in self.predictions.own_notices(row) if not self.shared.covers(each)]

    def heading_of(self, column: Attribute) -> str | None:
        if column.id == self.model.class_column.id:
            return self.truth_column
        return self.binding.headings.get(column.id)

    def item(self, row: int) -> Item:
        """The row as an item.

        It has the columns that are no inputs too, since they may become inputs while it is in the form.
        """
        cells = {}
        unknown = set()
        for own in self.model.attributes:
            if heading := self.heading_of(own):
                column = self.rows[heading]
                cells[own.id] = Cell(column.text(row), column.decimal_mark)
            else:
                unknown.add(own.id)
        return Item(cells, frozenset(unknown))


def classify_sheet(model: Model, state: State, sheet: Sheet, progress: Progress = no_progress) -> Results:
    """Classifies the sheet by the state's model, and finds which of its rows the table has already."""
    table_rows = state.rows_of(sheet.row_ids)
    if sheet.origin is None:
        rows = _as_now(sheet.table, state.table, table_rows)
        binding = bound_by_name(model, rows)
    else:
        rows = sheet.table
        binding = bound_by_name(model, rows, sheet.binding)
    matches = require_matches({each.name: binding.headings.get(each.id) for each in model.inputs}, rows)
    if model.rows and sheet.origin is not None:
        others = (each for each in state.table.columns if each is not state.class_column)
        pairs = [(own, rows[heading]) for own in others if (heading := binding.headings.get(own.id))]
        table_rows = training_rows(pairs, table_rows)
    inputs = aligned(rows, matches)
    predictions = model.predictions_of(inputs, progress)
    reasons = predictions.find_reasons(progress)
    shared = shared_notices(predictions, inputs, progress)
    return Results(model, rows, binding, matches, predictions, reasons, shared, table_rows)


def _as_now(then: Table, table: Table, table_rows: Rows) -> Table:
    """A sheet of the table's own rows, with the edits made since. A deleted row stays as it was."""
    if not len(table):
        return then
    gone = np.flatnonzero(table_rows == NO_ROW)
    columns = []
    for column in table.columns:
        now = column.take(np.maximum(table_rows, 0))
        was = then[column.id].take(gone) if column.id in then else column.holding([""])
        columns.append(now.with_cells(gone, was) if len(gone) else now)
    return Table(tuple(columns))
