"""The charts of a check."""

import math
from collections.abc import Callable

import numpy as np

from nbdesk.language import N_, _
from nbdesk.language.numbers import plain, rounded
from nbdesk.language.phrases import quoted, row_count, run_on
from nbdesk.model.decision import CostRule
from nbdesk.model.evaluation.held_out import CalibrationPoint
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.evaluation.ranking import TOP, Ranking
from nbdesk.reports.charts.chart import Axis, Chart, Mark, Point
from nbdesk.table.column import Floats
from nbdesk.wording.checking import index_text, of_100

_MOST_POINTS = 400
_DIAGONAL = [(0, 0), (1, 1)]
_OVERCONFIDENT = 0.03
_LEAST_LIFTED = 0.02
"""The lift of fewer rows is mostly luck."""


def _thinned(xs: Floats, ys: Floats) -> list[Point]:
    """Some of the points, spaced evenly along the curve, so that a steep part keeps its shape."""
    lengths = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys))))
    kept = np.arange(len(xs))
    if len(xs) > _MOST_POINTS:
        kept = np.unique(np.searchsorted(lengths, np.linspace(0, lengths[-1], _MOST_POINTS)))
    return list(zip(xs[kept].tolist(), ys[kept].tolist(), strict=True))


def roc(outcome: Outcome, class_index: int) -> Chart:
    ranking = outcome.held_out.ranking(class_index)
    name = quoted(outcome.classes[class_index])
    answered = outcome.share_answered(class_index) * len(outcome)
    recall = outcome.recall(class_index) or 0
    in_force = (answered - recall * ranking.own) / ranking.others, recall
    reading = _(
        "AUC {auc}: {share} times in 100, a row of {name} ranks above another row. The dashed line is luck."
    )
    return Chart(
        _("ROC curve of {name} (AUC {auc})").format(name=name, auc=index_text(ranking.auc)),
        Axis(_("other rows wrongly flagged (false positive rate)")),
        Axis(_("caught (true positive rate)")),
        _thinned(ranking.false_alarms / ranking.others, ranking.caught / ranking.own),
        _DIAGONAL,
        [Mark(in_force, _("its verdicts"))],
        reading.format(auc=index_text(ranking.auc), name=name, share=of_100(ranking.auc)),
    )


def gains(outcome: Outcome, class_index: int) -> Chart:
    ranking = outcome.held_out.ranking(class_index)
    name = quoted(outcome.classes[class_index])
    of_top = float(ranking.gains(TOP))
    reading = _(
        "Of all {name}, the top tenth holds {tenth} %, and the top half {half} %. The dashed line is luck."
    )
    return Chart(
        _("Cumulative gains of {name}").format(name=name),
        Axis(_("share of the rows, likeliest first")),
        Axis(_("share of the class caught")),
        _thinned(ranking.flagged / ranking.flagged[-1], ranking.caught / ranking.own),
        _DIAGONAL,
        [Mark((TOP, of_top), f"{of_100(of_top)} %")],
        reading.format(name=name, tenth=of_100(of_top), half=of_100(float(ranking.gains(0.5)))),
    )


def lift(outcome: Outcome, class_index: int) -> Chart:
    ranking = outcome.held_out.ranking(class_index)
    name = quoted(outcome.classes[class_index])
    shares = np.linspace(_LEAST_LIFTED, 1, 99)
    lifts = ranking.lift(shares)
    of_top = float(ranking.lift())
    reading = _(
        "In the top tenth, {name} is {lift} times as common as in all the rows. The dashed line is luck."
    )
    return Chart(
        _("Lift of {name}").format(name=name),
        Axis(_("share of the rows, likeliest first")),
        Axis.of_amounts(_("times as common as in all rows"), 0, float(lifts.max())),
        list(zip(shares.tolist(), lifts.tolist(), strict=True)),
        [(0, 1), (1, 1)],
        [Mark((TOP, of_top), rounded(of_top, 1))],
        reading.format(name=name, lift=rounded(of_top, 1)),
    )


