"""The choices that decide how one column is counted."""

from dataclasses import dataclass
from enum import StrEnum


class TextModel(StrEnum):
    PRESENT = "present"
    COUNTS = "counts"
    BERNOULLI = "bernoulli"


@dataclass(frozen=True)
class WordRules:
    phrases: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    least_count: int = 1
