"""A model as a classifier: all that its answers need, what the check said of it, and no row."""

import datetime
from dataclasses import replace
from pathlib import Path

from nbdesk.document import State
from nbdesk.document.cover import Cover, Handover
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.handover.stripping import handed_over
from nbdesk.model.model import Model
from nbdesk.paths import printable
from nbdesk.table import Column, Table
from nbdesk.wording.checking import findings, overconfidence


def classifier_of(model: Model, cover: Cover, outcome: Outcome | None, least_rows: int = 1) -> State:
    """The classifier's state.

    `outcome` must be that of the model as it is handed over, without what fewer than `least_rows` rows
    have.
    """
    verdict = []
    if outcome is not None:
        verdict = [*findings(outcome.under(model.rule, model.costs)), *overconfidence(outcome.held_out)]
    settings = handed_over(model, model.doubts if outcome is None else outcome.doubts, least_rows)
    columns = (replace(Column.of(each.name, [], each.decimal_mark), id=each.id) for each in model.attributes)
    return replace(
        State.of(Table(tuple(columns)), settings),
        cover=cover,
        handover=Handover(datetime.date.today().isoformat(), tuple(verdict), least_rows),
    )


def cover_for(path: Path, typed: Cover) -> Cover:
    """The cover, tidied. Without a title, a classifier is called as its file is."""
    title = printable(typed.title.strip() or path.stem)
    return replace(typed, title=" ".join(title.split()), note=printable(typed.note).strip())
