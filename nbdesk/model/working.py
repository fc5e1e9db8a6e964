"""The working for one item: its factors, and the arithmetic from them to the verdict.

    numerator(c) = P(c) × ∏ P(xⱼ | c)        posterior(c) = numerator(c) / Σ numerators

Everything that shows a verdict, in a window, a report or on the command line, draws from this.
"""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from nbdesk.model.likelihoods.factors import Factor, Given
from nbdesk.notices import Notice, Severity
from nbdesk.notices.verdicts import (
    all_zero,
    prior_only,
    threshold_missed,
    threshold_reached,
    tie,
    zero_absent,
    zero_count,
    zero_evidence,
    zero_prior,
)

SHORT = 10**12
"""A fraction is shown while both of its parts are below this."""
NEAR = 1e-9
"""Log numerators this close, relative to their size, may be in the wrong order."""
_SAME = 1e-13


class Status(StrEnum):
    CHOSEN = "chosen"
    TIE = "tie"
    ALL_ZERO = "all_zero"


class Subject(StrEnum):
    """What a line's `value` is."""

    VALUE = "value"
    WORD = "word"
    ABSENT_WORDS = "absent_words"
    """How many known words the text does not have."""
    EVIDENCE = "evidence"
    """Whether a piece of evidence with a given probability was observed."""
    ADJUSTMENT = "adjustment"


@dataclass(frozen=True)
class Line:
    """One factor for every class. The prior is the line without a column."""

    factors: tuple[Factor, ...]
    column: str | None = None
    value: str | None = None
    """What the item has in that column; None if it is blank."""
    slot: int | None = None
    """Which of the column's counts this is, so that the rows behind it can be found."""
    power: float = 1
    """The exponent of each factor: how often a word occurs, times any weight from tuning."""
    subject: Subject = Subject.VALUE

    def log(self, place: int) -> float:
        return self.factors[place].log * self.power if self.power else 0.0

    def exact(self, place: int) -> Fraction | None:
        exact = self.factors[place].exact
        return exact ** int(self.power) if exact is not None and self.power % 1 == 0 else None

    def leaning(self) -> tuple[int, float]:
        """The class with the largest factor, and the log of its ratio to the next largest."""
        (best, place), (second, _) = heapq.nlargest(2, ((self.log(p), p) for p in range(len(self.factors))))
        return place, best - second if best > second else 0.0


@dataclass(frozen=True)
class Bar:
    """A threshold among two classes: the one at `place` wins if its posterior is at least `least`."""

    place: int
    least: Fraction

    @property
    def handicap(self) -> Line:
        """With these factors, the larger numerator is the threshold's choice."""
        return Line(tuple(Given(1 - self.least if place == self.place else self.least) for place in (0, 1)))


