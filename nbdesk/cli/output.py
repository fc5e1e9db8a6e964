"""What a command prints: JSON for scripts, aligned text for people."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nbdesk.model.working import Working
from nbdesk.table import Notice
from nbdesk.wording import _
from nbdesk.wording import working as words
from nbdesk.wording.notices import message

_WIDEST = 40


@dataclass(frozen=True)
class Output:
    json: Callable[[], dict[str, Any]]
    lines: Callable[[], Iterable[str]]


def notices_json(notices: Iterable[Notice]) -> list[dict[str, str]]:
    return [{"code": notice.code, "message": message(notice)} for notice in notices]


def notice_lines(notices: Iterable[Notice]) -> list[str]:
    return [f"* {message(notice)}" for notice in notices]


def aligned_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [["".join(c if c.isprintable() else " " for c in text) for text in row] for row in rows]
    widths = [min(max(map(_width, column)), _WIDEST) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(
            text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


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
    }


def working_lines(working: Working) -> Iterator[str]:
    places = range(len(working.classes))
    yield from aligned_lines(
        [
            ["", *working.classes],
            *(
                [
                    f"{'×' if number else ' '} {words.line_label(line)}",
                    *(words.line_text(line, p) for p in places),
                ]
                for number, line in enumerate(working.lines)
            ),
            ["= " + _("numerator"), *(words.numerator_text(working, name) for name in working.classes)],
            ["  " + _("posterior"), *(words.posterior_text(working, name) for name in working.classes)],
        ]
    )
    yield f"{_('total probability')}: {words.numerator_text(working, None)}"
    yield ""
    yield f"{words.verdict_with_share(working)}  {words.reason_text(working)}"
