"""The worked solution for one item, as a student would hand it in."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.language.phrases import quoted
from nbdesk.model.decision import CostRule, Status
from nbdesk.model.factors.factor import Density
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.factors.table_row import evidence_label, value_label
from nbdesk.model.kinds import Kind
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.reports.blocks import Block, Grid, Heading, Math, Over, Paragraph, Piece, Pieces, Raised, Strong
from nbdesk.reports.typesetting import (
    ABOUT,
    EQUALS,
    PLUS,
    TIMES,
    between,
    class_grids,
    cost_grids,
    decimal_tail,
    factor_piece,
    figure,
    spelled_out,
)
from nbdesk.table import ColumnId, Item
from nbdesk.wording import deciding
from nbdesk.wording import working as words
from nbdesk.wording.method import method_sentences
from nbdesk.wording.points import parts_text, points_heading, total_text

_LONGEST_PRODUCT = 40
_BAYES: Pieces = [Math("P(c | x)"), EQUALS, Over("P(c) × P(x | c)", "P(x)")]
_INDEPENDENCE = Math(
    "P(x | c) = P(x₁ | c) × P(x₂ | c) × … × P(xₙ | c)",
    r"P(x \mid c) = P(x_1 \mid c) \times P(x_2 \mid c) \times \dots \times P(x_n \mid c)",
)
_RISK = Math("R(d | x) = Σ λ(d, c) × P(c | x)", r"R(d \mid x) = \sum_c \lambda(d, c) \times P(c \mid x)")
_NORMAL = Math(
    "f(x; μ, σ) = exp(−(x − μ)² / 2σ²) / (σ√(2π))",
    r"f(x; \mu, \sigma) = \frac{1}{\sigma\sqrt{2\pi}} e^{-(x-\mu)^2 / 2\sigma^2}",
)


def solution(model: Model, item: Item, working: Working) -> Iterator[Block]:
    yield Heading(_("Question"))
    yield Paragraph(
        [_("Given this item x, what is its {column}?").format(column=quoted(model.class_column.name))]
    )
    yield Grid([_("Column"), _("Value")], [_question(model, item, column) for column in item.cells])

    yield from _in_points(model, working) if working.is_in_points else _in_fractions(model, working)

    yield Heading(_("Sum of the numerators") if working.is_in_points else _("Total probability"))
    terms = between(PLUS, (figure(words.short_numerator(working, name)) for name in working.classes))
    start = "Σ" if working.is_in_points else "P(x)"
    yield Paragraph([start, EQUALS, *terms, *_amount(working, None)], is_formula=True)
    if working.posteriors:
        yield Heading(_("Posterior probabilities"))
        yield from (Paragraph(_posterior(working, name), is_formula=True) for name in working.classes)

    if working.costs and working.posteriors:
        yield from _expected_costs(working, working.costs)

    yield Heading(_("Verdict"))
    yield Paragraph(_verdict(working))
    yield from (Paragraph([_("Note: {text}").format(text=str(notice))]) for notice in working.notices)


def _in_points(model: Model, working: Working) -> Iterator[Block]:
    def points(line: Line, class_index: int) -> Pieces:
        parts = parts_text(line, class_index)
        return [words.factor_or_points(working, line, class_index), *([f"  ({parts})"] if parts else [])]

    def total(class_index: int) -> Pieces:
        return [Strong(total_text(working, working.classes[class_index]))]

    yield Heading(_("Method"))
    yield from (Paragraph([sentence]) for sentence in method_sentences(model))

    yield Heading(_("Points"))
    yield Paragraph([points_heading(working.classes, working.for_class)])
    rows: list[tuple[str, Callable[[int], Pieces]]] = [
        (words.line_label(line), partial(points, line)) for line in working.lines
    ]
    yield from class_grids("", working.classes, [*rows, (_("total points"), total)])

    yield Heading(_("Numerators"))
    for name, log in working.log_numerators.items():
        steps: list[Piece] = []
        if log > -math.inf:
            steps = [EQUALS, Raised(Math("2"), f"{POINTS_PER_LOG * log / 10:.2f}")]
        yield Paragraph([name, *steps, *_amount(working, name)], is_formula=True)


def _in_fractions(model: Model, working: Working) -> Iterator[Block]:
    yield Heading(_("Method"))
    yield Paragraph([_("Bayes' theorem gives the probability of each class c:")])
    yield Paragraph(_BAYES, is_formula=True)
    yield Paragraph(
        [_("Naive Bayes assumes that, within a class, the item's values are independent of each other:")]
    )
    yield Paragraph([_INDEPENDENCE], is_formula=True)
    if any(isinstance(line.factors[0], Density) for line in working.lines):
        yield Paragraph(
            [
                _(
                    "For a number, the factor is its probability density: the height of the class's normal "
                    "curve, with mean μ and standard deviation σ:"
                )
            ]
        )
        yield Paragraph([_NORMAL], is_formula=True)
    yield from (Paragraph([sentence]) for sentence in method_sentences(model))

    yield Heading(_("Prior probabilities"))
    for name, factor in zip(working.classes, working.lines[0].factors, strict=True):
        yield Paragraph([f"P({name})", EQUALS, *spelled_out(factor)], is_formula=True)
    if len(working.lines) > 1:
        yield Heading(_("Conditional probabilities"))
        rows = [(_event(line), partial(_conditional, line)) for line in working.lines[1:]]
        yield from class_grids(_("class c"), working.classes, rows)

    yield Heading(_("Joint probabilities: the numerators"))
    if len(working.lines) > _LONGEST_PRODUCT:
        yield Paragraph([_("Each is the class's prior times all the factors in its column above.")])
    for class_index, name in enumerate(working.classes):
        product = between(
            TIMES, (factor_piece(line.factors[class_index], line.power) for line in working.lines)
        )
        steps = [EQUALS, *product] if 1 < len(working.lines) <= _LONGEST_PRODUCT else []
        yield Paragraph([f"P({name}) × P(x | {name})", *steps, *_amount(working, name)], is_formula=True)


def _expected_costs(working: Working, costs: CostRule) -> Iterator[Block]:
    yield Heading(_("Expected costs"))
    yield Paragraph(
        [_("The decision d of least expected cost R is chosen. λ is what it costs in each class:")]
    )
    yield Paragraph([_RISK], is_formula=True)
    yield from cost_grids(costs)
    for name in costs.names:
        products = deciding.sum_text(working, name, _LONGEST_PRODUCT)
        expected = deciding.expected_text(working, name)
        yield Paragraph([f"R({name} | x)", ABOUT, Math(products), ABOUT, Math(expected)], is_formula=True)


def _question(model: Model, item: Item, column: ColumnId) -> list[Pieces]:
    attribute = model.attributes[column]
    text = item.text(attribute)
    is_evidence = model.settings.kind_of(column) is Kind.EVIDENCE
    return [[attribute.name], [evidence_label(text) if is_evidence else value_label(text or None)]]


def _event(line: Line) -> str:
    label = words.line_label(line)
    event = label if line.subject is Subject.ADJUSTMENT else f"P({label} | c)"
    return (
        event
        if line.power == 1
        else _("{event}, to the power {power}").format(event=event, power=f"{line.power:g}")
    )


def _conditional(line: Line, class_index: int) -> Pieces:
    if isinstance(factor := line.factors[class_index], Density):
        curve = f"f({plain(factor.x, 8)}; {plain(factor.mean, 5)}, {plain(factor.deviation, 5)})"
        return [Math(curve), ABOUT, factor_piece(factor)]
    return spelled_out(factor)


def _amount(working: Working, name: str | None) -> list[Piece]:
    """A numerator or, for None, their total: " = 4/45 ≈ 0.08889"."""
    exact, log = working.amount(name)
    first = figure(words.short_numerator(working, name))
    if exact is None:
        return [ABOUT, first]
    return [EQUALS, first, *([] if isinstance(first, Math) else decimal_tail(exact, log))]


def _posterior(working: Working, name: str) -> Pieces:
    part, whole = (figure(words.short_numerator(working, each)) for each in (name, None))
    exact = working.exact_posterior(name)
    percent = words.posterior_text(working, name)
    steps: list[Piece] = [] if exact is None else [EQUALS, figure(str(exact))]
    is_exact = exact is not None and (1000 * exact).denominator == 1
    sign = EQUALS if is_exact else ABOUT
    if percent[0] in "<>":
        sign = Math(" ")
    return [f"P({name} | x)", EQUALS, part, Math(" ÷ "), whole, *steps, sign, Math(percent)]


def _verdict(working: Working) -> Pieces:
    if working.status is not Status.CHOSEN or working.chosen is None:
        return [Strong(words.verdict_text(working))]
    if working.chosen_class is None:
        return [Strong(working.chosen), _(", {reason}.").format(reason=words.reason_text(working))]
    reason = _("({percent}), {reason}.").format(
        percent=words.posterior_text(working, working.chosen), reason=words.reason_text(working)
    )
    return [Strong(working.chosen), f" {reason}"]
