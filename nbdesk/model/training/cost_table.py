"""A table of costs as people type it: a row per decision, and a column per true class."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from nbdesk.model.costs import Costs
from nbdesk.model.decision import CostRule
from nbdesk.model.settings import Settings
from nbdesk.notices import Refusal
from nbdesk.notices.options import (
    bad_cost,
    bad_decision,
    bad_mistake_cost,
    costs_decide_nothing,
    costs_in_two_units,
    costs_lack_class,
    costs_of_no_class,
    decisions_out_of_range,
)
from nbdesk.table import Table, limits
from nbdesk.table.cells import tidy
from nbdesk.table.numbers import is_currency, parse_fraction, parse_number, respelled

_NOTHING = ("", "-", "–", "—")
"""What people leave where the decision is right."""


@dataclass(frozen=True)
class CostTable:
    classes: Sequence[str]
    decisions: Sequence[str]
    cells: Sequence[Sequence[str]]
    """Decisions × classes. Here 1,200 is twelve hundred."""

    @classmethod
    def of(cls, table: Table) -> "CostTable":
        """Its first column names the decisions."""
        if len(table) > limits.CLASSES + limits.OTHER_DECISIONS:
            raise Refusal(decisions_out_of_range(limit=limits.OTHER_DECISIONS))
        names, *columns = table.columns
        texts = [[respelled(text, each.decimal_mark, ".") for text in each.cells()] for each in columns]
        cells = [[own[row] for own in texts] for row in range(len(table))]
        return cls([each.name for each in columns], names.cells(), cells)


def parse_costs(typed: CostTable, settings: Settings, classes: Sequence[str]) -> Costs:
    """Raises `Refusal` unless every class has a column, and every cell a number."""
    class_called = {settings.reading.key(name): name for name in classes}
    columns = [class_called.get(settings.reading.key(tidy(name)), name) for name in typed.classes]
    decisions = [class_called.get(settings.reading.key(tidy(name)), tidy(name)) for name in typed.decisions]
    _check_columns(columns, classes)
    _check_decisions(decisions, classes)

    first_in_unit: dict[str, str] = {}

    def amount(decision: str, name: str, text: str) -> Fraction:
        if decision == name and text.strip() in _NOTHING:
            return Fraction(0)
        if (parsed := parse(text)) is None:
            raise Refusal(bad_cost(decision=decision, name=name, value=text.strip() or None))
        value, unit = parsed
        if value:
            first_in_unit.setdefault(unit, text)
        return value

    parse = cache(parse_amount)
    amounts = tuple(
        tuple(amount(decision, name, text) for name, text in zip(columns, row, strict=True))
        for decision, row in zip(decisions, typed.cells, strict=True)
    )
    if any(map(is_currency, first_in_unit)):
        # Beside $500, a bare 100 is dollars. Beside 5k, it could be a hundred or a hundred thousand.
        first_in_unit.pop("", None)
    if len(examples := list(first_in_unit.values())) > 1:
        raise Refusal(costs_in_two_units(value=examples[0], other=examples[1]))
    if all(row == amounts[0] for row in amounts):
        raise Refusal(costs_decide_nothing())
    return Costs(
        tuple(map(settings.class_id, columns)),
        tuple(settings.class_id(name) if name in classes else name for name in decisions),
        amounts,
    )


def two_class_costs(
    classes: Sequence[str], flagged: int, miss: str, false_alarm: str, earlier: CostRule | None
) -> CostTable:
    """The table in which a miss and a false alarm cost that much more than deciding rightly.

    Deciding rightly costs what it did in the `earlier` costs, or else nothing.
    """
    other = 1 - flagged
    when_right = [Fraction(0), Fraction(0)]
    if earlier and earlier.mistakes(flagged):
        when_right = [earlier.when_right(0), earlier.when_right(1)]
    cells = [list(map(str, when_right)), list(map(str, when_right))]
    for decision, truth, text in ((other, flagged, miss), (flagged, other, false_alarm)):
        parsed = parse_amount(text)
        if parsed is None or parsed[0] <= 0 or (parsed[1] and not is_currency(parsed[1])):
            raise Refusal(bad_mistake_cost(value=text))
        cells[decision][truth] = str(when_right[truth] + parsed[0]) if any(when_right) else text
    return CostTable(classes, classes, cells)


def parse_amount(text: str) -> tuple[Fraction, str] | None:
    """The number and its unit, of 20, ¥1,200, −3 or 1/2."""
    number = parse_number(text.strip())
    if number and number.unit != "%":
        return Fraction(number.digits), number.unit
    fraction = parse_fraction(text)
    return None if fraction is None else (fraction, "")


def _check_columns(columns: list[str], classes: Sequence[str]) -> None:
    if lacking := [name for name in classes if name not in columns]:
        raise Refusal(costs_lack_class(classes=lacking, found=columns))
    for position, name in enumerate(columns):
        if name not in classes or name in columns[:position]:
            raise Refusal(costs_of_no_class(name=name, classes=list(classes)))


def _check_decisions(decisions: list[str], classes: Sequence[str]) -> None:
    for position, name in enumerate(decisions):
        if not name or name in decisions[:position]:
            raise Refusal(bad_decision(name=name or None))
    if len(decisions) < 2 or len(set(decisions) - set(classes)) > limits.OTHER_DECISIONS:
        raise Refusal(decisions_out_of_range(limit=limits.OTHER_DECISIONS))
