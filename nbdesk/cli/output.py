"""What a command prints: JSON for scripts, aligned text for people."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbdesk.document.batch.results import Results
from nbdesk.language import _
from nbdesk.language.phrases import printed_width
from nbdesk.model.decision import Status
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.working import Working
from nbdesk.notices import Notice
from nbdesk.notices.files import cannot_write, file_replaced
from nbdesk.sheets.files import refusing_os_errors
from nbdesk.wording import working as words
from nbdesk.wording.deciding import expected_text, sum_text
from nbdesk.wording.points import points_heading, total_text

_WIDEST = 40
_MOST_TERMS = 6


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
    } | ({"expected_costs": working.expected_costs} if working.costs else {})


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
    } | ({"expected_costs": predictions.expected_costs(row)} if predictions.costs else {})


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
    if working.expected_costs:
        yield _("Expected costs")
        yield from aligned_lines(
            [
                [name, sum_text(working, name, _MOST_TERMS), f"≈ {expected_text(working, name)}"]
                for name in working.expected_costs
            ]
        )
        yield ""
    yield f"{words.verdict_with_share(working)}  {words.reason_text(working)}"
