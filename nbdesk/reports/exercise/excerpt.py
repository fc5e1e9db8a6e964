"""How much of a working a solution shows. An exam question is shown whole, and a large table in short."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from nbdesk.language import _
from nbdesk.model.factors.line import Line, together
from nbdesk.model.working import Working
from nbdesk.reports.parts.blocks import Block, Grid, Paragraph, Pieces
from nbdesk.reports.parts.typesetting import CLASSES_ABREAST, class_grids
from nbdesk.wording.numerators import with_total

_MOST_CLASSES = 6
_MOST_LINES = 24
_TELLING_LINES = 15


class Excerpt:
    def __init__(self, working: Working) -> None:
        self.working = working
        leaders = working.classes
        if len(leaders) > _MOST_CLASSES:
            leaders = tuple(working.ranked()[:CLASSES_ABREAST])
        self.classes = {name: working.classes.index(name) for name in leaders}
        self.other_classes = [name for name in working.classes if name not in self.classes]
        self.written = with_total(working, leaders)

        self.lines = list(working.lines[1:])
        """Without the prior."""
        self.other_lines: list[Line] = []
        if len(self.lines) > _MOST_LINES:
            by_influence = sorted(working.log_ratios()[1:], key=lambda each: -abs(each[1]))
            self.lines = [line for line, _ratio in by_influence[:_TELLING_LINES]]
            self.other_lines = [line for line, _ratio in by_influence[_TELLING_LINES:]]

    def remarks(self) -> Iterator[Block]:
        if self.other_classes:
            text = _("Of the {count} classes, the {shown} likeliest are shown. The sums are of them all.")
            yield Paragraph([text.format(count=len(self.working.classes), shown=len(self.classes))])
        if self.other_lines:
            text = _("The {shown} most telling factors are listed, and the others are taken together.")
            yield Paragraph([text.format(shown=len(self.lines))])

    def labelled_lines(self, label: Callable[[Line], str]) -> list[tuple[str, Line]]:
        """The lines that are listed, and then one that stands for all the others."""
        lines = [(label(line), line) for line in self.lines]
        if self.other_lines:
            others = _("the other {count} factors").format(count=f"{len(self.other_lines):,}")
            lines.append((others, together(self.other_lines)))
        return lines

    def grids(self, corner: str, rows: Sequence[tuple[str, Callable[[int], Pieces]]]) -> Iterator[Grid]:
        """Tables of those rows, with a column for each class that is shown."""
        class_indices = list(self.classes.values())

        def at_place(cell: Callable[[int], Pieces], place: int) -> Pieces:
            return cell(class_indices[place])

        return class_grids(
            corner, list(self.classes), [(label, partial(at_place, cell)) for label, cell in rows]
        )
