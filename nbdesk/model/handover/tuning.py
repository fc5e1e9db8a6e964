"""A tuning names values and words too, and goes on naming them after their rows have gone."""

from dataclasses import replace

import numpy as np

from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.model.overlay import Entry, Tuning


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
