"""Adding the form's item to the training rows, always under a class that the user picks."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from nbdesk.document.edits.cells import append_item
from nbdesk.gui.session.asking import ask_class
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, button, clear, label, row
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.notices.editing import blank_item

_BUTTONS = 3


class Labeller(QWidget):
    """Beside a text, a button for each class: paste, label, next."""

    labelled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._names: list[str] = []
        self._buttons = row()
        self.setLayout(
            row(
                label(_("Add to table as")),
                self._buttons,
                button(_("New class…"), partial(self.ask, False), "link"),
                STRETCH,
            )
        )
        session.trained.connect(self._refresh)

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        settings = snapshot.state.settings if snapshot else self._session.settings
        self.setVisible(settings.has_text)
        names = snapshot.choices.get(settings.class_column or "", [])[:_BUTTONS] if snapshot else []
        if names != self._names:
            self._names = names
            clear(self._buttons)
            for name in names:
                text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, px(80))
                self._buttons.addWidget(button(text, partial(self._add_and_clear, name), tip=name))

    def _item(self) -> dict[str, str]:
        item = self._session.filled_item()
        if not item:
            self._session.announced.emit(blank_item())
        return item

    def ask(self, propose: bool = True) -> None:
        working = self._session.working
        if self._item() and (
            name := ask_class(self, self._session, working.chosen if working and propose else None)
        ):
            (self._add if self.isHidden() else self._add_and_clear)(name)

    def _add(self, name: str) -> bool:
        session, item = self._session, self._item()
        target = session.settings.class_column
        if not (
            item
            and target
            and session.do(
                _("Add to table"),
                append_item(session.state, item, name),
            )
        ):
            return False
        session.location_wanted.emit(len(session.state.table) - 1, target)
        return True

    def _add_and_clear(self, name: str) -> None:
        if self._add(name):
            self.labelled.emit()
