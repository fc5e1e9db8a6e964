"""A model's priors and probability tables as part of a report."""

from collections.abc import Callable, Iterator
from functools import partial

from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.joined import Pair
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.line import Line
from nbdesk.model.likelihoods.normal import Normal
from nbdesk.model.likelihoods.text.likelihood import Text
from nbdesk.model.model import Model
from nbdesk.reports.blocks import Block, Heading, Math, Paragraph, Pieces
from nbdesk.reports.typesetting import class_grids, spelled_out
from nbdesk.wording.working import line_label, slot_label, weighed

_MOST_VALUES, _MOST_WORDS = 200, 60


def model_tables(model: Model) -> Iterator[Block]:
    yield Heading(_("Probability tables"))
    yield from class_grids(
        "", model.classes, [(line_label(line), partial(_base, line)) for line in model.base]
    )
    for each in model.tables:
        yield Heading(each.name, 3)
        if (weight := model.weight_of(each)) != 1 and not isinstance(each, Text):
            yield Paragraph([_("Its factor is raised to the power {weight}.").format(weight=f"{weight:g}")])
        if isinstance(each, Pair):
            yield Paragraph(
                [_("Where an item's pair is not in this table, each column's own table is used instead.")]
            )
        if not each.is_defined:
            yield Paragraph([_("This column adds no factor.")])
            continue
        rows, count = _rows(each)
        if count > len(rows):
            shown = (
                _("The {shown} most telling of {count} words.")
                if isinstance(each, Text)
                else _("The first {shown} of {count} values.")
            )
            yield Paragraph([shown.format(shown=len(rows), count=f"{count:,}")])
        yield from class_grids("", model.classes, rows)


def _base(line: Line, place: int) -> Pieces:
    return spelled_out(line.factors[place])


def _rows(each: Likelihood) -> tuple[list[tuple[str, Callable[[int], Pieces]]], int]:
    if isinstance(each, Normal):
        return [
            (_("mean"), lambda place: [Math(plain(each.means[place], 6))]),
            (_("standard deviation"), lambda place: [Math(plain(each.deviations[place], 6))]),
            (_("rows"), lambda place: [Math(str(each.totals[place]))]),
        ], 3
    assert isinstance(each, Discrete | Text)

    def cell(slot: int, place: int) -> Pieces:
        return spelled_out(each.factor(slot, place))

    if isinstance(each, Text):
        return [
            (weighed(each.word(slot), each.weight_of(slot)), partial(cell, slot))
            for slot in each.telling[:_MOST_WORDS].tolist()
        ], each.size
    return [
        (slot_label(each, slot), partial(cell, slot)) for slot in each.slots[:_MOST_VALUES].tolist()
    ], len(each.slots)
