"""Asks for an item's true class. Nothing joins the training rows on the model's word alone."""

from PySide6.QtWidgets import QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import ask_value
from nbdesk.language import _
from nbdesk.language.phrases import quoted
from nbdesk.notices.training import no_class_column


def ask_class(parent: QWidget, session: Session, proposed: str | None, about: str = "") -> str | None:
    session.training.finish()
    target = session.state.class_column
    if target is None or session.snapshot is None:
        session.announced.emit(no_class_column())
        return None
    prompt = _("What is this item's true {column}? Choose a class, or type a new one.").format(
        column=quoted(target.name)
    )
    return ask_value(
        parent,
        _("Add to table"),
        f"{about}\n{prompt}".strip(),
        session.snapshot.choices.get(target.id, []),
        proposed or "",
    )
