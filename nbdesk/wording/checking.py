"""A check in plain words."""

from nbdesk.language.catalogue import _
from nbdesk.language.numbers import percent, plain, rounded
from nbdesk.language.phrases import joined, quoted, row_count, run_on
from nbdesk.model.decision import CostRule, ThresholdRule
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.evaluation.metrics import TOO_FEW, Outcome
from nbdesk.wording.deciding import threshold_text

_GOOD_AUC = 0.7
_SELDOM = 0.5
"""A class is seldom named if less of it than this is caught."""


def of_100(share: float) -> str:
    """A whole number, or a decimal where rounding would claim all or none."""
    whole = int(rounded(100 * share, 0))
    if whole not in (0, 100) or share in (0, 1):
        return str(whole)
    return f"{min(max(100 * share, 0.1), 99.9):.1f}"


def share_text(share: float | None) -> str:
    return "–" if share is None else percent(share, share in (0, 1))


def index_text(index: float | None) -> str:
    """Of AUC, F1 or kappa."""
    return "–" if index is None else rounded(index, 3).replace("-", "−")


def answer_names(outcome: Outcome) -> list[str]:
    """One for each column of `Outcome.confusion`."""
    return [*outcome.classes, *outcome.others, _("no class")]


def verdict(outcome: Outcome) -> str:
    """One sentence, on what the model is good for."""
    if len(outcome) < TOO_FEW:
        return str(outcome.notices[0])
    if isinstance(outcome.rule, CostRule):
        return _by_costs(outcome, outcome.rule)
    ranked = _class_to_rank(outcome)
    return _by_accuracy(outcome) if ranked is None else _by_ranking(outcome, ranked)


def _class_to_rank(outcome: Outcome) -> int | None:
    """If the model's order of the rows is worth more than its verdicts."""
    if not outcome.held_out.well_ranked or (ranked := outcome.class_of_interest) is None:
        return None
    is_seldom_named = len(outcome.classes) == 2 and (outcome.recall(ranked) or 0) < _SELDOM
    return ranked if is_seldom_named or not outcome.is_more_accurate else None


def summary(outcome: Outcome) -> str:
    """The verdict, and what a reader without the confusion matrix should know beside it."""
    if len(outcome) < TOO_FEW:
        return verdict(outcome)
    accuracy = _by_accuracy(outcome) if isinstance(outcome.rule, CostRule) else ""
    return run_on([verdict(outcome), accuracy, _rare_class(outcome), *conditions(outcome)])


def _by_accuracy(outcome: Outcome) -> str:
    low, high = map(of_100, outcome.interval)
    text = _(
        "Right on about {right} of 100 new rows ({low}–{high}), against {base} for always answering {name}."
    )
    return text.format(
        right=of_100(outcome.accuracy),
        low=low,
        high=high,
        base=of_100(outcome.baseline),
        name=quoted(outcome.classes[outcome.commonest]),
    )


def _by_ranking(outcome: Outcome, class_index: int) -> str:
    auc, lift = outcome.held_out.rank_scores[class_index]
    base_rate = float(outcome.held_out.weighted_sizes[class_index]) / len(outcome)
    text = _(
        "Of some use for ranking: its top tenth is {top} % {name}, against {base} % of all rows (lift {lift})"
    )
    if auc >= _GOOD_AUC:
        text = _(
            "Good for ranking: its top tenth is {top} % {name}, against {base} % of all rows (lift {lift})"
        )
    ranking = text.format(
        top=of_100(min(lift * base_rate, 1)),
        name=quoted(outcome.classes[class_index]),
        base=of_100(base_rate),
        lift=rounded(lift, 1),
    )
    text = _("{ranking}; its verdicts are right on {right} of 100, and always answering {name} on {base}.")
    return text.format(
        ranking=ranking,
        right=of_100(outcome.accuracy),
        name=quoted(outcome.classes[outcome.commonest]),
        base=of_100(outcome.baseline),
    )


def _by_costs(outcome: Outcome, costs: CostRule) -> str:
    own, baseline, name = outcome.mean_costs(costs)
    text = _("Deciding by the costs comes to {own} a row, against {base} for always choosing {name}.")
    if own >= baseline:
        text = _(
            "Deciding by the costs saves nothing: {own} a row, against {base} for always choosing {name}."
        )
    return text.format(own=plain(own, 3), base=plain(baseline, 3), name=quoted(name))


def _rare_class(outcome: Outcome) -> str:
    if (rare := outcome.rare_class) is None:
        return ""
    return _("Of the rare {name}, it catches {share} % ({caught} of {count}).").format(
        name=quoted(outcome.classes[rare]),
        share=of_100(outcome.recall(rare) or 0),
        caught=f"{outcome.confusion[rare, rare]:,}",
        count=f"{outcome.sizes[rare]:,}",
    )


def conditions(outcome: Outcome) -> list[str]:
    """What the figures rest on, besides the rows."""
    sentences = []
    if isinstance(rule := outcome.rule, ThresholdRule):
        text = _("That is with the threshold: {name} from {least}.")
        sentences.append(text.format(name=quoted(rule.name), least=threshold_text(rule.least)))
    if outcome.others:
        answers = range(len(outcome.classes), len(outcome.classes) + len(outcome.others))
        share = sum(map(outcome.share_answered, answers))
        text = _("{share} % of the rows go to {decisions}, and do not count as right.")
        sentences.append(text.format(share=of_100(share), decisions=joined(map(quoted, outcome.others))))
    if outcome.held_out.class_weights is not None:
        sentences.append(_("Shares are weighted to the typed priors; counts are not."))
    return sentences


def figures(outcome: Outcome) -> list[tuple[str, str]]:
    """Those of the whole model, each with its name."""
    return [
        (_("Accuracy"), share_text(outcome.accuracy)),
        (_("Baseline"), share_text(outcome.baseline)),
        ("AUC", index_text(outcome.held_out.auc)),
        (_("Kappa"), index_text(outcome.kappa)),
    ]


def figures_line(outcome: Outcome) -> str:
    return " · ".join(f"{name} {value}" for name, value in figures(outcome))


def method(held_out: HeldOut) -> str:
    design = held_out.design
    judging = design.judging
    if design.test_name is not None:
        text = _("Tested on {rows} of {file}.").format(
            rows=row_count(len(held_out)), file=quoted(design.test_name)
        )
    elif judging.holdout is not None:
        text = _(
            "Tested on {percent} % of the rows ({count}, seed {seed}), by a model of the rest. The tables "
            "and the form use all the rows."
        ).format(percent=f"{judging.holdout:f}", count=f"{len(held_out):,}", seed=judging.seed)
    elif design.models == design.available:
        text = _("Leave-one-out cross-validation: each row was classified by a model of the others.")
    else:
        text = _(
            "{folds}-fold cross-validation (seed {seed}): each part was classified by a model of the rest."
        )
        text = text.format(folds=design.models, seed=judging.seed)
    if design.is_sample:
        return run_on(
            [text, _("The figures are of a sample of {rows}.").format(rows=row_count(len(held_out)))]
        )
    return text


def trade_off(outcome: Outcome, threshold: ThresholdRule) -> str:
    under = outcome.under(threshold)
    other = threshold.other
    wrongly = under.confusion[other, threshold.class_index] / under.sizes[other]
    return _("Catches {share} % of {name}, and wrongly takes {wrong} in 1,000 of {other} for it.").format(
        share=of_100(under.recall(threshold.class_index) or 0),
        name=quoted(threshold.name),
        wrong=plain(1000 * wrongly, 1 if wrongly < 0.01 else 2),
        other=quoted(outcome.classes[other]),
    )
