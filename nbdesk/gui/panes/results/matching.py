"""Asks which column of a sheet stands for each of the model's."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QFormLayout, QWidget

from nbdesk.document.results import Results
from nbdesk.gui.widgets.basics import Choice, OneLine, framed, label, scrolled
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.notices import Refusal
from nbdesk.notices.editing import blank_value
from nbdesk.table import ColumnId

_MOST = 200


def ask_matches(parent: QWidget, results: Results) -> dict[ColumnId, str | None] | None:
    form = QFormLayout()
    boxes = {}
    content = framed(form)
    theirs = QStringListModel([_("(not in the sheet)"), *results.rows.names], content)
    for name in sorted(results.model.by_column, key=results.matches.__contains__)[:_MOST]:
        boxes[name] = box = Choice(name, 20)
        box.setModel(theirs)
        box.setCurrentIndex(results.rows.positions.get(results.matches.get(name, ""), -1) + 1)
        form.addRow(OneLine(name), box)
    area = scrolled(content)
    area.setMinimumHeight(min(len(boxes), 10) * px(34) + px(12))

    def read() -> dict[ColumnId, str | None]:
        if not any(box.currentIndex() for box in boxes.values()):
            raise Refusal(blank_value())
        ids = {each.name: each.id for each in results.model.inputs}
        return {ids[name]: box.currentText() if box.currentIndex() else None for name, box in boxes.items()}

    prompt = label(
        _("For each column of the model, choose the column of the sheet that holds it."), wrap=True
    )
    return FormDialog(parent, _("Match columns"), read, prompt, area, grow=area).answer()
