"""Thresholds and costs in words and figures."""

from decimal import Context, Decimal
from fractions import Fraction

from nbdesk.language import _
from nbdesk.language.numbers import exact_decimal, from_log, plain
from nbdesk.model.decision import CostRule, Status
from nbdesk.model.working import Working

_DIGITS = 4


def threshold_number(least: Fraction) -> str:
    """In percent, with the digits that were typed, or else a few."""
    return (
        exact_decimal(100 * least)
        or f"{Context(_DIGITS).divide(Decimal(100 * least.numerator), least.denominator):f}"
    )


def threshold_text(least: Fraction) -> str:
    return f"{threshold_number(least)} %"


def cost_text(amount: Fraction) -> str:
    """A cost as it would be typed: 0.5, or 1/3."""
    return exact_decimal(amount) or str(amount)


def cheapest_first(working: Working) -> list[str]:
    expected = working.expected_costs or {}
    return sorted(expected, key=lambda name: (name not in working.leaders, expected[name]))


def expected_text(working: Working, decision: str, digits: int = _DIGITS) -> str:
    assert working.expected_costs
    return plain(working.expected_costs[decision], digits).replace("-", "−")


def terms(working: Working, costs: CostRule, decision: str) -> list[tuple[str, Fraction]]:
    """Each class with what the decision costs under it, in the model's order."""
    return list(zip(working.classes, costs.amounts[costs.names.index(decision)], strict=True))


def posterior_decimal(working: Working, name: str) -> str:
    return from_log(working.log_numerators[name] - working.log_total, _DIGITS)


def factor_of_cost(amount: Fraction) -> str:
    text = cost_text(amount).replace("-", "−")
    return f"({text})" if amount < 0 else text


def sum_text(working: Working, decision: str, most_terms: int) -> str:
    """0 × 0.9343 + 20 × 0.06569. Of more terms than that, only the largest are written."""
    assert working.costs and working.posteriors
    posteriors = working.posteriors
    listed = terms(working, working.costs, decision)
    is_cut = len(listed) > most_terms
    if is_cut:
        listed = sorted(listed, key=lambda term: -abs(term[1]) * posteriors[term[0]])[: most_terms - 1]
    products = [f"{factor_of_cost(amount)} × {posterior_decimal(working, name)}" for name, amount in listed]
    return " + ".join([*products, "…"] if is_cut else products)


def cost_reason(working: Working) -> str:
    first, second = cheapest_first(working)[:2]
    if working.status is Status.TIE:
        return _("the least expected costs are equal: {cost}").format(cost=expected_text(working, first))
    for digits in range(_DIGITS, 16):
        least, next_least = (expected_text(working, name, digits) for name in (first, second))
        if least != next_least:
            break
    return _("because its expected cost is least: {least} < {next}").format(least=least, next=next_least)
