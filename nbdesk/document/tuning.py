"""Tuning a document, and telling when it is due again."""

import zlib
from dataclasses import replace

import numpy as np

from nbdesk.document.state import State
from nbdesk.model.evaluation.trial import Trial, tune_model
from nbdesk.model.model import Model
from nbdesk.notices import Progress, no_progress

_WITNESSES = 100
"""A tuning keeps the checksums of so many rows, to tell later how much has been edited."""
_DUE = 0.1
"""Tuning is due again once this share of the rows has been added, removed or edited."""


def tune_document(state: State, progress: Progress = no_progress) -> Trial:
    trial = tune_model(state.table, state.settings, progress)
    if trial.settings.tuning is None:
        return trial
    rows = np.unique(np.linspace(0, len(state.table) - 1, _WITNESSES).astype(np.intp)).tolist()
    witnesses = {int(state.row_ids[row]): _checksum(state, row) for row in rows}
    tuning = replace(trial.settings.tuning, witnesses=witnesses)
    return replace(trial, settings=replace(trial.settings, tuning=tuning))


def _checksum(state: State, row: int) -> int:
    """A row's checksum. It is a sum over the cells, so renaming or moving a column changes nothing."""
    used = (state.table[column] for column in state.settings.used_columns)
    return sum(zlib.crc32(column.text(row).encode("utf-8", "replace")) for column in used)


def is_tuning_due(state: State, model: Model) -> bool:
    tuning = state.settings.tuning
    if tuning is None:
        return False
    if state.settings.has_left_tuning or _has_other_classes(model):
        return True
    rows = np.flatnonzero(np.isin(state.row_ids, np.fromiter(tuning.witnesses, np.intp))).tolist()
    same = sum(tuning.witnesses[int(state.row_ids[row])] == _checksum(state, row) for row in rows)
    has_other_size = abs(model.row_count - tuning.rows) >= _DUE * tuning.rows
    return has_other_size or same < (1 - _DUE) * len(tuning.witnesses)


def _has_other_classes(model: Model) -> bool:
    if (scorecard := model.settings.scorecard) is None:
        return False
    present = {model.settings.find_class(each, model.classes) for each in scorecard.classes} - {None}
    return not len(present) == len(scorecard.classes) == len(model.classes)
