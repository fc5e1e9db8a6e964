"""What tuning did, in plain words."""

from collections.abc import Iterator

from nbdesk.language import _, ngettext
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import joined, quoted
from nbdesk.model.model import Model
from nbdesk.model.overlay import Tuning
from nbdesk.model.settings import Settings
from nbdesk.notices.evaluation import tuned, tuning_due
from nbdesk.table import ColumnId

_MOST_NAMED = 40


def tuning_sentences(model: Model) -> list[str]:
    """Its scores come first."""
    tuning = model.settings.tuning
    if tuning is None:
        return []
    names = {each.id: each.name for each in model.attributes if model.settings.tuning_of(each.id)}
    joins = [(first, second) for first, second in tuning.joins if first in names and second in names]
    return [
        *_scores(model.settings, tuning),
        *_counting(tuning, names, joins),
        *_terms(tuning, names),
        *_weights(tuning, names, joins),
    ]


def _scores(settings: Settings, tuning: Tuning) -> Iterator[str]:
    if settings.has_left_tuning:
        yield str(tuning_due())
    elif (before := tuning.before) and (after := tuning.after):
        yield str(
            tuned(
                before=before.accuracy,
                after=after.accuracy,
                loss_before=before.log_loss,
                loss_after=after.log_loss,
            )
        )
        if after.accuracy <= before.accuracy:
            yield _(
                "The gain is in its percentages, which can now be trusted more; the change in accuracy "
                "is within luck."
            )


def _counting(
    tuning: Tuning, names: dict[ColumnId, str], joins: list[tuple[ColumnId, ColumnId]]
) -> Iterator[str]:
    if tuning.overrides_smoothing:
        yield _("Smoothing is on, so that no one zero rules a class out.")
    for column, cuts in tuning.cuts.items():
        if column in names:
            text = _("{column} is counted in ranges, cut at {cuts}, instead of by a curve.")
            yield text.format(column=quoted(names[column]), cuts=joined(plain(cut, 8) for cut in cuts))
    for first, second in joins:
        text = _("{first} and {second} go together, and are counted as one.")
        yield text.format(first=quoted(names[first]), second=quoted(names[second]))


def _terms(tuning: Tuning, names: dict[ColumnId, str]) -> Iterator[str]:
    for column, weights in tuning.term_weights.items():
        if column not in names:
            continue
        own = ngettext(
            "{column} counts words, pairs of words and single Chinese characters; {count} of them has a "
            "weight of its own.",
            "{column} counts words, pairs of words and single Chinese characters; {count} of them have "
            "weights of their own.",
            len(weights),
        ).format(column=quoted(names[column]), count=f"{len(weights):,}")
        others = _("The others have {weight}, and each counts once per text.")
        yield own + " " + others.format(weight=f"{tuning.weights.get(column, 1):g}")
    if tuning.adjustments:
        yield _("One more factor per class makes up for what those weights do to the prior.")


def _weights(
    tuning: Tuning, names: dict[ColumnId, str], joins: list[tuple[ColumnId, ColumnId]]
) -> Iterator[str]:
    factors = {column: name for column, name in names.items() if column not in tuning.term_weights}
    for first, second in joins:
        factors[first] = f"{names[first]} + {names[second]}"
        factors.pop(second, None)
    ranked = sorted(
        ((weight, factors[column]) for column, weight in tuning.weights.items() if column in factors),
        reverse=True,
    )
    if weighed := [f"{quoted(name)} {weight:g}" for weight, name in ranked if weight]:
        text = _("Each factor is raised to its column's weight: {weights}.")
        yield text.format(weights=joined(weighed, _MOST_NAMED))
    if unused := [quoted(name) for weight, name in ranked if not weight]:
        yield _("Left out, as adding nothing to the others: {columns}.").format(
            columns=joined(unused, _MOST_NAMED)
        )
