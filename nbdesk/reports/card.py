"""A scorecard on paper, to classify with a pencil."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.language.phrases import joined, quoted, run_on
from nbdesk.model.factors.factor import Points
from nbdesk.model.factors.line import Line
from nbdesk.model.factors.table_row import value_label
from nbdesk.model.kinds import Kind
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.reports.parts.blocks import Block, Grid, Heading, Labelled, Math, Paragraph, Pieces, Strong
from nbdesk.reports.parts.model_tables import excerpt
from nbdesk.reports.parts.typesetting import CLASSES_ABREAST, class_grids, cost_grids
from nbdesk.table.cells import cell_text
from nbdesk.wording.points import SlopeRow, points_heading, points_text, strongest_first
from nbdesk.wording.working import card_label, line_label

_BARE_POINTS_ABREAST = 8
_TOTALS = (0, 2, 5, 10, 15, 20, 25, 30, 40, 50, 70)


def card(model: Model) -> Iterator[Block]:
    tables = strongest_first(model)
    yield Paragraph([run_on(_instructions(model, tables))])
    if model.for_class is None:
        yield from card_by_class(model, with_counts=False)
        yield Heading(_("From totals to probabilities"))
        yield Paragraph(
            [_("A class's numerator is 2^(total ÷ 10). Its probability is that, divided by the sum of all.")]
        )
        yield from _by_costs(model)
        return
    yield _values_grid(model, tables, model.for_class)
    yield from _slopes_grid(model, tables, model.for_class)
    yield from _probabilities(model, model.for_class)


def _instructions(model: Model, tables: Sequence[Likelihood]) -> Iterator[str]:
    if any(excerpt(table, table.line_slots)[1] for table in tables):
        yield _("This is an excerpt, and cannot be used to classify: what is not listed has points too.")
    yield _("Start from the prior, and add the points of each field.")
    yield points_heading(model.classes, model.for_class)
    yield _("A field that is unanswered, or whose value the table never had, scores 0.")
    if any(table.method.blank_is_value for table in tables):
        text = _("{blank} is for a field that is known to be empty, or a box that is not ticked.")
        yield text.format(blank=value_label(None))
    if any(model.settings.kind_of(table.attribute.id) is Kind.CHOICES for table in tables):
        yield _("Where several can be chosen, add “has” or “lacks” for every one.")
    if any(SlopeRow.of(model, table) for table in tables):
        yield _("Some numbers have a slope, to add to the points of their range.")
    if any(table.cuts for table in tables):
        yield _("A range (a, b] is above a, up to and including b.")
    if any(len(table.columns) == 2 for table in tables):
        yield _("A pair of fields scores on top of each one's own points.")
    if curves := [table.name for table in tables if table.is_defined and not len(table.line_slots)]:
        text = _("This card is incomplete: it has no points for {columns} until the model is tuned again.")
        yield text.format(columns=joined(map(quoted, curves)))
    for table in tables:
        if remark := excerpt(table, table.line_slots)[1]:
            yield f"{quoted(table.name)}: {remark}"


def _lines(model: Model, table: Likelihood) -> list[Line]:
    return [model.card_line(table, slot) for slot in excerpt(table, table.line_slots)[0]]


def _values_grid(model: Model, tables: Sequence[Likelihood], for_class: int) -> Grid:
    """The card for two classes, with a row per field. The last column is to write in."""

    def values(table: Likelihood) -> Pieces:
        lines = _lines(model, table)
        return [Labelled(card_label(line), _for_and_against(model, line, for_class)) for line in lines]

    prior = Labelled(_("always"), _for_and_against(model, model.card_line(None), for_class))
    fields = [(_("Prior"), [prior]), *((table.name, values(table)) for table in tables)]
    rows: list[list[Pieces]] = [[[Strong(name)], pieces, [""]] for name, pieces in fields if pieces]
    return Grid([_("Field"), _("Values and their points"), _("Yours")], rows, widest_column=1)


def _for_and_against(model: Model, line: Line, for_class: int) -> str:
    for class_index, name in enumerate(model.classes):
        if line.log(class_index) == -math.inf:
            return _("rules out {name}").format(name=quoted(name))
    return points_text(line.log(for_class))


def _slopes_grid(model: Model, tables: Sequence[Likelihood], for_class: int) -> Iterator[Block]:
    rows: list[list[Pieces]] = []
    for table in tables:
        if slope := SlopeRow.of(model, table):
            ends = [[Math(cell_text(end))] for end in (slope.least, slope.greatest)]
            rows.append([[Strong(table.name)], [_slope_formula(slope, for_class)], *ends, [""]])
    if rows:
        yield Paragraph(
            [_("These numbers also score by a slope. For a number x beyond either end, take that end.")]
        )
        yield Grid([_("Field"), _("Points"), _("Lowest x"), _("Highest x"), _("Yours")], rows)


def _slope_formula(slope: SlopeRow, class_index: int) -> Math:
    distance = "x"
    if slope.origin:
        distance = f"(x {'−' if slope.origin > 0 else '+'} {cell_text(abs(slope.origin))})"
    per_step = "" if slope.step == 1 else f" ÷ {cell_text(slope.step)}"
    return Math(f"{slope.text(class_index)} × {distance}{per_step}")


def _probabilities(model: Model, for_class: int) -> Iterator[Block]:
    name = quoted(model.classes[for_class])
    other = quoted(model.classes[1 - for_class])
    turning_point = 0.0
    threshold = model.rule_as_threshold(for_class)
    if threshold:
        log_odds = math.log(threshold.least / (1 - threshold.least))
        turning_point = log_odds if threshold.class_index == for_class else -log_odds

    def shares(sign: int) -> list[Pieces]:
        return [[Math(percent(1 / (1 + 2 ** (-sign * total / 10))).removesuffix(" %"))] for total in _TOTALS]

    yield Heading(_("From the total to the probability of {name}, in percent").format(name=name))
    yield Grid([_("Total"), *map(str, _TOTALS)], [[[_("plus")], *shares(1)], [[_("minus")], *shares(-1)]])
    if model.costs and not threshold:
        yield from _by_costs(model)
        return
    verdict = _("With a total above {total} the class is {name}, and below it {other}.")
    rule = verdict.format(total=points_text(turning_point), name=name, other=other)
    yield Paragraph([_("Your total:") + " ________  ", Strong(rule)])


def _by_costs(model: Model) -> Iterator[Block]:
    if model.costs:
        yield Heading(_("From probabilities to the decision"))
        text = _("For each decision, add up its costs times the classes' probabilities. Choose the least.")
        yield Paragraph([text])
        yield from cost_grids(model.costs)


def card_by_class(model: Model, with_counts: bool) -> Iterator[Block]:
    """A row for each value, and a column for each class."""

    def cell(line: Line, class_index: int) -> Pieces:
        factor = line.factors[class_index]
        pieces = [Math(points_text(factor.log))]
        if with_counts and isinstance(factor, Points) and factor.counts:
            pieces.append(Math(f"  ({factor.counts.count}/{factor.counts.total})"))
        return pieces

    def slope_cell(slope: SlopeRow, class_index: int) -> Pieces:
        return [Math(slope.text(class_index))]

    abreast = CLASSES_ABREAST if with_counts else _BARE_POINTS_ABREAST
    prior = model.card_line(None)
    yield from class_grids("", model.classes, [(line_label(prior), partial(cell, prior))], abreast)
    for table in strongest_first(model):
        rows = [(card_label(line), partial(cell, line)) for line in _lines(model, table)]
        if not rows:
            continue
        yield Heading(table.name, 3)
        if slope := SlopeRow.of(model, table):
            rows.append((slope.label, partial(slope_cell, slope)))
        yield from class_grids("", model.classes, rows, abreast)
        if slope:
            yield Paragraph([f"{slope.label}: {slope.remark}"])
