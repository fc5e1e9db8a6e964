"""A tuning names values and words too, and goes on naming them after their rows have gone."""

from dataclasses import replace

import numpy as np

from nbdesk.model.classes import ClassId
from nbdesk.model.handover.statistics import without_rare_ends
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.model.overlay import Entry, Slope, Tuning

NO_CLASS = ClassId("")
"""In place of one that has gone."""


def tuning_of_counted(model: Model) -> Tuning | None:
    """Its tuning, without any value or term that its tables no longer have. The answers stay the same."""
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
        scorecard = replace(scorecard, entries=tuple(_of_counted(each, model) for each in scorecard.entries))
    return replace(tuning, term_weights=term_weights, scorecard=scorecard)


def tuning_of_present_rows(model: Model) -> Tuning | None:
    """The same, and also without the extremes and the classes that only deleted rows had."""
    tuning = tuning_of_counted(model)
    if tuning is None or (card := tuning.scorecard) is None:
        return tuning

    def if_present(class_id: ClassId) -> ClassId:
        return NO_CLASS if model.settings.find_class(class_id, model.classes) is None else class_id

    scorecard = replace(
        card,
        classes=tuple(map(if_present, card.classes)),
        smallest_class=if_present(card.smallest_class),
        entries=tuple(without_rare_slope_ends(entry, model, least_rows=1) for entry in card.entries),
    )
    return replace(tuning, scorecard=scorecard)


def without_rare_slope_ends(entry: Entry, model: Model, least_rows: int) -> Entry:
    """Between its old ends, every number keeps its points."""
    slope = entry.slope
    if slope is None or (counted := counts_behind(entry, model)) is None:
        return entry
    rows = model.require_rows()
    ends = slope.least, slope.greatest
    least, greatest = without_rare_ends(ends, rows.columns[counted.name], rows.labels, least_rows)
    # A level slope has its least for an origin, which then bears on nothing.
    origin = slope.origin if any(slope.per_unit) else least
    return replace(entry, slope=Slope(least, greatest, origin, slope.per_unit))


def counts_behind(entry: Entry, model: Model) -> Counted | None:
    """None if the entry is not in force."""
    names = tuple(model.attributes[each].name for each in entry.columns if each in model.attributes)
    found = next((each.counted for each in model.scored if each.columns == names), None)
    return found if isinstance(found, Counted) and len(names) == len(entry.columns) else None


def _of_counted(entry: Entry, model: Model) -> Entry:
    if (counted := counts_behind(entry, model)) is None:
        return entry
    seen = sorted(names for names in entry.adjustments if counted.seen[counted.slot_named(names)])
    return replace(entry, adjustments={names: entry.adjustments[names] for names in seen})