@dataclass(frozen=True)
class Working:
    """How one item was classified. The dictionaries have an entry per class, in the model's order."""

    classes: tuple[str, ...]
    lines: tuple[Line, ...]
    numerators: dict[str, Fraction | None]
    """Exact and reduced; None where a density is among the factors or the fraction is long."""
    log_numerators: dict[str, float]
    total: Fraction | None
    log_total: float
    posteriors: dict[str, float] | None
    """None when every numerator is zero."""
    status: Status
    leaders: tuple[str, ...]
    """The chosen class, or the classes that tie."""
    notices: tuple[Notice, ...]
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each text of the item as it was cut, unknown words included."""
    by_threshold: bool = False

    @property
    def chosen(self) -> str | None:
        return self.leaders[0] if self.status is Status.CHOSEN else None

    @property
    def misfits(self) -> tuple[Notice, ...]:
        """The notices about values of the item that cannot be what the user meant."""
        return tuple(each for each in self.notices if each.severity is Severity.ERROR)

    def ranked(self) -> list[str]:
        """The classes, likeliest first."""
        return sorted(self.classes, key=lambda name: (name not in self.leaders, -self.log_numerators[name]))

    def log_ratios(self) -> list[tuple[Line, float]]:
        """How far each line pushes toward the leading class and away from the next, as a log ratio."""
        first, second = (self.classes.index(name) for name in self.ranked()[:2])
        logs = ((line, line.log(first), line.log(second)) for line in self.lines)
        return [(line, 0.0 if toward == away else toward - away) for line, toward, away in logs]

    def exact_posterior(self, name: str) -> Fraction | None:
        numerator = self.numerators[name]
        share = numerator / self.total if numerator is not None and self.total else None
        return share if share is not None and _is_short(share) else None

    def is_certain(self, name: str) -> bool:
        """Whether the posterior is exactly 0 or 1, which a rounded float cannot tell."""
        possible = [other for other, log in self.log_numerators.items() if log > -math.inf]
        return name not in possible or possible == [name]


def work_out(
    classes: Sequence[str], lines: Sequence[Line], notices: Sequence[Notice] = (), bar: Bar | None = None
) -> Working:
    logs = [math.fsum(line.log(place) for line in lines) for place in range(len(classes))]
    numerators = [_short_numerator(lines, place, log) for place, log in enumerate(logs)]
    top = max(logs)
    leaders = _leaders(lines, logs) if top > -math.inf else []
    by_threshold = False
    if bar and leaders:
        weighed = [*lines, bar.handicap]
        passing = _leaders(weighed, [log + bar.handicap.log(place) for place, log in enumerate(logs)])
        decided = [bar.place] if bar.place in passing else passing
        leaders, by_threshold = decided, decided != leaders
    status = Status.ALL_ZERO if not leaders else Status.TIE if len(leaders) > 1 else Status.CHOSEN
    known = [numerator for numerator in numerators if numerator is not None]
    total = sum(known, Fraction(0)) if len(known) == len(classes) else None
    log_total, posteriors = -math.inf, None
    if leaders:
        shares = [math.exp(log - top) for log in logs]
        log_total = top + math.log(whole := math.fsum(shares))
        posteriors = [float(part / total) for part in known] if total else [s / whole for s in shares]
    zeros = [
        (line, [name for place, name in enumerate(classes) if line.log(place) == -math.inf])
        for line in (lines if min(logs) == -math.inf else ())
    ]
    remarks = [*notices, *(_zero(line, names) for line, names in zeros if names)]
    if status is Status.ALL_ZERO:
        remarks.append(all_zero())
    if status is Status.TIE:
        remarks.append(tie(classes=[classes[place] for place in leaders]))
    if bar and by_threshold:
        notice = threshold_reached if leaders == [bar.place] else threshold_missed
        remarks.append(notice(name=classes[bar.place], threshold=float(bar.least)))
    if all(line.column is None for line in lines):
        remarks.append(prior_only())
    return Working(
        classes=tuple(classes),
        lines=tuple(lines),
        numerators=dict(zip(classes, numerators, strict=True)),
        log_numerators=dict(zip(classes, logs, strict=True)),
        total=total if total is not None and _is_short(total) else None,
        log_total=log_total,
        posteriors=None if posteriors is None else dict(zip(classes, posteriors, strict=True)),
        status=status,
        leaders=tuple(classes[place] for place in leaders),
        notices=tuple(remarks),
        by_threshold=by_threshold,
    )


def _zero(line: Line, classes: list[str]) -> Notice:
    if line.column is None:
        return zero_prior(classes=classes)
    if line.subject is Subject.EVIDENCE:
        return zero_evidence(column=line.column, classes=classes)
    if line.subject is Subject.ABSENT_WORDS:
        return zero_absent(column=line.column, classes=classes)
    return zero_count(column=line.column, value=line.value, classes=classes)


def _is_short(fraction: Fraction) -> bool:
    return fraction.numerator < SHORT and fraction.denominator < SHORT


def _parts(lines: Sequence[Line], place: int) -> tuple[Fraction, float]:
    """The product of a class's exact factors, and the log of the product of its others."""
    top, bottom, logs = 1, 1, []
    for line in lines:
        if (exact := line.exact(place)) is None:
            logs.append(line.log(place))
        else:
            top, bottom = top * exact.numerator, bottom * exact.denominator
    return Fraction(top, bottom), math.fsum(logs)


def _short_numerator(lines: Sequence[Line], place: int, log: float) -> Fraction | None:
    if log == -math.inf:
        return Fraction(0)
    if log < -math.log(SHORT) - 1 or any(line.exact(place) is None for line in lines):
        return None
    exact, _ = _parts(lines, place)
    return exact if _is_short(exact) else None


def _leaders(lines: Sequence[Line], logs: list[float]) -> list[int]:
    """The classes with the largest numerator. Rounding decides nothing that fractions can."""
    top = max(logs)
    size = max(1.0, abs(top))
    near = [place for place, log in enumerate(logs) if top - log <= NEAR * size]
    if len(near) == 1:
        return near
    parts = {place: _parts(lines, place) for place in near}
    rests = [rest for _, rest in parts.values()]
    if max(rests) - min(rests) > _SAME * size:
        return [place for place in near if top - logs[place] <= _SAME * size]
    largest = max(exact for exact, _ in parts.values())
    return [place for place in near if parts[place][0] == largest]
