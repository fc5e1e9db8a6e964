"""Which fields matter most, and which to fill in next. It needs no rows."""

from collections.abc import Collection

import numpy as np

from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.notices import Progress, no_progress
from nbdesk.table.column import Floats

_SETTLED = 0.9999
"""A posterior beyond which no field is worth pointing at."""


def by_information(model: Model, progress: Progress = no_progress) -> list[str]:
    """The columns that the form asks for, first the one that tells most by itself."""
    priors = np.exp([model.prior.log(class_index) for class_index in range(len(model.classes))])
    told = _information(model, priors, model.asked, progress)
    return sorted(told, key=lambda name: -told[name])


def most_telling(
    model: Model, working: Working, unanswered: Collection[str], progress: Progress = no_progress
) -> str | None:
    """The column whose answer is expected to tell the most; None once the class is as good as certain."""
    if working.posteriors is None or max(working.posteriors.values()) > _SETTLED:
        return None
    told = _information(model, np.array(list(working.posteriors.values())), unanswered, progress)
    return max(told, key=told.__getitem__, default=None)


def _information(
    model: Model, posteriors: Floats, names: Collection[str], progress: Progress
) -> dict[str, float]:
    told = dict.fromkeys(names, 0.0)
    for table in model.tables:
        if table.name in told and table.is_defined:
            progress(0)
            told[table.name] += _share_answered(model, table) * table.information(posteriors)
    return told


def _share_answered(model: Model, table: Likelihood) -> float:
    """A question that most rows leave blank will probably have no answer this time either."""
    blanks = 0 if table.method.blank_is_value else int(table.blanks.sum())
    return 1 - blanks / max(model.row_count, 1)
