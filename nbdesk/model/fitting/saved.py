"""A model from statistics that came without their rows."""

from functools import partial

from nbdesk.model.fitting.pairs import Cuts
from nbdesk.model.fitting.tuned import tuned
from nbdesk.model.kinds import learners_of
from nbdesk.model.likelihoods.counted import Counted
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.ranges import Ranges
from nbdesk.model.model import Model
from nbdesk.model.prior import counted_prior, prior_of
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.saved import PairCounts, SavedStatistics
from nbdesk.table import Attribute, Attributes


def fit_saved(attributes: Attributes, saved: SavedStatistics, settings: Settings) -> Model:
    prior, notices = prior_of(
        saved.classes, settings, lambda: counted_prior(saved.class_sizes.tolist(), settings)
    )
    inputs = [attributes[column] for column in settings.inputs()]
    model = Model(
        attributes,
        settings,
        saved.classes,
        class_sizes=saved.class_sizes,
        prior=prior,
        by_column={each.name: _likelihoods(each, saved, settings) for each in inputs},
        fitting_notices=tuple(notices),
    )
    return tuned(model, partial(_pair_of, saved)).with_doubts(saved.doubts)


def _likelihoods(column: Attribute, saved: SavedStatistics, settings: Settings) -> tuple[Likelihood, ...]:
    method = settings.method_of(column.id)
    learners = learners_of(settings.kind_of(column.id), method)
    return tuple(
        learner.likelihood(column, statistics, saved.classes, method)
        for learner, statistics in zip(learners, saved.by_column[column.id], strict=True)
    )


def _pair_of(saved: SavedStatistics, first: Counted, second: Counted, _cuts: Cuts) -> Pair:
    pair = saved.pairs[first.attribute.id, second.attribute.id]
    return Pair(_side(first, pair), _side(second, pair), pair.counts)


def _side(own: Counted, pair: PairCounts) -> Counted:
    ranges = pair.ranges.get(own.attribute.id)
    return own if ranges is None else Ranges(own.attribute, ranges, own.classes, own.method)
