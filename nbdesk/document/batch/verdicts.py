"""The class of each row of a sheet, or entry of the history: the user's where they have ruled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nbdesk.document.batch.results import Results
from nbdesk.document.history import Record, row_ids_of
from nbdesk.document.rulings import Ruling, Rulings, overruled
from nbdesk.document.sheet import NO_ROW
from nbdesk.document.state import State
from nbdesk.model.classes import ClassId
from nbdesk.model.decision import ALL_ZERO, FIRST_OTHER, TIE, Status, verdict_positions, verdicts_by_name
from nbdesk.model.explaining.reasons import NONE
from nbdesk.model.settings import Settings
from nbdesk.table import Rows
from nbdesk.table.column import Floats, Mask

OF_OTHER_COLUMN = -9
"""In place of a class's index, for an entry that was recorded while another column was predicted."""


@dataclass(frozen=True, eq=False)
class Verdicts:
    settings: Settings
    """The settings under which the classes have these names."""
    classes: tuple[str, ...]
    """The model's classes, and then any others that the user has given."""
    others: tuple[str, ...]
    """The decisions of the costs that are no class. A row that has one still awaits its class."""
    of_model: Rows
    """The model's verdicts: an index into `classes`, a code from `decision.py`, or `OF_OTHER_COLUMN`."""
    chosen: Rows
    """The same, but with the user's class wherever there is a ruling."""
    probabilities: Floats
    """What the model gives the chosen class. NaN where that is not known."""
    is_certain: Mask
    is_ruled: Mask
    is_corrected: Mask
    is_added: Mask

    def __len__(self) -> int:
        return len(self.chosen)

    def name(self, row: int) -> str | None:
        return self.classes[int(self.chosen[row])] if self.chosen[row] >= 0 else None

    @cached_property
    def positions(self) -> Rows:
        """Each row's verdict as an index into `names`. An undecided row has the index after the last."""
        return verdict_positions(self.chosen, len(self.classes), len(self.others))

    @property
    def names(self) -> tuple[str, ...]:
        """The classes, and then the other decisions."""
        return *self.classes, *self.others

    @property
    def is_decided(self) -> Mask:
        return (self.chosen >= 0) | (self.chosen <= FIRST_OTHER)

    def counts(self, rows: Rows | slice = slice(None)) -> Rows:
        """How many of those rows have each of `names`, and last how many are undecided."""
        return np.bincount(self.positions[rows], minlength=len(self.names) + 1)

    @cached_property
    def waiting(self) -> Rows:
        """The rows whose rulings the training table does not have yet."""
        return np.flatnonzero(self.is_ruled & ~self.is_added)

    def waiting_among(self, rows: Rows | None) -> Rows:
        return self.waiting if rows is None else np.intersect1d(self.waiting, rows)

    def runners_up(self, results: Results) -> Rows:
        """Each row's second class. Where the user overruled the model, that is the model's choice."""
        return np.where(
            self.chosen == self.of_model, results.reasons.runners_up, np.maximum(self.of_model, NONE)
        )


class _Classes:
    """Numbers the classes, adding those that are met."""

    def __init__(self, settings: Settings, known: Sequence[str]) -> None:
        self._settings = settings
        self.names = list(known)
        self._indices: dict[ClassId, int] = {}

    def index_of(self, class_id: ClassId) -> int:
        if class_id not in self._indices:
            found = self._settings.find_class(class_id, self.names)
            self._indices[class_id] = len(self.names) if found is None else found
            if found is None:
                self.names.append(self._settings.class_name(class_id))
        return self._indices[class_id]


def _ruled(
    state: State, classes: _Classes, others: tuple[str, ...], of_model: Rows, rulings: Rulings, row_ids: Rows
) -> Verdicts:
    """The model's verdicts with the rulings laid over them. The caller fills in the probabilities."""
    chosen = of_model.copy()
    is_ruled = np.zeros(len(chosen), bool)
    is_corrected = np.zeros(len(chosen), bool)
    is_added = np.zeros(len(chosen), bool)
    for ruling, rows in rulings.items():
        if ruling.column == state.settings.class_column:
            chosen[rows] = classes.index_of(ruling.class_id)
            is_ruled[rows] = True
            is_corrected[rows] = ruling.is_correction
            is_added[rows] = ruling.is_added
    # A row that has been deleted from the table can be added again.
    is_added[is_added] = state.rows_of(row_ids[is_added]) != NO_ROW
    return Verdicts(
        settings=state.settings,
        classes=tuple(classes.names),
        others=others,
        of_model=of_model,
        chosen=chosen,
        probabilities=np.full(len(chosen), np.nan),
        is_certain=np.zeros(len(chosen), bool),
        is_ruled=is_ruled,
        is_corrected=is_corrected,
        is_added=is_added,
    )


