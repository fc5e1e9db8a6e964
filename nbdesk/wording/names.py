"""Column names that share a long beginning, as the parts of one question in a survey do."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nbdesk.language.phrases import printed_width

_SEPARATOR = r"(?:[\s:：_/|—–,，、;；\[【(（]|-(?!\d))"
_PUNCTUATION = re.compile(rf"(?<=[?？.。!！])(?!\d)|(?=\s*[-:：_/|—–\[【(（])(?={_SEPARATOR})|$")
_BETWEEN_WORDS = re.compile(r"(?=\s)|(?<=[\u4e00-\u9fff])")
_LEADING = re.compile(rf"^{_SEPARATOR}+")
_TRAILING = re.compile(rf"{_SEPARATOR}+$")
_BRACKETS = {"[": "]", "【": "】", "(": ")", "（": "）"}
_LEAST_BEFORE_PUNCTUATION = 20
_LEAST_BEFORE_WORD = 28
"""In the width of Latin letters. A shorter beginning costs less to repeat than a heading does."""
_LONGEST_SEARCHED = 400


class SplitName(NamedTuple):
    beginning: str
    """Empty for a name that stands alone."""
    ending: str
    """Empty for a name that is the beginning of others."""


@lru_cache(8)
def split_names(names: tuple[str, ...]) -> dict[str, SplitName]:
    """Each name goes under the beginning that saves the most reading."""
    candidates = {name: set(_beginnings(name)) for name in names}
    sharers = Counter(beginning for own in candidates.values() for beginning in own)

    def letters_saved(beginning: str) -> tuple[int, int]:
        return (sharers[beginning] - 1) * len(beginning), len(beginning)

    best = {name: max(own, key=letters_saved, default="") for name, own in candidates.items()}
    members = Counter(best.values())
    return {
        name: SplitName(beginning, _ending(name, beginning))
        if beginning and members[beginning] > 1
        else SplitName("", name)
        for name, beginning in best.items()
    }


def _beginnings(name: str) -> Iterator[str]:
    if printed_width(name) < _LEAST_BEFORE_PUNCTUATION:
        return
    for boundary, least in ((_PUNCTUATION, _LEAST_BEFORE_PUNCTUATION), (_BETWEEN_WORDS, _LEAST_BEFORE_WORD)):
        for match in boundary.finditer(name):
            if match.start() > _LONGEST_SEARCHED:
                break
            beginning = _TRAILING.sub("", name[: match.start()])
            if printed_width(beginning) >= least:
                yield beginning


def _ending(name: str, beginning: str) -> str:
    rest = name[len(beginning) :]
    ending = _LEADING.sub("", rest)
    opening = rest.removesuffix(ending).strip()[-1:]
    if closing := _BRACKETS.get(opening):
        return ending.removesuffix(closing) if ending.endswith(closing) else opening + ending
    return ending
