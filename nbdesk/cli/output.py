"""What a command prints: JSON for scripts, aligned text for people."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from nbdesk.document.batch.results import Results
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.language.phrases import printed_width
from nbdesk.model.decision import Status
from nbdesk.model.evaluation.check import Check
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.notices import Notice
from nbdesk.notices.evaluation import too_few_rows
from nbdesk.notices.files import cannot_write, file_replaced
from nbdesk.sheets.files import refusing_os_errors
from nbdesk.wording import working as words
from nbdesk.wording.checking import method, summary
from nbdesk.wording.points import points_heading, total_text
from nbdesk.wording.tuning import tuned_method, tuning_table

_WIDEST = 40


@dataclass(frozen=True)
class Output:
    json: Callable[[], dict[str, Any]]
    lines: Callable[[], Iterable[str]]


def notices_json(notices: Iterable[Notice]) -> list[dict[str, str]]:
    return [{"code": notice.code, "message": str(notice)} for notice in notices]


def notice_lines(notices: Iterable[Notice]) -> list[str]:
    return [f"* {notice!s}" for notice in notices]


def aligned_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [["".join(c if c.isprintable() else " " for c in text) for text in row] for row in rows]
    widths = [min(max(map(printed_width, column)), _WIDEST) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(
            text + " " * (width - printed_width(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()


def replacement(path: Path) -> Notice | None:
    with refusing_os_errors(cannot_write, path):
        return file_replaced(file=path.name) if path.exists() else None


def working_json(working: Working) -> dict[str, Any]:
    return {
        "status": working.status.value,
        "chosen": working.chosen,
        "classes": [
            {
                "name": name,
                "numerator": None if (exact := working.numerators[name]) is None else str(exact),
                "log_numerator": log if (log := working.log_numerators[name]) > -math.inf else None,
                "posterior": working.posteriors and working.posteriors[name],
            }
            for name in working.classes
        ],
        "factors": [_factor_json(working, line) for line in working.lines],
    }


def _factor_json(working: Working, line: Line) -> dict[str, Any]:
    points = [each if each > -math.inf else None for each in working.points(line)]
    return _line_json(line, dict(zip(working.classes, points, strict=True)))


def _line_json(line: Line, points: object) -> dict[str, Any]:
    fields = {"column": line.column, "value": line.value, "points": points}
    is_absent = line.subject in (Subject.ABSENT_CHOICE, Subject.ABSENT_WORDS)
    return fields | {"absent": True} if is_absent else fields


def row_json(results: Results, row: int) -> dict[str, Any]:
    predictions = results.predictions
    status = predictions.status(row)
    posteriors = dict(zip(predictions.classes, predictions.posteriors[row].tolist(), strict=True))
    reasons = results.reasons.of(row)
    return {
        "status": status.value,
        "chosen": predictions.chosen(row),
        "posteriors": None if status is Status.ALL_ZERO else posteriors,
        "reasons": [_line_json(line, points if points < math.inf else None) for line, points in reasons],
        "notices": notices_json(predictions.notices(row)),
    }


def working_lines(working: Working) -> Iterator[str]:
    classes = working.classes
    sign = "+" if working.is_in_points else "×"
    rows = [["", *classes]]
    for number, line in enumerate(working.lines):
        texts = (words.factor_or_points(working, line, class_index) for class_index in range(len(classes)))
        rows.append([f"{sign if number else ' '} {words.line_label(line)}", *texts])
    numerator = "= " + _("numerator")
    if working.is_in_points:
        yield points_heading(classes, working.for_class)
        rows.append(["= " + _("total points"), *(total_text(working, name) for name in classes)])
        numerator = "  " + _("numerator")
    rows.append([numerator, *(words.numerator_text(working, name) for name in classes)])
    rows.append(["  " + _("posterior"), *(words.posterior_text(working, name) for name in classes)])
    yield from aligned_lines(rows)
    yield f"{_('total probability')}: {words.numerator_text(working, None)}"
    yield ""
    yield f"{words.verdict_with_share(working)}  {words.reason_text(working)}"


def check_output(found: Check, model: Model, notices: list[Notice]) -> Output:
    outcome = found.outcome.under(model.threshold)
    classes = [
        {
            "name": name,
            "rows": int(outcome.sizes[class_index]),
            "recall": outcome.recall(class_index),
            "precision": outcome.precision(class_index),
        }
        for class_index, name in enumerate(outcome.classes)
    ]

    def lines() -> Iterator[str]:
        yield from (summary(outcome), method(outcome), "")
        answers = [*outcome.classes, _("no class")][
            : len(outcome.classes) + bool(outcome.confusion[:, -1].any())
        ]
        rates = [
            [outcome.recall(class_index), outcome.precision(class_index)]
            for class_index in range(len(outcome.classes))
        ]
        yield from aligned_lines(
            [
                [_("true class \\ answer"), *answers, _("recall"), _("precision")],
                *(
                    [
                        name,
                        *map(str, counts[: len(answers)]),
                        *("–" if r is None else percent(r, r in (0, 1)) for r in own),
                    ]
                    for name, counts, own in zip(outcome.classes, outcome.confusion, rates, strict=True)
                ),
            ]
        )
        yield ""
        yield _("Log loss: {loss} (lower is better).").format(loss=f"{outcome.log_loss:.3f}")
        if model.settings.tuning:
            table = tuning_table(model)
            yield from ("", tuned_method(model), *aligned_lines([table.header, *table.rows]), "")
        yield from notice_lines(each for each in notices if not each.is_a(too_few_rows))

    return Output(
        lambda: {
            "accuracy": outcome.accuracy,
            "interval": outcome.interval,
            "baseline": outcome.baseline,
            "log_loss": outcome.log_loss,
            "folds": outcome.folds,
            "summary": summary(outcome),
            "classes": classes,
            "confusion": outcome.confusion.tolist(),
            "columns": [asdict(importance) for importance in found.columns],
            "tuned": model.settings.tuning is not None,
            "notices": notices_json(notices),
        },
        lines,
    )
