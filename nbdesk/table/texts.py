"""The distinct texts of a column, and whatever has been worked out from each of them."""

import threading
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, cast

from nbdesk.notices import Progress, no_progress


class Derived(Protocol):
    def extend(self, texts: list[str]) -> None:
        """Take in the texts that are new since the last call."""


D = TypeVar("D", bound=Derived)


@dataclass
class _Memo:
    value: Derived
    done: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Texts:
    """Numbered texts; 0 is the blank. Every version of an edited column shares one.

    Texts are only ever appended. So a code never changes its meaning, a background job can read
    while the user types, and each text is cleaned, parsed or segmented once.
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.all = list(dict.fromkeys(["", *texts]))
        self._codes: dict[str, int] = {}
        self._memos: dict[Hashable, _Memo] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Texts, (self.all,)

    def __len__(self) -> int:
        return len(self.all)

    def codes(self, texts: Iterable[str]) -> list[int]:
        """The code of each text, adding those that are new."""
        known = self._codes
        if not known:
            known.update((text, code) for code, text in enumerate(self.all))
        codes = []
        for text in texts:
            code = known.setdefault(text, len(known))
            if code == len(self.all):
                self.all.append(text)
            codes.append(code)
        return codes

    def derived(
        self, key: Hashable, make: Callable[[], D], step: int = 50_000, progress: Progress = no_progress
    ) -> D:
        """The value remembered under `key`, brought up to date with the texts added since."""
        memo = self._memos.get(key) or self._memos.setdefault(key, _Memo(make()))
        with memo.lock:
            while fresh := self.all[memo.done : memo.done + step]:
                progress(memo.done / len(self.all))
                memo.value.extend(fresh)
                memo.done += len(fresh)
        return cast(D, memo.value)
