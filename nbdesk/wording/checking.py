"""A check and a tuning in plain words."""

from nbdesk.language.catalogue import _, ngettext
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import joined, quoted
from nbdesk.model.decision import ThresholdRule
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.model.settings import Settings
from nbdesk.notices.evaluation import tuned, tuning_due


def of_100(share: float) -> str:
    """A whole number, or a decimal where rounding would claim all or none."""
    whole = round(100 * share)
    if whole not in (0, 100) or share in (0, 1):
        return str(whole)
    return f"{min(max(100 * share, 0.1), 99.9):.1f}"


def summary(outcome: Outcome) -> str:
    if len(outcome) < TOO_FEW:
        return str(outcome.notices[0])
    low, high = map(of_100, outcome.interval)
    sentences = [
        _("Right on about {right} of 100 new rows ({low}–{high}).").format(
            right=of_100(outcome.accuracy), low=low, high=high
        ),
        _("Always answering {name} gets {right}.").format(
            name=outcome.classes[outcome.commonest], right=of_100(outcome.baseline)
        ),
    ]
    if (rare := outcome.rare_class) is not None:
        caught, size = outcome.confusion[rare, rare], outcome.sizes[rare]
        text = _("Of the rare {name}, it catches {share} % ({caught} of {count}).")
        sentences.append(
            text.format(
                name=quoted(outcome.classes[rare]),
                share=of_100(outcome.recall(rare)),
                caught=f"{caught:,}",
                count=f"{size:,}",
            )
        )
    return " ".join(sentences + [_("That is with the threshold.")] * outcome.has_threshold)


def method(outcome: Outcome) -> str:
    if outcome.folds == len(outcome):
        return _("Each row was classified by a model of all the others.")
    return _("Each tenth of the rows was classified by a model of the rest.")


def trade_off(outcome: Outcome, threshold: ThresholdRule) -> str:
    under = outcome.under(threshold)
    other = threshold.other
    wrongly = under.confusion[other, threshold.class_index] / under.sizes[other]
    return _("Catches {share} % of {name}, and wrongly takes {wrong} in 1,000 of {other} for it.").format(
        share=of_100(under.recall(threshold.class_index)),
        name=quoted(threshold.name),
        wrong=plain(1000 * wrongly, 1 if wrongly < 0.01 else 2),
        other=quoted(outcome.classes[other]),
    )


def tuning_sentences(settings: Settings) -> list[str]:
    """What tuning did, with its scores."""
    tuning, sentences = settings.tuning, []
    if tuning is None:
        return []
    if settings.has_left_tuning:
        sentences.append(str(tuning_due()))
    elif (before := tuning.before) and (after := tuning.after):
        scores = tuned(
            before=before.accuracy,
            after=after.accuracy,
            loss_before=before.log_loss,
            loss_after=after.log_loss,
        )
        sentences.append(str(scores))
        if after.accuracy <= before.accuracy:
            sentences.append(
                _(
                    "The gain is in its percentages, which can now be trusted more; the change in accuracy "
                    "is within luck."
                )
            )
    applies = settings.tuning_of
    joins = [pair for pair in tuning.joins if all(map(applies, pair))]
    if settings.smoothing and not tuning.plain_smoothing:
        sentences.append(_("Smoothing is on, so that no one zero rules a class out."))
    for name, cuts in (entry for entry in tuning.cuts.items() if applies(entry[0])):
        text = _("{column} is counted in ranges, cut at {cuts}, instead of by a curve.")
        sentences.append(text.format(column=quoted(name), cuts=joined(plain(cut, 8) for cut in cuts)))
    for first, second in joins:
        sentences.append(
            _("{first} and {second} go together, and are counted as one.").format(
                first=quoted(first), second=quoted(second)
            )
        )
    for name, weights in (entry for entry in tuning.term_weights.items() if applies(entry[0])):
        text = ngettext(
            "{column} counts words, pairs of words and single Chinese characters; {count} of them has a "
            "weight of its own.",
            "{column} counts words, pairs of words and single Chinese characters; {count} of them have "
            "weights of their own.",
            len(weights),
        )
        sentences.append(text.format(column=quoted(name), count=f"{len(weights):,}"))
        sentences[-1] += " " + _("The others have {weight}, and each counts once per text.").format(
            weight=f"{tuning.weights.get(name, 1):g}"
        )
    if tuning.adjustments:
        sentences.append(_("One more factor per class makes up for what those weights do to the prior."))
    seconds = {second for _first, second in joins} | set(tuning.term_weights)
    names = {first: f"{first} + {second}" for first, second in joins}
    ranked = sorted(
        (
            (w, names.get(name, name))
            for name, w in tuning.weights.items()
            if applies(name) and name not in seconds
        ),
        reverse=True,
    )
    if weighed := [f"{quoted(name)} {weight:g}" for weight, name in ranked if weight]:
        sentences.append(
            _("Each factor is raised to its column's weight: {weights}.").format(weights=joined(weighed, 40))
        )
    if unused := [quoted(name) for weight, name in ranked if not weight]:
        sentences.append(
            _("Left out, as adding nothing to the others: {columns}.").format(columns=joined(unused, 40))
        )
    return sentences
