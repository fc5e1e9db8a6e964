"""A check in plain words."""

from nbdesk.language.catalogue import _
from nbdesk.language.numbers import percent, plain, rounded
from nbdesk.language.phrases import joined, quoted, row_count, run_on
from nbdesk.model.decision import CostRule, ThresholdRule
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.evaluation.metrics import TOO_FEW, Confusion, Outcome
from nbdesk.wording.deciding import cost_text, threshold_text

_GOOD_AUC = 0.7
_TOO_SURE = 0.05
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


def whole_percent(share: float) -> str:
    return f"{share:.0%}".replace("%", " %")


def index_text(index: float | None) -> str:
    """Of AUC or kappa."""
    return "–" if index is None else rounded(index, 3).replace("-", "−")


def answer_names(outcome: Outcome) -> list[str]:
    """One for each column of `Outcome.confusion`, but for the last only if a row is undecided."""
    undecided = [_("no class")] if outcome.confusion[:, -1].any() else []
    return [*outcome.classes, *outcome.others, *undecided]


def verdict(outcome: Outcome) -> str:
    """One sentence, on what the model is good for."""
    if len(outcome) < TOO_FEW:
        return str(outcome.notices[0])
    if outcome.costs:
        return _by_costs(outcome, outcome.costs)
    ranked = _class_to_rank(outcome)
    return _by_accuracy(outcome) if ranked is None else _by_ranking(outcome, ranked)


def _class_to_rank(outcome: Outcome) -> int | None:
    """If the model's order of the rows is worth more than its verdicts."""
    if not outcome.held_out.well_ranked or (ranked := outcome.class_of_interest) is None:
        return None
    if ranked == outcome.commonest and len(outcome.classes) > 2:
        # Finding the commonest class is no feat, and a test file's misspelt other class makes it look easy.
        return None
    is_seldom_named = len(outcome.classes) == 2 and (outcome.recall(ranked) or 0) < _SELDOM
    return ranked if is_seldom_named or not outcome.is_more_accurate else None


def summary(outcome: Outcome) -> str:
    """The verdict, and what a reader without the confusion matrix should know beside it."""
    if len(outcome) < TOO_FEW:
        return verdict(outcome)
    accuracy = _by_accuracy(outcome) if outcome.costs else ""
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
        "Of some use for ranking: the tenth of rows it ranks highest is {top} % {name}, against {base} % "
        "of all (lift {lift})"
    )
    if auc >= _GOOD_AUC:
        text = _(
            "Good for ranking: the tenth of rows it ranks highest is {top} % {name}, against {base} % of all "
            "(lift {lift})"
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
    text = _("Its decisions cost {own} a row, against {base} for always choosing {name}.")
    if own >= baseline:
        text = _(
            "Its decisions save nothing: they cost {own} a row, against {base} for always choosing {name}."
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
    if outcome.costs and (flagged := outcome.class_of_interest) is not None:
        sentences += _two_mistakes(outcome.costs, flagged)
        if rule is outcome.costs and (same := outcome.costs.as_threshold(flagged)):
            sentences.append(_("So it is flagged from {least}.").format(least=threshold_text(same.least)))
    if outcome.others:
        answers = range(len(outcome.classes), len(outcome.classes) + len(outcome.others))
        share = sum(map(outcome.share_answered, answers))
        text = _("{share} % of the rows go to {decisions}, and do not count as right.")
        sentences.append(text.format(share=of_100(share), decisions=joined(map(quoted, outcome.others))))
    if outcome.held_out.class_weights is not None:
        sentences.append(_("Shares are weighted to the typed priors; counts are not."))
    return sentences


def _two_mistakes(costs: CostRule, flagged: int) -> list[str]:
    if not (mistakes := costs.mistakes(flagged)):
        return []
    miss, false_alarm = map(cost_text, mistakes)
    text = _("Missing {name} costs {miss}, and a false alarm {alarm}.")
    return [text.format(name=quoted(costs.classes[flagged]), miss=miss, alarm=false_alarm)]


def overconfidence(held_out: HeldOut) -> list[str]:
    surest = held_out.calibration[-1:]
    if not surest or surest[0].rows < TOO_FEW or surest[0].confidence - surest[0].share_right < _TOO_SURE:
        return []
    text = _("Its probabilities are too high: where it was surest, it said {said} and was right on {right}.")
    return [text.format(said=percent(surest[0].confidence), right=percent(surest[0].share_right))]


def figures(outcome: Outcome) -> list[str]:
    """The accuracy, its baseline, AUC and kappa, each after its name."""
    auc = _("Mean AUC") if len(outcome.held_out.rank_scores) > 1 else "AUC"
    return [
        f"{_('Accuracy')} {share_text(outcome.accuracy)}",
        f"{_('Baseline')} {share_text(outcome.baseline)}",
        f"{auc} {index_text(outcome.held_out.auc)}",
        f"{_('Kappa')} {index_text(outcome.kappa)}",
    ]


def figures_line(outcome: Outcome) -> str:
    return " · ".join(figures(outcome))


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


def class_headings() -> list[str]:
    return [_("Class"), _("Rows"), _("Recall"), _("Precision"), "F1", "AUC"]


def class_cells(outcome: Outcome, class_index: int) -> list[str]:
    return [
        outcome.classes[class_index],
        f"{outcome.sizes[class_index]:,}",
        share_text(outcome.recall(class_index)),
        share_text(outcome.precision(class_index)),
        share_text(outcome.f1(class_index)),
        index_text(outcome.held_out.auc_of(class_index)),
    ]


def confusion_headings() -> list[str]:
    return [_("True class"), _("Taken for"), _("Rows"), _("Share of the class")]


def confusion_cells(outcome: Outcome, confusion: Confusion) -> list[str]:
    truth, answer, rows = confusion
    return [
        outcome.classes[truth],
        outcome.classes[answer],
        f"{rows:,}",
        share_text(rows / outcome.sizes[truth]),
    ]
