"""Whether a model has any signal, which belongs beside its every verdict."""

import zlib
from collections.abc import Callable
from dataclasses import replace

from nbdesk.model.evaluation.cross_validation import cross_validate
from nbdesk.model.evaluation.metrics import TOO_FEW
from nbdesk.model.model import Model
from nbdesk.model.overlay import Score
from nbdesk.notices import Notice, Progress, no_progress
from nbdesk.table.checksums import row_checksums

_QUICK_CHECK_CELLS = 2_000_000


def doubts_about(model: Model, progress: Progress = no_progress) -> tuple[Notice, ...]:
    if model.settings.statistics:
        return model.settings.statistics.doubts
    if model.rows is None or model.row_count < TOO_FEW:
        return ()
    if (score := _known_score(model)) and score.beats_baseline:
        return ()
    return cross_validate(model, progress).doubts


def self_checking(model: Model, find: Callable[[Model], tuple[Notice, ...]] = doubts_about) -> Model:
    """The model, with a check behind its cautions. Without a progress bar, a large table is not checked."""
    return replace(model, find_doubts=find) if _is_quick(model) else model


def cells_checksum(model: Model) -> int | None:
    """Of the cells that the model is trained on. A large table has none, and is always checked afresh."""
    if not _is_quick(model):
        return None
    used = sorted(model.settings.used_columns)
    return zlib.crc32(row_checksums((model.table[column] for column in used), len(model.table)).tobytes())


def _is_quick(model: Model) -> bool:
    rows = min(model.row_count, len(model.table)) if model.rows else 0
    return rows * len(model.by_column) <= _QUICK_CHECK_CELLS


def _known_score(model: Model) -> Score | None:
    """The score from tuning, if it was measured with these very settings and cells."""
    tuning = model.settings.tuning
    if tuning is None or tuning.cells_checksum is None or model.settings.has_left_tuning:
        return None
    return tuning.after if tuning.cells_checksum == cells_checksum(model) else None
