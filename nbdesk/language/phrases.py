"""Names and lists inside a sentence."""

import unicodedata
from collections.abc import Iterable

from nbdesk.language.catalogue import _, ngettext

_LISTED = 5
_LONGEST_VALUE = 60


def shortened(text: str, most: int) -> str:
    """Without its middle, since long names tend to differ at one end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}"


def quoted(text: str | None) -> str:
    """A name or value inside a sentence; None is a blank cell."""
    if text is None:
        return _("(blank)")
    text = " ".join(text.split())
    return _("“{text}”").format(text=shortened(text, _LONGEST_VALUE))


def joined(parts: Iterable[str], most: int = _LISTED) -> str:
    parts = list(parts)
    if len(parts) > most + 1:
        parts[most:] = [_("{count} more").format(count=len(parts) - most)]
    if len(parts) < 2:
        return "".join(parts)
    return _("{first} and {last}").format(first=_(", ").join(parts[:-1]), last=parts[-1])


def joined_counts(phrases: Iterable[tuple[int, str]]) -> str:
    """Each phrase has a place for its `{count}`. Those whose count is 0 are left out."""
    return joined(phrase.format(count=f"{count:,}") for count, phrase in phrases if count)


def run_on(sentences: Iterable[str]) -> str:
    """One after the other. A Chinese full stop has its space built in."""
    spaced = (each if each.endswith(("。", "？")) else f"{each} " for each in sentences if each)
    return "".join(spaced).rstrip()


def printed_width(text: str) -> int:
    """In Latin letters. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def row_count(count: int) -> str:
    return ngettext("{count} row", "{count} rows", count).format(count=f"{count:,}")
