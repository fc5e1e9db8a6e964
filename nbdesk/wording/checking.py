"""A check in plain words."""

from nbdesk.language.catalogue import _
from nbdesk.language.numbers import plain, rounded
from nbdesk.language.phrases import quoted, run_on
from nbdesk.model.decision import ThresholdRule
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome


def of_100(share: float) -> str:
    """A whole number, or a decimal where rounding would claim all or none."""
    whole = int(rounded(100 * share, 0))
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
        _("Always answering {name} gets {right} right.").format(
            name=outcome.classes[outcome.commonest], right=of_100(outcome.baseline)
        ),
    ]
    if (rare := outcome.rare_class) is not None:
        caught = outcome.confusion[rare, rare]
        size = outcome.sizes[rare]
        text = _("Of the rare {name}, it catches {share} % ({caught} of {count}).")
        sentences.append(
            text.format(
                name=quoted(outcome.classes[rare]),
                share=of_100(outcome.recall(rare)),
                caught=f"{caught:,}",
                count=f"{size:,}",
            )
        )
    if outcome.has_threshold:
        sentences.append(_("That is with the threshold."))
    return run_on(sentences)


def method(outcome: Outcome) -> str:
    if outcome.folds == len(outcome):
        return _("Leave-one-out cross-validation: each row was classified by a model of the others.")
    return _("Ten-fold cross-validation: each tenth was classified by a model of the rest.")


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
