"""Works the item out by each convention, and looks for the book's numbers in the results.

The more is tried, the more numbers are found by chance. So a single factor, or an α or m other than 1,
is tried only for numbers with enough digits.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

import numpy as np

from nbdesk.model.book.amounts import Amount, Manner, Rounding, amounts_of, roundings_for
from nbdesk.model.book.printed import Printed
from nbdesk.model.factors.line import Line
from nbdesk.model.fitting.fit import fit
from nbdesk.model.model import Model
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.method import Divisor, TextModel
from nbdesk.model.training.ways import Way, way_of, with_way
from nbdesk.model.working import Working
from nbdesk.notices import Progress, Refusal, no_progress
from nbdesk.notices.options import needs_item
from nbdesk.table import Item, Table

TELLING_DIGITS = 3
_MOST_FOUND = 3
_MOST_ROUNDED = 2000
"""No book multiplies more factors than this by hand."""
_NAMED = [(way, Decimal(1)) for way in (Way.NONE, Way.LAPLACE, Way.LAPLACE_WITH_PRIOR)]
_GUESSED = [
    *((Way.M_ESTIMATE, Decimal(m)) for m in (1, 2, 3, 4, 5, 10)),
    *product((Way.LAPLACE, Way.LAPLACE_WITH_PRIOR), map(Decimal, ("0.5", "0.1", "2"))),
]


@dataclass(frozen=True)
class Sighting:
    """Where in a working a printed number is found or, failing that, comes nearest."""

    printed: Printed
    amount: Amount
    class_name: str
    line: Line | None
    """The line that it is in, if it is a single factor."""
    value: float
    rounding: Rounding | None = None
    is_cut: bool = False
    """Whether the book has dropped the last digits of the result, and not rounded it."""
    is_miss: bool = False

    @property
    def assumptions(self) -> int:
        """How many things must be assumed about the book's arithmetic for this to be its number."""
        assumed = self.is_cut + (self.amount is Amount.FACTOR)
        if rounding := self.rounding:
            assumed += 1 + (rounding.manner is Manner.CUT) + rounding.of_curves_too
        return assumed


@dataclass(frozen=True)
class Account:
    """A convention, and a sighting for each of the book's numbers."""

    settings: Settings
    sightings: list[Sighting]

    @property
    def misses(self) -> list[Sighting]:
        return [each for each in self.sightings if each.is_miss]

    @property
    def assumptions(self) -> int:
        return sum(each.assumptions for each in self.sightings)


@dataclass(frozen=True)
class Finding:
    printed: list[Printed]
    tried: int
    found: list[Account]
    """The conventions that give every number, those with the fewest assumptions first."""
    nearest: Account

    @property
    def may_be_chance(self) -> bool:
        return sum(each.digits for each in self.printed) < TELLING_DIGITS


def find_convention(
    table: Table, model: Model, item: Item, printed: list[Printed], progress: Progress = no_progress
) -> Finding:
    """Raises `Refusal` unless the item has something to work out."""
    plain = model.settings.plain()
    own = (way_of(plain), plain.smoothing)
    outcomes: set[tuple[float, ...]] = set()

    def accounts_by(ways: list[tuple[Way, Decimal]]) -> Iterator[Account]:
        conventions = list(_conventions(plain, ways))
        fitted = model
        for done, settings in enumerate(conventions):
            progress(done / len(conventions))
            fitted = fit(table, settings, fitted)
            working = fitted.working_of(item)
            working.refuse_misfits()
            # Conventions that make no difference to this item count as one.
            outcome = tuple(working.log_numerators.values())
            if len(working.lines) > 1 and outcome not in outcomes:
                outcomes.add(outcome)
                yield Account(settings, _sightings(working, printed))

    named = list(accounts_by([own, *_NAMED] if model.has_counts else [own]))
    if not named:
        raise Refusal(needs_item())
    found = _best(named)
    if not found and model.has_counts and sum(each.digits for each in printed) >= TELLING_DIGITS:
        found = _best(list(accounts_by(_GUESSED)))
    return Finding(printed, len(outcomes), found, min(named, key=_distance))


def _best(accounts: list[Account]) -> list[Account]:
    """The accounts that give every number, without those that assume far more than the best."""
    whole = sorted((each for each in accounts if not each.misses), key=lambda each: each.assumptions)
    return [each for each in whole if each.assumptions <= whole[0].assumptions + 1][:_MOST_FOUND]


def _conventions(now: Settings, ways: list[tuple[Way, Decimal]]) -> Iterator[Settings]:
    """Every combination to try, starting with the settings in force.

    The cutting of texts varies slowest, because changing it means segmenting again.
    """
    cuttings = [now.words.is_pre_cut, not now.words.is_pre_cut] if now.has_text else [now.words.is_pre_cut]
    text_models = dict.fromkeys([now.text_model, *(TextModel if now.has_text else ())])
    divisors = dict.fromkeys([now.divisor, *(Divisor if now.has_variances else ())])
    for is_pre_cut, text_model, divisor, (way, amount) in product(cuttings, text_models, divisors, ways):
        words = replace(now.words, is_pre_cut=is_pre_cut)
        yield with_way(replace(now, words=words, text_model=text_model, divisor=divisor), way, amount)


def _sightings(working: Working, printed: list[Printed]) -> list[Sighting]:
    is_by_hand = len(working.lines) * len(working.classes) <= _MOST_ROUNDED
    seen: dict[Printed, list[Sighting]] = {each: [] for each in printed}
    for rounding in (None, *(roundings_for(working) if is_by_hand else ())):
        for (amount, values), number in product(amounts_of(working, rounding).items(), printed):
            if amount is Amount.FACTOR and number.digits < TELLING_DIGITS:
                continue
            for is_cut, fits in ((False, number.is_rounding_of(values)), (True, number.is_start_of(values))):
                if fits.any():
                    place = int(fits.argmax())
                    sighting = _sighting(working, number, amount, place, float(values.flat[place]))
                    seen[number].append(replace(sighting, rounding=rounding, is_cut=is_cut))
    return [
        min(own, key=lambda each: each.assumptions) if own else _nearest(working, number)
        for number, own in seen.items()
    ]


def _sighting(working: Working, number: Printed, amount: Amount, place: int, value: float) -> Sighting:
    line_index, class_index = divmod(place, len(working.classes))
    line = working.lines[line_index] if amount is Amount.FACTOR else None
    return Sighting(number, amount, working.classes[class_index], line, value)


def _nearest(working: Working, number: Printed) -> Sighting:
    """The numerator or posterior that comes nearest to the number."""
    amounts = amounts_of(working, None)
    results = [each for each in (Amount.NUMERATOR, Amount.POSTERIOR) if each in amounts]
    amount = min(results, key=lambda each: number.distances(amounts[each]).min())
    place = int(number.distances(amounts[amount]).argmin())
    return replace(_sighting(working, number, amount, place, float(amounts[amount][place])), is_miss=True)


def _distance(account: Account) -> tuple[int, int, float]:
    """Orders accounts by how near they come to the book."""
    misses = account.misses
    return (
        len(misses),
        account.assumptions,
        sum(float(each.printed.distances(np.array(each.value))) for each in misses),
    )
