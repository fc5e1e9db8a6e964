"""The worked solution for one item, as a student would hand it in."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from nbdesk.language import _
from nbdesk.language.numbers import from_log, plain
from nbdesk.model.decision import CostRule, Status
from nbdesk.model.factors.factor import Density
from nbdesk.model.factors.line import Line, Subject
from nbdesk.model.factors.points import POINTS_PER_LOG
from nbdesk.model.model import Model
from nbdesk.model.working import Working
from nbdesk.reports.exercise.curves import curves
from nbdesk.reports.exercise.excerpt import Excerpt
from nbdesk.reports.exercise.question import asking
from nbdesk.reports.parts.blocks import Block, Heading, Math, Over, Paragraph, Piece, Pieces, Raised, Strong
from nbdesk.reports.parts.typesetting import (
    ABOUT,
    EQUALS,
    PLUS,
    TIMES,
    between,
    cost_grids,
    decimal_tail,
    factor_piece,
    figure,
    notes,
    spelled_out,
)
from nbdesk.table import Item
from nbdesk.wording import deciding
from nbdesk.wording import working as words
from nbdesk.wording.conclusion import conclusion
from nbdesk.wording.method import method_sentences
from nbdesk.wording.numerators import READABLE
from nbdesk.wording.points import parts_text, points_heading, total_text

_LONGEST_PRODUCT = 14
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
    excerpt = Excerpt(working)
    yield Heading(_("Question"))
    yield from asking(model, item)

    yield from _in_points(model, excerpt) if working.is_in_points else _in_fractions(model, excerpt)

    yield Heading(_("Sum of the numerators") if working.is_in_points else _("Total probability"))
    terms = [_numerator(excerpt, name) for name in excerpt.classes]
    if excerpt.other_classes:
        terms.append(Math("…"))
    start = "Σ" if working.is_in_points else "P(x)"
    yield Paragraph([start, EQUALS, *between(PLUS, terms), *_amount(excerpt, None)], is_formula=True)
    if working.posteriors:
        yield Heading(_("Posterior probabilities"))
        yield from (Paragraph(_posterior(excerpt, name), is_formula=True) for name in excerpt.classes)

    if working.costs and working.posteriors:
        yield from _expected_costs(working, working.costs)

    yield Heading(_("Verdict"))
    yield from notes([*working.notices, *model.notices])
    yield Paragraph(_verdict(working))
    yield Paragraph([Strong(conclusion(working, model.class_column.name))])


def _in_points(model: Model, excerpt: Excerpt) -> Iterator[Block]:
    working = excerpt.working

    def points(line: Line, class_index: int) -> Pieces:
        parts = parts_text(line, class_index)
        return [words.factor_or_points(working, line, class_index), *([f"  ({parts})"] if parts else [])]

    def total(class_index: int) -> Pieces:
        return [Strong(total_text(working, working.classes[class_index]))]

    yield Heading(_("Method"))
    yield from (Paragraph([sentence]) for sentence in method_sentences(model))

    yield Heading(_("Points"))
    yield Paragraph([points_heading(working.classes, working.for_class)])
    yield from excerpt.remarks()
    lines = [
        (words.line_label(working.lines[0]), working.lines[0]),
        *excerpt.labelled_lines(words.line_label),
    ]
    rows: list[tuple[str, Callable[[int], Pieces]]] = [
        (label, partial(points, line)) for label, line in lines
    ]
    yield from excerpt.grids("", [*rows, (_("total points"), total)])

    yield Heading(_("Numerators"))
    for name in excerpt.classes:
        log = working.log_numerators[name]
        steps: list[Piece] = []
        if log > -math.inf:
            steps = [EQUALS, Raised(Math("2"), f"{POINTS_PER_LOG * log / 10:.2f}")]
        yield Paragraph([name, *steps, *_amount(excerpt, name)], is_formula=True)


def _method(model: Model, working: Working) -> Iterator[Block]:
    yield Heading(_("Method"))
    yield Paragraph([_("Bayes' theorem gives the probability of each class c:")])
    yield Paragraph(_BAYES, is_formula=True)
    yield Paragraph(
        [_("Naive Bayes assumes that, within a class, the item's values are independent of each other:")]
    )
    yield Paragraph([_INDEPENDENCE], is_formula=True)
    if any(isinstance(line.factors[0], Density) for line in working.lines):
        text = _(
            "For a number, the factor is its probability density: the height of the class's normal "
            "curve, with mean μ and standard deviation σ:"
        )
        yield Paragraph([text])
        yield Paragraph([_NORMAL], is_formula=True)
    yield from (Paragraph([sentence]) for sentence in method_sentences(model))


def _in_fractions(model: Model, excerpt: Excerpt) -> Iterator[Block]:
    working = excerpt.working
    yield from _method(model, working)
    yield from excerpt.remarks()

    yield Heading(_("Prior probabilities"))
    for name, class_index in excerpt.classes.items():
        prior = working.lines[0].factors[class_index]
        yield Paragraph([f"P({name})", EQUALS, *spelled_out(prior)], is_formula=True)
    yield from curves(model, excerpt)
    if excerpt.lines:
        yield Heading(_("Conditional probabilities"))
        rows = [(label, partial(_conditional, line)) for label, line in excerpt.labelled_lines(_event)]
        yield from excerpt.grids(_("class c"), rows)

    yield Heading(_("Joint probabilities: the numerators"))
    if len(working.lines) > _LONGEST_PRODUCT:
        yield Paragraph([_("Each is the class's prior times all the factors in its column above.")])
    for name, class_index in excerpt.classes.items():
        product = between(
            TIMES, (factor_piece(line.factors[class_index], line.power) for line in working.lines)
        )
        steps = [EQUALS, *product] if 1 < len(working.lines) <= _LONGEST_PRODUCT else []
        yield Paragraph([f"P({name}) × P(x | {name})", *steps, *_amount(excerpt, name)], is_formula=True)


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


def _event(line: Line) -> str:
    label = words.line_label(line)
    event = label if line.subject is Subject.ADJUSTMENT else f"P({label} | c)"
    if line.power == 1:
        return event
    return _("{event}, to the power {power}").format(event=event, power=f"{line.power:g}")


def _conditional(line: Line, class_index: int) -> Pieces:
    if isinstance(factor := line.factors[class_index], Density):
        curve = f"f({plain(factor.x, 8)};", f" {plain(factor.mean, 5)},", f" {plain(factor.deviation, 5)})"
        return [*map(Math, curve), ABOUT, factor_piece(factor)]
    return spelled_out(factor)


def _numerator(excerpt: Excerpt, name: str | None) -> Piece:
    """A numerator as a piece. A decimal keeps four digits of its own, since the reader calculates with it."""
    written = excerpt.written[name]
    _exact, log = excerpt.working.amount(name)
    return figure(written.text if written.is_exact else from_log(log))


def _amount(excerpt: Excerpt, name: str | None) -> list[Piece]:
    """A numerator or, for None, their total: " = 4/45 ≈ 0.08889"."""
    first = _numerator(excerpt, name)
    if not excerpt.written[name].is_exact:
        return [ABOUT, first]
    return [EQUALS, first, *([] if isinstance(first, Math) else decimal_tail(*excerpt.working.amount(name)))]


def _posterior(excerpt: Excerpt, name: str) -> Pieces:
    working = excerpt.working
    part, whole = (_numerator(excerpt, each) for each in (name, None))
    exact = working.exact_posterior(name)
    if exact is not None and exact.denominator >= READABLE:
        exact = None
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
