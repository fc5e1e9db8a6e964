"""Asks which class each of some rare ones really is, as where 1级 was typed for 一级."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from nbdesk.document import State
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Change, Steps
from nbdesk.document.edits.cells import rename_value
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import Choice, label
from nbdesk.gui.widgets.dialogs import FormDialog, listed_choices
from nbdesk.language import _

_MOST = 50


def merge_classes(session: Session, rare: Sequence[str]) -> None:
    if not (model := session.trained_model()):
        return
    others = [name for name in model.classes if name not in rare] or list(model.classes)
    boxes = {name: Choice(name, 20) for name in rare[:_MOST] if name in model.classes}
    for box in boxes.values():
        box.addItems([_("(a class of its own)"), *others])
    area = listed_choices(list(boxes.items()))

    def read() -> dict[str, str]:
        return {name: box.currentText() for name, box in boxes.items() if box.currentIndex()}

    def merged(old: str, new: str, state: State) -> Edit:
        return rename_value(state, model.class_column.name, old, new)

    parent = session.parent()
    assert isinstance(parent, QWidget)
    title = _("Merge classes")
    prompt = label(_("If one of these is another spelling of a class, choose that class."), wrap=True)
    if merges := FormDialog(parent, title, read, prompt, area, grow=area).answer():
        session.do(title, Steps(*(Change(partial(merged, old, new)) for old, new in merges.items())))
