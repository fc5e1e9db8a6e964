"""Turns a notice into a sentence."""

from typing import Any

from nbdesk.table import Notice
from nbdesk.wording.language import _, ngettext
from nbdesk.wording.messages import CAUSES, MESSAGES, SKIPPED
from nbdesk.wording.numbers import joined, percent, plain, quoted

_SHARES = ("share", "before", "after")
_AS_THEY_ARE = ("detail", "encoding", "version", "cell", "unit", "format", "known", "number", "line")


def message(notice: Notice) -> str:
    template = MESSAGES.get(notice.code, notice.code)
    if notice.code == "skipped_rows":
        counts = ((SKIPPED[sort], count) for sort, count in notice.args.items() if sort in SKIPPED)
        return _(str(template)).format(
            rows=joined(ngettext(*forms, n).format(count=f"{n:,}") for forms, n in counts)
        )
    if isinstance(template, tuple):
        listed = notice.args.get("classes", notice.args.get("columns", ()))
        text = ngettext(*template, notice.args.get("count", len(listed)))
    else:
        text = _(template)
    return text.format(**{name: _worded(name, value) for name, value in notice.args.items()})


def _worded(name: str, value: Any) -> str:
    if name == "cause":
        return _(CAUSES[value])
    if name in _SHARES:
        return percent(value, value in (0, 1))
    if name == "threshold":
        return f"{100 * value:g} %"
    if name.startswith("loss_"):
        return f"{value:.3f}"
    if name in _AS_THEY_ARE:
        return " ".join(str(value).split())
    if isinstance(value, list | tuple):
        return joined(map(quoted, value), 2 if len(value) > 6 else 6)
    if isinstance(value, int):
        return f"{value + (name == 'row'):,}"
    return plain(value, 7 if name != "deviation" else 3) if isinstance(value, float) else quoted(value)
