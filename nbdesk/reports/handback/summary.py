"""The parts of a summary: the counts, who decided, and how reliable the model is."""

import datetime
from collections.abc import Sequence

import numpy as np

from nbdesk.document.batch.verdicts import Verdicts
from nbdesk.document.history import Record
from nbdesk.language import _
from nbdesk.language.phrases import quoted, row_count, run_on
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.model import Model
from nbdesk.notices import Notice
from nbdesk.reports.handback.content import Figure, Figures, Section
from nbdesk.table import Rows
from nbdesk.wording import checking


def class_names(verdicts: Verdicts) -> list[str]:
    """A name for each of the counts that `Verdicts.counts` gives."""
    return [*verdicts.names, _("undecided")]


def commonest_first(counts: Rows) -> list[int]:
    """The positions of the counts that are not zero, the largest first."""
    return [each for each in np.argsort(-counts, kind="stable").tolist() if counts[each]]


def class_counts(verdicts: Verdicts, rows: Rows) -> Figures:
    """The rows per class. Where they are only a selection, the counts of all rows stand beside them."""
    counts = verdicts.counts(rows)
    whole = verdicts.counts()
    is_part = len(rows) < len(verdicts)
    names = class_names(verdicts)
    lines = []
    for each in sorted(commonest_first(whole), key=lambda each: -counts[each]):
        figures: list[Figure] = [int(counts[each]), float(counts[each] / max(len(rows), 1))]
        lines.append((names[each], [*figures, int(whole[each])] if is_part else figures))
    headings = [_("Class"), _("Rows"), _("Share")]
    return Figures(_("Rows per class"), [*headings, _("In all rows")] if is_part else headings, lines)


def counts_by_day(history: Sequence[Record], verdicts: Verdicts, entries: Rows) -> Figures:
    """Oldest first."""
    days, day_of_entry = np.unique(
        [history[entry].time[:10] for entry in entries.tolist()], return_inverse=True
    )
    shown = np.flatnonzero(verdicts.counts(entries)).tolist()
    lines = []
    for position, day in enumerate(days.tolist()):
        counts = verdicts.counts(entries[day_of_entry == position])
        figures: list[Figure] = [int(counts.sum()), *counts[shown].tolist()]
        lines.append((day, figures))
    names = class_names(verdicts)
    return Figures(_("By day"), [_("Day"), _("All classes"), *(names[each] for each in shown)], lines)


def who_decided(verdicts: Verdicts, rows: Rows) -> str:
    ruled = int(verdicts.is_ruled[rows].sum())
    corrected = int(verdicts.is_corrected[rows].sum())
    if not ruled:
        return _("Nobody has reviewed these rows: the classes are the model's.")
    return _("Of {rows}, the user confirmed {confirmed} and corrected {corrected}.").format(
        rows=row_count(len(rows)), confirmed=f"{ruled - corrected:,}", corrected=f"{corrected:,}"
    )


def made_by(model: Model, table_name: str) -> str:
    values = {
        "column": quoted(model.class_column.name),
        "table": quoted(table_name),
        "day": datetime.date.today(),
    }
    if model.settings.is_typed:
        return _("{column} was predicted on {day}, from the probabilities in {table}.").format(**values)
    if model.rows is None:
        text = _("{column} was predicted on {day}, by the classifier {table}, which learned from {rows}.")
        return text.format(**values, rows=row_count(model.row_count))
    return _("{column} was predicted on {day}, by a model that learned from {rows} of {table}.").format(
        **values, rows=row_count(model.row_count)
    )


def reliability(model: Model, outcome: Outcome | None, verdict: Sequence[Notice]) -> list[Section | Figures]:
    """A classifier has no `outcome`, but the `verdict` of its author's check."""
    title = _("How reliable the model is")
    cautions = list(map(str, model.cautions))
    if outcome is None:
        said = run_on(map(str, verdict)) or _("It has no training rows to be checked on.")
        return [Section(title, [said, *cautions])]
    outcome = outcome.under(model.rule, model.costs)
    if len(outcome) < TOO_FEW:
        return [Section(title, [checking.summary(outcome), *cautions])]
    lines: list[tuple[str, list[Figure]]] = [
        (outcome.classes[each], [int(outcome.sizes[each]), outcome.precision(each), outcome.recall(each)])
        for each in commonest_first(outcome.sizes)
    ]
    headings = [_("Class"), _("Rows checked"), _("Right when chosen"), _("Rows that it finds")]
    sentences = [
        checking.summary(outcome),
        checking.method(outcome.held_out),
        *map(str, checking.overconfidence(outcome.held_out)),
        *cautions,
    ]
    return [Section(title, sentences), Figures("", headings, lines)]
