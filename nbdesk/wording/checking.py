"""A check in plain words."""

from collections.abc import Iterator
from dataclasses import asdict

from nbdesk.language.catalogue import _
from nbdesk.language.numbers import percent, rounded
from nbdesk.language.phrases import quoted, row_count, run_on
from nbdesk.model.decision import CostRule, ThresholdRule
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.evaluation.metrics import TOO_FEW, Confusion, Outcome
from nbdesk.notices import Notice
from nbdesk.notices import evaluation as said
from nbdesk.wording.deciding import cost_text, threshold_text

_GOOD_AUC = 0.7
_TOO_SURE = 0.05
_SELDOM = 0.5
"""A class is seldom named if less of it than this is caught."""


def of_100(share: float) -> str:
    """The share as a whole percentage, or with a decimal where rounding would claim all or none."""
    whole = int(rounded(100 * share, 0))
    if whole not in (0, 100) or share in (0, 1):
        return str(whole)
    return f"{min(max(100 * share, 0.1), 99.9):.1f}"


def share_text(share: float | None) -> str:
    return "–" if share is None else percent(share, share in (0, 1))


def whole_percent(share: float) -> str:
    return percent(share, is_certain=True)


def index_text(index: float | None) -> str:
    """An AUC or a kappa, to three places."""
    return "–" if index is None else rounded(index, 3).replace("-", "−")


def answer_names(outcome: Outcome) -> list[str]:
    """The heading of each column of `Outcome.confusion`. The last is left out unless a row is undecided."""
    undecided = [_("no class")] if outcome.confusion[:, -1].any() else []
    return [*outcome.classes, *outcome.others, *undecided]


def verdict(outcome: Outcome) -> Notice:
    """One sentence, on what the model is good for."""
    if len(outcome) < TOO_FEW:
        return outcome.notices[0]
    if outcome.costs:
        return _by_costs(outcome, outcome.costs)
    ranked = _class_to_rank(outcome)
    return _by_accuracy(outcome) if ranked is None else _by_ranking(outcome, ranked)


def _class_to_rank(outcome: Outcome) -> int | None:
    """The class to speak of, if the model is of more use for ranking rows than for classifying them."""
    if not outcome.held_out.well_ranked or (ranked := outcome.class_of_interest) is None:
        return None
    if ranked == outcome.commonest and len(outcome.classes) > 2:
        # Finding the commonest class is no feat, and a test file's misspelt other class makes it look easy.
        return None
    is_seldom_named = len(outcome.classes) == 2 and (outcome.recall(ranked) or 0) < _SELDOM
    return ranked if is_seldom_named or not outcome.is_more_accurate else None


def findings(outcome: Outcome) -> list[Notice]:
    """The verdict, and what a reader without the confusion matrix should know beside it."""
    if len(outcome) < TOO_FEW:
        return [verdict(outcome)]
    accuracy = [_by_accuracy(outcome)] if outcome.costs else []
    return [verdict(outcome), *accuracy, *_rare_class(outcome), *conditions(outcome)]


def summary(outcome: Outcome) -> str:
    return run_on(map(str, findings(outcome)))


def _by_accuracy(outcome: Outcome) -> Notice:
    low, high = map(of_100, outcome.interval)
    return said.accuracy_found(
        right=of_100(outcome.accuracy),
        low=low,
        high=high,
        base=of_100(outcome.baseline),
        name=outcome.classes[outcome.commonest],
    )


def _by_ranking(outcome: Outcome, class_index: int) -> Notice:
    auc, lift = outcome.held_out.rank_scores[class_index]
    base_rate = float(outcome.held_out.weighted_sizes[class_index]) / len(outcome)
    ranks = said.ranks_well if auc >= _GOOD_AUC else said.ranks_somewhat
    ranking = ranks(
        top=of_100(min(lift * base_rate, 1)),
        name=outcome.classes[class_index],
        base=of_100(base_rate),
        lift=rounded(lift, 1),
    )
    return said.ranking_found(
        ranking=asdict(ranking),
        right=of_100(outcome.accuracy),
        name=outcome.classes[outcome.commonest],
        base=of_100(outcome.baseline),
    )


def _by_costs(outcome: Outcome, costs: CostRule) -> Notice:
    own, baseline, name = outcome.mean_costs(costs)
    compared = said.costs_saved if own < baseline else said.no_costs_saved
    return compared(own=own, base=baseline, name=name)


def _rare_class(outcome: Outcome) -> Iterator[Notice]:
    if (rare := outcome.rare_class) is not None:
        yield said.rare_class_caught(
            name=outcome.classes[rare],
            share=of_100(outcome.recall(rare) or 0),
            caught=int(outcome.confusion[rare, rare]),
            count=int(outcome.sizes[rare]),
        )


def conditions(outcome: Outcome) -> Iterator[Notice]:
    """What the figures rest on, besides the rows."""
    if isinstance(rule := outcome.rule, ThresholdRule):
        yield said.judged_with_threshold(name=rule.name, least=threshold_text(rule.least))
    if outcome.costs and (flagged := outcome.class_of_interest) is not None:
        if mistakes := outcome.costs.mistakes(flagged):
            miss, false_alarm = map(cost_text, mistakes)
            yield said.judged_with_costs(name=outcome.costs.classes[flagged], miss=miss, alarm=false_alarm)
        if rule is outcome.costs and (same := outcome.costs.as_threshold(flagged)):
            yield said.costs_as_threshold(least=threshold_text(same.least))
    if outcome.others:
        answers = range(len(outcome.classes), len(outcome.classes) + len(outcome.others))
        share = sum(map(outcome.share_answered, answers))
        yield said.rows_left_to_others(share=of_100(share), decisions=list(outcome.others))
    if outcome.held_out.class_weights is not None:
        yield said.weighted_to_priors()


def overconfidence(held_out: HeldOut) -> list[Notice]:
    surest = held_out.calibration[-1:]
    if not surest or surest[0].rows < TOO_FEW or surest[0].confidence - surest[0].share_right < _TOO_SURE:
        return []
    return [said.too_sure(said=percent(surest[0].confidence), right=percent(surest[0].share_right))]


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
