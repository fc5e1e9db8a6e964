"""Adding the form's item to the training rows, always under a class that the user picks."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nbdesk.document.edits.cells import append_item
from nbdesk.gui.session.asking import ask_class
from nbdesk.gui.session.classes import FEW, leading_classes, standing
from nbdesk.gui.session.session import Labelling, Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, button, clear, label, row
from nbdesk.gui.widgets.theme import px
from nbdesk.gui.widgets.wrapping import text_width
from nbdesk.language import _
from nbdesk.notices.editing import blank_item

_GAP = 6
_BESIDE_NAME = 24


class Labeller(QWidget):
    """Beside a text, a button for each leading class: paste, label, next."""

    labelled = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._names: list[str] = []
        self._buttons = row(gap=_GAP)
        self._caption = label(_("Add to table as"))
        self._other = button(_("Another class…"), self.ask, "link")
        self.setLayout(row(self._caption, self._buttons, self._other, STRETCH, gap=_GAP))
        session.worked.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), super().minimumSizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        # Qt resizes a widget in the middle of showing it, and one that hid itself then would stay in sight.
        self._offer_classes()

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        settings = snapshot.state.settings if snapshot else self._session.settings
        self.setVisible(settings.has_text and settings.has_training_rows)
        self._offer_classes()

    def _offer_classes(self) -> None:
        if self.isHidden():
            return
        snapshot = self._session.snapshot
        names = []
        if working := standing(self._session):
            names = [working.classes[class_index] for class_index in leading_classes(working)]
        elif snapshot and (class_column := snapshot.state.settings.class_column) is not None:
            names = snapshot.choices.get(class_column, [])
        fitting = self._that_fit(names, self._caption.sizeHint().width())
        # The likeliest class matters more than the caption.
        is_crowded = bool(names) and not fitting
        self._caption.setHidden(is_crowded)
        names = self._that_fit(names, 0) if is_crowded else fitting
        if names != self._names:
            self._names = names
            clear(self._buttons)
            for name in names:
                self._buttons.addWidget(
                    button(name, partial(self._add_and_clear, name), tip=self._caption.text() + f" {name}")
                )

    def _that_fit(self, names: list[str], taken: int) -> list[str]:
        room = self.width() - taken - self._other.sizeHint().width() - px(_GAP)
        widths = accumulate(text_width(name, theme.font()) + px(_BESIDE_NAME + _GAP) for name in names[:FEW])
        return [name for name, width in zip(names, widths, strict=False) if width <= room]

    def _has_item(self) -> bool:
        has_item = bool(self._session.filled_item().cells)
        if not has_item:
            self._session.announced.emit(blank_item())
        return has_item

    def ask(self) -> None:
        item = self._session.document.item
        if self._has_item() and (name := ask_class(self, self._session, _("Add to table"), item)):
            add = self._add if self.isHidden() else self._add_and_clear
            add(name)

    def _add(self, name: str) -> bool:
        session = self._session
        target = session.state.class_column
        if not self._has_item() or target is None:
            return False
        session.labelling.emit(labelling := Labelling(name))
        if labelling.is_taken:
            return False
        item = session.filled_item()
        if not session.train_on(_("Add to table"), append_item(session.state, item, name), item):
            return False
        session.row_added.emit(len(session.state.table) - 1, target.name)
        return True

    def _add_and_clear(self, name: str) -> None:
        if self._add(name):
            self.labelled.emit()
