"""Adding the form's item to the training rows, always under a class that the user picks."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from nbdesk.document.edits.cells import append_item
from nbdesk.gui.session.asking import ask_class
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, OneLine, button, clear, row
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
                OneLine(_("Add to table as")),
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
        names = []
        if snapshot and settings.class_column is not None:
            names = snapshot.choices.get(settings.class_column, [])[:_BUTTONS]
        if names != self._names:
            self._names = names
            clear(self._buttons)
            for name in names:
                text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, px(80))
                self._buttons.addWidget(button(text, partial(self._add_and_clear, name), tip=name))

    def _has_item(self) -> bool:
        has_item = bool(self._session.filled_item().cells)
        if not has_item:
            self._session.announced.emit(blank_item())
        return has_item

    def ask(self, propose: bool = True) -> None:
        working = self._session.working
        proposed = working.chosen if working and propose else None
        if self._has_item() and (name := ask_class(self, self._session, proposed)):
            (self._add if self.isHidden() else self._add_and_clear)(name)

    def _add(self, name: str) -> bool:
        session = self._session
        target = session.state.class_column
        if not self._has_item() or target is None:
            return False
        item = session.filled_item()
        if not session.train_on(_("Add to table"), append_item(session.state, item, name), item):
            return False
        session.location_wanted.emit(len(session.state.table) - 1, target.name)
        return True

    def _add_and_clear(self, name: str) -> None:
        if self._add(name):
            self.labelled.emit()
