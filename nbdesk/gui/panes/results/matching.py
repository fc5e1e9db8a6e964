"""Asks which column of a sheet stands for each of the table's."""

from collections import Counter

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QWidget

from nbdesk.document.batch.binding import bound_by_name, has_an_input, proposed_by_values, with_headings
from nbdesk.document.sheet import Sheet
from nbdesk.gui.widgets.basics import Choice, label
from nbdesk.gui.widgets.dialogs import FormDialog, listed_choices
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import shortened
from nbdesk.model.model import Model
from nbdesk.notices import Refusal
from nbdesk.notices.editing import heading_used_twice, nothing_matched
from nbdesk.table import Attribute, Column, ColumnId

_MOST_COLUMNS = 200
_LONGEST_NAME = 40
_EXAMPLES = 3
_EXAMPLE_ROWS = 20
_LONGEST_EXAMPLE = 16


def ask_matches(parent: QWidget, model: Model, sheet: Sheet) -> dict[ColumnId, str | None] | None:
    rows = sheet.table
    binding = bound_by_name(model, rows, sheet.binding)
    headings = {**proposed_by_values(model, rows, binding), **binding.headings}
    theirs = QStringListModel([_("(not in the sheet)"), *map(_with_examples, rows.columns)])

    def order(column: Attribute) -> tuple[bool, bool]:
        """The inputs come first, and among them those that have no partner."""
        return column.name not in model.by_column, bool(binding.headings.get(column.id))

    boxes = {}
    for column in sorted(model.attributes, key=order)[:_MOST_COLUMNS]:
        box = Choice(column.name, 32)
        boxes[column] = box
        box.setModel(theirs)
        box.setCurrentIndex(rows.positions.get(headings.get(column.id) or "", -1) + 1)
    area = listed_choices([(_with_role(model, column), box) for column, box in boxes.items()])
    area.setMinimumWidth(px(520))
    theirs.setParent(area)

    def read() -> dict[ColumnId, str | None]:
        names = [None, *rows.names]
        chosen = {column.id: names[box.currentIndex()] for column, box in boxes.items()}
        if not has_an_input(model, with_headings(binding, {**headings, **chosen})):
            raise Refusal(nothing_matched())
        for heading, times in Counter(filter(None, chosen.values())).items():
            if times > 1:
                raise Refusal(heading_used_twice(heading=heading))
        return chosen

    prompt = label(
        _("For each column of the table, choose the column of the sheet that holds it."), wrap=True
    )
    return FormDialog(parent, _("Match columns"), read, prompt, area, grow=area).answer()


def _with_role(model: Model, column: Attribute) -> str:
    name = shortened(column.name, _LONGEST_NAME)
    if column.name in model.by_column:
        return name
    return f"★ {name}" if column.id == model.class_column.id else _("{name} (ignored)").format(name=name)


def _with_examples(column: Column) -> str:
    cells = column.take(slice(_EXAMPLE_ROWS)).cells()
    examples = [" ".join(text[:_LONGEST_EXAMPLE].split()) for text in cells if text]
    shown = _(", ").join(list(dict.fromkeys(examples))[:_EXAMPLES])
    return _("{name}: {value}").format(name=column.name, value=shown) if shown else column.name
