"""`evaluate`: how well the model does on rows that it has not seen."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from nbdesk.cli.loading import load
from nbdesk.cli.output import Output, aligned_lines, notice_lines, notices_json
from nbdesk.document.batch.checking import check_of
from nbdesk.language import _
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.fitting.fit import fit
from nbdesk.model.model import Model
from nbdesk.notices.evaluation import too_few_rows
from nbdesk.wording import checking
from nbdesk.wording.tuning import tuned_method, tuning_table


def evaluate(options: Namespace) -> Output:
    loaded = load(options)
    state = loaded.document.state
    model = fit(state.table, state.settings)
    found = check_of(model, state, trial=loaded.trial)
    outcome = found.outcome.under(model.rule, model.costs)
    notices = [*found.outcome.notices, *outcome.rule_warnings, *found.warnings]
    notices += [*loaded.notices, *model.notices, *model.cautions]

    def lines() -> Iterator[str]:
        yield from _outcome_lines(outcome)
        if model.settings.tuning:
            table = tuning_table(model)
            yield from ("", tuned_method(model), *aligned_lines([table.header, *table.rows]), "")
        yield from notice_lines(each for each in notices if not each.is_a(too_few_rows))

    return Output(
        lambda: {
            **_outcome_json(outcome),
            **_costs_json(outcome, model),
            "columns": [asdict(importance) for importance in found.columns],
            "tuned": model.settings.tuning is not None,
            "notices": notices_json(notices),
        },
        lines,
    )


def _outcome_json(outcome: Outcome) -> dict[str, Any]:
    held_out = outcome.held_out
    design = held_out.design
    count = len(outcome.classes)
    judged_on = "holdout" if design.test_name is None else "test"
    return {
        "accuracy": outcome.accuracy,
        "interval": outcome.interval,
        "baseline": outcome.baseline,
        "log_loss": held_out.log_loss,
        "auc": held_out.auc,
        "kappa": outcome.kappa,
        "judged_on": "cross_validation" if design.is_cross_validation else judged_on,
        "folds": design.models,
        "rows": len(outcome),
        "summary": checking.summary(outcome),
        "classes": [
            {
                "name": name,
                "rows": int(outcome.sizes[class_index]),
                "recall": outcome.recall(class_index),
                "precision": outcome.precision(class_index),
                "f1": outcome.f1(class_index),
                "lift": _lift(outcome, class_index),
            }
            for class_index, name in enumerate(outcome.classes)
        ],
        "confusion": [[*counts[:count], sum(counts[count:])] for counts in outcome.confusion.tolist()],
    }


def _lift(outcome: Outcome, class_index: int) -> float | None:
    score = outcome.held_out.rank_scores.get(class_index)
    return score.lift if score else None


def _costs_json(outcome: Outcome, model: Model) -> dict[str, Any]:
    if model.costs is None:
        return {}
    means = outcome.mean_costs(model.costs)
    of_others = outcome.confusion[:, len(outcome.classes) : -1].T.tolist()
    return {
        "mean_cost": means.own,
        "baseline_cost": means.baseline,
        "other_decisions": dict(zip(outcome.others, of_others, strict=True)),
    }


def _outcome_lines(outcome: Outcome) -> Iterator[str]:
    yield from (checking.summary(outcome), checking.method(outcome.held_out), "")
    answers = checking.answer_names(outcome)
    rows = [
        [
            name,
            *map(str, outcome.confusion[class_index, : len(answers)]),
            checking.share_text(outcome.recall(class_index)),
            checking.share_text(outcome.precision(class_index)),
            checking.share_text(outcome.f1(class_index)),
        ]
        for class_index, name in enumerate(outcome.classes)
    ]
    yield from aligned_lines(
        [[_("true class \\ answer"), *answers, _("recall"), _("precision"), "F1"], *rows]
    )
    yield ""
    yield checking.figures_line(outcome)
    yield _("Log loss: {loss} (lower is better).").format(loss=f"{outcome.held_out.log_loss:.3f}")