def precision_and_recall(outcome: Outcome, class_index: int) -> Chart:
    ranking = outcome.held_out.ranking(class_index)
    name = quoted(outcome.classes[class_index])
    steps = np.flatnonzero(ranking.flagged)
    recall = outcome.recall(class_index) or 0
    precision = outcome.precision(class_index)
    reading = _("Its verdicts never name {name}. The dashed line is luck.")
    if precision is not None:
        reading = _(
            "Its verdicts catch {recall} % of {name}, at a precision of {precision} %. "
            "The dashed line is luck."
        )
    return Chart(
        _("Precision and recall of {name}").format(name=name),
        Axis(_("recall")),
        Axis(_("precision")),
        _thinned(ranking.caught[steps] / ranking.own, ranking.caught[steps] / ranking.flagged[steps]),
        [(0, ranking.base_rate), (1, ranking.base_rate)],
        [] if precision is None else [Mark((recall, precision), _("its verdicts"))],
        reading.format(name=name, recall=of_100(recall), precision=of_100(precision or 0)),
    )


OF_A_CLASS: dict[str, Callable[[Outcome, int], Chart]] = {
    N_("ROC"): roc,
    N_("Gains"): gains,
    N_("Lift"): lift,
    N_("Precision–recall"): precision_and_recall,
}


def calibration(outcome: Outcome) -> Chart:
    """Whether "90 % sure" is right 90 % of the time."""
    held_out = outcome.held_out
    points = held_out.calibration
    rows = np.array([max(each.rows, 1) for each in points])
    curve = [(each.confidence, each.share_right) for each in points]
    sentences = []
    if points:
        said, right = np.average(curve, 0, rows).tolist()
        text = _("Of the likeliest class it was {said} % sure on average, and {right} % right.")
        sentences.append(text.format(said=of_100(said), right=of_100(right)))
        if said - right > _OVERCONFIDENT:
            sentences.append(_("It is overconfident, which tuning usually mends."))
    sentences.append(_("On the dashed line, its percentages mean what they say. Larger dots hold more rows."))
    sentences.append(_("Log loss: {loss} (lower is better).").format(loss=f"{held_out.log_loss:.3f}"))
    return Chart(
        _("Calibration"),
        Axis(_("how sure it was")),
        Axis(_("how often it was right")),
        curve,
        _DIAGONAL,
        [
            Mark(point, size=0.5 + 1.2 * math.sqrt(own / rows.max()))
            for point, own in zip(curve, rows, strict=True)
        ],
        run_on(sentences),
        run_on(list(map(_described, points))),
    )


def _described(point: CalibrationPoint) -> str:
    return _("Where it was {said} % sure, it was {right} % right ({rows}).").format(
        said=of_100(point.confidence), right=of_100(point.share_right), rows=row_count(point.rows)
    )


def costs_by_step(ranking: Ranking, class_index: int, costs: CostRule | None) -> Floats:
    """The cost per row of flagging down to each step of the ranking. Without costs, a mistake costs 1."""
    if not (costs and (mistakes := costs.mistakes(class_index))):
        return ranking.costs(1, 1)
    own_when_right = float(costs.when_right(class_index))
    other_when_right = float(costs.when_right(1 - class_index))
    when_right = ranking.base_rate * own_when_right + (1 - ranking.base_rate) * other_when_right
    return np.asarray(ranking.costs(*map(float, mistakes)) + when_right)


def catch_text(ranking: Ranking, step: int) -> str:
    caught = round(ranking.caught[step])
    return _("Of the checked rows: {caught} caught, {missed} missed, {wrong} wrongly flagged.").format(
        caught=f"{caught:,}",
        missed=f"{round(ranking.own) - caught:,}",
        wrong=f"{round(ranking.false_alarms[step]):,}",
    )


def cost_by_cut_off(outcome: Outcome, class_index: int, costs: CostRule | None, cut_off: float) -> Chart:
    """The chart for two classes. Its dashed line is the cheaper of flagging every row and none."""
    ranking = outcome.held_out.ranking(class_index)
    name = quoted(outcome.classes[class_index])
    by_step = costs_by_step(ranking, class_index, costs)
    cut_offs = np.linspace(0, 1, _MOST_POINTS + 1)
    curve = by_step[ranking.step_at(cut_offs)]
    step = int(ranking.step_at(cut_off))
    cost = float(by_step[step])
    without_model = float(min(by_step[0], by_step[-1]))
    return Chart(
        _("Cost against cut-off for {name}").format(name=name),
        Axis(_("cut-off: flag from this posterior")),
        Axis.of_amounts(_("cost per row"), float(by_step.min()), max(float(curve.max()), cost)),
        list(zip(cut_offs.tolist(), curve.tolist(), strict=True)),
        [(0, without_model), (1, without_model)],
        [Mark((cut_off, cost), plain(cost, 3))],
        catch_text(outcome.held_out.counted_ranking(class_index), step),
    )
