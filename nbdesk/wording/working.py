"""A working in words and figures, the same in the window, on the command line and in reports."""

import math
from fractions import Fraction

from nbdesk.language.catalogue import _, ngettext
from nbdesk.language.numbers import exact_decimal, from_log, is_exactly, percent, plain
from nbdesk.language.phrases import joined, quoted, shortened
from nbdesk.model.decision import Status
from nbdesk.model.explaining.reasons import MOST_REASONS
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.table_row import relation, value_label
from nbdesk.model.working import Working
from nbdesk.wording.deciding import cost_reason
from nbdesk.wording.factors import factor_text, powered
from nbdesk.wording.numerators import bare_prior, is_typed_in_decimals, numerators_alike
from nbdesk.wording.points import line_points_text, total_text

_LONGEST_REASON = 70


def line_parts(line: Line) -> tuple[str, str]:
    """The column of a line, and what the item has there."""
    if line.column is None:
        return _("adjustment") if line.subject is Subject.ADJUSTMENT else _("prior"), ""
    if line.subject is Subject.CHOICE:
        return line.column, _("has {choice}").format(choice=line.value)
    if line.subject is Subject.ABSENT_CHOICE:
        return line.column, _("lacks {choice}").format(choice=line.value)
    if line.subject is Subject.ABSENT_WORDS:
        count = int(line.value or 0)
        return line.column, ngettext("{count} absent word", "{count} absent words", count).format(
            count=f"{count:,}"
        )
    if line.subject is Subject.WORD:
        return line.column, quoted(line.value)
    return line.column, relation(line.label or value_label(line.value))


def line_label(line: Line) -> str:
    return " ".join(line_parts(line)).strip()


def card_label(line: Line) -> str:
    """What a row of a scorecard is for, within its column."""
    return line_parts(line)[1].removeprefix("= ")


def line_text(line: Line, class_index: int) -> str:
    return powered(factor_text(line.factors[class_index]), line.power)


def factor_or_points(working: Working, line: Line, class_index: int) -> str:
    if working.is_in_points:
        return line_points_text(line, class_index, working.for_class)
    return line_text(line, class_index)


def short_numerator(working: Working, name: str | None, digits: int = 4) -> str:
    """A class's numerator or, for None, their total. Factors typed as decimals give a decimal."""
    exact, log = working.amount(name)
    if exact is None:
        return from_log(log, digits)
    decimal = exact_decimal(exact) if is_typed_in_decimals(working) else None
    return bare_prior(working, name) or decimal or str(exact)


def numerator_decimal(working: Working, name: str | None) -> str:
    """The decimal to show beside `short_numerator`, if that is a fraction."""
    return from_log(working.amount(name)[1]) if "/" in short_numerator(working, name) else ""


def numerator_text(working: Working, name: str | None) -> str:
    return " ≈ ".join(filter(None, [short_numerator(working, name), numerator_decimal(working, name)]))


def posterior_text(working: Working, name: str) -> str:
    return "–" if working.posteriors is None else percent(working.posteriors[name], working.is_certain(name))


def exact_posterior_text(working: Working, name: str) -> str:
    """14/17 ≈ 0.82"""
    exact = working.exact_posterior(name)
    if exact is None or exact.denominator == 1:
        return posterior_text(working, name)
    decimal = plain(float(exact), 2 if exact < Fraction(99, 100) else 6)
    return f"{exact} {'=' if is_exactly(decimal, exact) else '≈'} {decimal}"


def outcome_text(status: Status, chosen: str | None) -> str:
    return chosen or (_("Tie") if status is Status.TIE else _("No class is possible"))


def verdict_text(working: Working) -> str:
    if working.status is Status.ALL_ZERO:
        return outcome_text(working.status, None)
    return working.chosen or _("Tie: {classes}").format(classes=joined(working.leaders, 3))


def verdict_with_share(working: Working) -> str:
    return f"{verdict_text(working)}  {chosen_share(working)}".rstrip()


def chosen_share(working: Working) -> str:
    """A decision that is no class has no posterior."""
    return posterior_text(working, working.chosen_class) if working.chosen_class else ""


def comparison(working: Working) -> str:
    """4/45 > 1/160: the two largest numerators, with the digits that it takes to tell them apart."""
    names = working.ranked()[:2]
    is_level = working.status is not Status.CHOSEN
    if working.by_threshold:
        names.reverse()
        is_level = math.isclose(*(working.log_numerators[name] for name in names), rel_tol=1e-13)
    for digits in range(4, 16):
        first, second = (each.text for each in numerators_alike(working, names, digits))
        if is_level or first != second:
            break
    if first == second and not is_level:
        # Only the fractions, however long, tell them apart.
        first, second = (short_numerator(working, name, digits) for name in names)
    return f"{first} {'=' if is_level else '>'} {second}"


def _comparison_in_points(working: Working) -> str:
    if working.for_class is not None and min(working.log_numerators.values()) > -math.inf:
        name = working.classes[working.for_class]
        total = total_text(working, name)
        if working.status is Status.TIE:
            return _("the points add up to 0")
        if working.log_numerators[name] > 0:
            return _("the points add up to {total}, and above 0 means {name}").format(
                total=total, name=quoted(name)
            )
        other = quoted(working.classes[1 - working.for_class])
        return _("the points add up to {total}, and below 0 means {name}").format(total=total, name=other)
    first, second = sorted(working.classes, key=lambda name: -working.log_numerators[name])[:2]
    if working.log_numerators[second] == -math.inf:
        return comparison(working)
    sign = "=" if working.status is Status.TIE else ">"
    text = _("{first} points {sign} {second}")
    return text.format(first=total_text(working, first), sign=sign, second=total_text(working, second))


def reason_text(working: Working) -> str:
    if working.expected_costs:
        return cost_reason(working)
    compared = _comparison_in_points(working) if working.is_in_points else comparison(working)
    if working.by_threshold:
        return _("by the threshold, though {comparison}").format(comparison=compared)
    return _("because {comparison}").format(comparison=compared)


def weighed(name: str, weight: float) -> str:
    """A column or term with the weight that tuning gave it."""
    return name if weight == 1 else f"{name} ^{weight:g}"


def reasons_texts(working: Working) -> list[str]:
    """Why the chosen class beats the runner-up, in ever shorter versions: a view takes one that fits."""
    if working.status is not Status.CHOSEN:
        return []
    name = working.chosen_class or working.ranked()[0]
    runner_up = next(each for each in working.ranked() if each != name)
    own, other = map(working.classes.index, (name, runner_up))
    favouring = [line for line in working.lines if line.log(own) > line.log(other)]
    # The prior is named only where nothing about the item speaks for the class.
    favouring = [line for line in favouring if line.column] or favouring
    favouring.sort(key=lambda line: line.log(other) - line.log(own))
    labels = [shortened(line_label(line), _LONGEST_REASON) for line in favouring[:MOST_REASONS]]
    text = _("For {name}: {reasons}")
    counts = range(len(labels), 0, -1)
    return [text.format(name=quoted(name), reasons=" · ".join(labels[:count])) for count in counts]
