"""A tuning names values and words too, and goes on naming them after their rows have gone."""

from dataclasses import replace

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.handover.statistics import without_rare_ends
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.model.overlay import Entry, Scorecard, Slope, Tuning
from nbdesk.table import ColumnId

_NO_CLASS = ClassId("")
"""In place of a class that has gone."""


def tuning_of_counted(model: Model) -> Tuning | None:
    """The model's tuning, without any value or term that its tables no longer have. No answer changes."""
    tuning = model.settings.tuning
    if tuning is None:
        return None
    term_weights = dict(tuning.term_weights)
    for text in model.likelihoods:
        if isinstance(text, Text) and text.method.counts_terms:
            counted = {text.vocabulary[slot] for slot in np.flatnonzero(text.table.any(1)).tolist()}
            weights = term_weights.get(text.attribute.id, {})
            term_weights[text.attribute.id] = {
                term: weights[term] for term in sorted(counted & weights.keys())
            }
    scorecard = tuning.scorecard
    if scorecard:
        counts = counts_by_columns(model)
        entries = tuple(_of_counted(each, counts.get(each.columns)) for each in scorecard.entries)
        scorecard = replace(scorecard, entries=entries)
    return replace(tuning, term_weights=term_weights, scorecard=scorecard)


def tuning_of_present_rows(model: Model) -> Tuning | None:
    """Like `tuning_of_counted`, and also without the extremes and classes that only deleted rows had."""
    tuning = tuning_of_counted(model)
    if tuning is None or tuning.scorecard is None:
        return tuning
    renames = len(model.settings.class_renames)
    return replace(tuning, scorecard=present_scorecard(tuning.scorecard, model, renames, least_rows=1))


def present_scorecard(card: Scorecard, model: Model, renames: int, least_rows: int) -> Scorecard:
    """The scorecard with its classes' present names, and any rare end of a slope rounded outwards."""
    counts = counts_by_columns(model)
    entries = (
        _without_rare_ends(entry, model, least_rows) if entry.columns in counts else entry
        for entry in card.entries
    )
    return replace(
        card,
        classes=tuple(present_class(each, model, renames) for each in card.classes),
        smallest_class=present_class(card.smallest_class, model, renames),
        entries=tuple(entries),
    )


def present_class(class_id: ClassId, model: Model, renames: int) -> ClassId:
    """The class under its present name, for settings whose list of renames has that length."""
    class_index = model.settings.find_class(class_id, model.classes)
    return _NO_CLASS if class_index is None else ClassId(model.classes[class_index], renames)


def counts_by_columns(model: Model) -> dict[tuple[ColumnId, ...], Counted]:
    """The table of counts behind each entry of the scorecard that is in force."""
    return {
        tuple(model.attributes[name].id for name in each.columns): each.counted
        for each in model.scored
        if isinstance(each.counted, Counted)
    }


def _without_rare_ends(entry: Entry, model: Model, least_rows: int) -> Entry:
    """The entry with its slope's rare ends rounded outwards.

    Numbers between the old ends keep their points.
    """
    if (slope := entry.slope) is None:
        return entry
    rows = model.require_rows()
    learned = rows.columns[model.attributes[entry.columns[0]].name]
    least, greatest = without_rare_ends((slope.least, slope.greatest), learned, rows.labels, least_rows)
    # A level slope has its least for an origin, which then bears on nothing.
    origin = slope.origin if any(slope.per_unit) else least
    return replace(entry, slope=Slope(least, greatest, origin, slope.per_unit))


def _of_counted(entry: Entry, counted: Counted | None) -> Entry:
    if counted is None:
        return entry
    seen = sorted(names for names in entry.adjustments if counted.seen[counted.slot_named(names)])
    return replace(entry, adjustments={names: entry.adjustments[names] for names in seen})