def sheet_verdicts(results: Results, state: State) -> Verdicts:
    sheet = state.sheet
    assert sheet
    predictions = results.predictions
    # The model may trail the state, and its classes have the names of its own time.
    state = replace(state, settings=results.model.settings)
    classes = _Classes(state.settings, predictions.classes)
    others = predictions.rule.others
    verdicts = _ruled(state, classes, others, predictions.class_indices, sheet.rulings, sheet.row_ids)
    rows = np.flatnonzero((verdicts.chosen >= 0) & (verdicts.chosen < len(predictions.classes)))
    verdicts.probabilities[rows] = predictions.posteriors[rows, verdicts.chosen[rows]]
    verdicts.is_certain[rows] = (
        predictions.ruled_out[rows, verdicts.chosen[rows]] | predictions.is_settled[rows]
    )
    return verdicts


def history_rulings(history: Sequence[Record]) -> Rulings:
    entries = defaultdict(list)
    for entry, record in enumerate(history):
        if record.ruling:
            entries[record.ruling].append(entry)
    return {ruling: np.array(own) for ruling, own in entries.items()}


def history_verdicts(state: State, known: Sequence[str]) -> Verdicts:
    """The verdicts of the history. An entry keeps the class and probability that it was recorded with."""
    history = state.history
    classes = _Classes(state.settings, known)
    others = tuple(dict.fromkeys(record.decision for record in history if record.decision))
    of_others = verdicts_by_name((), others)

    def index_of(record: Record) -> int:
        if record.class_column != state.settings.class_column:
            return OF_OTHER_COLUMN
        if record.chosen:
            return classes.index_of(record.chosen)
        if record.decision:
            return of_others[record.decision]
        return TIE if record.status is Status.TIE else ALL_ZERO

    of_model = np.array(list(map(index_of, history)), np.intp)
    verdicts = _ruled(state, classes, others, of_model, history_rulings(history), row_ids_of(history))
    posteriors = np.array([record.posterior for record in history], float)
    return replace(
        verdicts,
        probabilities=np.where((verdicts.chosen == of_model) & (of_model >= 0), posteriors, np.nan),
        is_certain=np.array([record.is_certain for record in history], bool),
    )


def new_rulings(verdicts: Verdicts, rows: Rows, names: Sequence[str]) -> Rulings:
    """The rulings that give each row the class of that name, unless the user has given it that already."""
    settings = verdicts.settings
    assert settings.class_column is not None
    rows_by_name = defaultdict(list)
    for row, name in zip(rows.tolist(), names, strict=True):
        rows_by_name[name].append(row)
    rulings: Rulings = {}
    for name, listed in rows_by_name.items():
        own = np.array(listed)
        class_index = settings.find_class(settings.class_id(name), verdicts.classes)
        class_id = settings.class_id(name if class_index is None else verdicts.classes[class_index])
        own = own[~(verdicts.is_ruled[own] & (verdicts.chosen[own] == class_index))]
        agrees = verdicts.of_model[own] == class_index
        for is_correction, part in ((False, own[agrees]), (True, own[~agrees])):
            if len(part):
                ruling = Ruling(settings.class_column, class_id, is_correction)
                rulings = overruled(rulings, {ruling: part})
    return rulings


def moved_rows(before: Results, after: Results, is_ruled: Mask) -> Rows:
    """The rows that the new model gives another class, of those that the user has not ruled on."""
    old = before.model
    if old.class_column.id != after.model.class_column.id:
        return np.zeros(0, np.intp)
    classes = _Classes(after.model.settings, after.model.classes)
    of_classes = [classes.index_of(old.settings.class_id(name)) for name in old.classes]
    now_other = verdicts_by_name((), after.predictions.rule.others)
    of_others = [now_other.get(name, OF_OTHER_COLUMN) for name in before.predictions.rule.others]
    was = before.predictions.class_indices
    new_verdict_at = np.array([*of_classes, *of_others, TIE])
    in_new_terms = new_verdict_at[verdict_positions(was, len(of_classes), len(of_others))]
    in_new_terms[was == ALL_ZERO] = ALL_ZERO
    return np.flatnonzero((in_new_terms != after.predictions.class_indices) & ~is_ruled)
