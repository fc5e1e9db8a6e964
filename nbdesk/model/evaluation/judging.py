"""What a model is judged on: folds of its own rows, a share of them that is held out, or other rows."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nbdesk.model.statistics.labels import Labels
from nbdesk.notices import Notice, Refusal
from nbdesk.notices.options import bad_folds, bad_holdout, bad_seed, holdout_leaves_nothing
from nbdesk.table import Rows, Table
from nbdesk.table.numbers import parse_number

MOST_FOLDS = 10_000
LARGEST_SEED = 2**32 - 1


@dataclass(frozen=True)
class Judging:
    """How the training rows are split. It bears on the check alone, and never on the model."""

    folds: int | None = None
    """None for ten, or one per row of a small table."""
    holdout: Decimal | None = None
    """The percentage that is held out once, in place of folds."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class OtherRows:
    """Rows of a test file, each with its true class."""

    name: str
    inputs: Table
    """Under the model's names."""
    rows: Rows
    """Where the file has them."""
    classes: tuple[str, ...]
    """The model's, and then any that it has never seen."""
    truth: Rows
    cases: Rows | None
    notices: tuple[Notice, ...]


class Fold(NamedTuple):
    rows: Rows
    cases: Rows | None = None
    """How many of each row's cases, in a frequency table."""

    def take(self, positions: Rows | slice) -> "Fold":
        return Fold(self.rows[positions], None if self.cases is None else self.cases[positions])


def parse_folds(text: str, rows: int) -> int:
    most = min(rows, MOST_FOLDS)
    if (folds := _whole_number(text)) is None or not 2 <= folds <= most:
        raise Refusal(bad_folds(value=text, limit=most))
    return folds


def parse_holdout(text: str) -> Decimal:
    """Under 1 is refused, since 0.4 would mean 40 % to one person and 0.4 % to another."""
    number = parse_number(text.strip(), "," if "," in text else ".")
    if number is None or number.unit not in ("", "%") or not 1 <= number.value <= 99:
        raise Refusal(bad_holdout(value=text))
    return Decimal(number.digits)


def parse_seed(text: str) -> int:
    if (seed := _whole_number(text)) is None or not 0 <= seed <= LARGEST_SEED:
        raise Refusal(bad_seed(value=text, limit=LARGEST_SEED))
    return seed


def _whole_number(text: str) -> int | None:
    number = parse_number(text.strip())
    return int(number.value) if number and not number.unit and number.value.is_integer() else None


def folds_of(labels: Labels, count: int, seed: int = 0) -> list[Fold]:
    """Each class's cases are dealt to the folds in turn."""
    rows = _shuffled_within_classes(labels, seed)
    turns = range(min(count, labels.trained))
    if labels.cases is None:
        return [Fold(np.sort(rows[turn::count])) for turn in turns]

    dealt_so_far = np.append(0, np.cumsum(labels.cases[rows]))
    folds = []
    for turn in turns:
        own_so_far = (dealt_so_far + count - 1 - turn) // count
        cases = np.diff(own_so_far)
        folds.append(Fold(rows[cases > 0], cases[cases > 0]))
    return folds


def holdout_of(labels: Labels, percent: Decimal, seed: int = 0) -> Fold:
    """That share of each class's cases, to within one."""
    share = Fraction(percent) / 100
    if not 0 < int(share * labels.trained + Fraction(1, 2)) < labels.trained:
        raise Refusal(holdout_leaves_nothing(share=float(share), count=labels.trained))
    rows = _shuffled_within_classes(labels, seed)
    own_cases = np.ones(len(rows), np.intp) if labels.cases is None else labels.cases[rows]
    held_so_far = np.floor(np.append(0, np.cumsum(own_cases)) * float(percent) / 100 + 0.5)
    cases = np.diff(held_so_far).astype(np.intp)
    if labels.cases is None:
        return Fold(np.sort(rows[cases > 0]))
    return Fold(rows[cases > 0], cases[cases > 0])


def _shuffled_within_classes(labels: Labels, seed: int) -> Rows:
    rows = np.flatnonzero(labels.is_trained)
    np.random.default_rng(seed).shuffle(rows)
    return rows[np.argsort(labels.of_row[rows], kind="stable")]
