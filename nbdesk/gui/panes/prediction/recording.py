"""Sixty items a day: Enter records the item, and readies the form for the next."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QWidget

from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import Record
from nbdesk.gui.panes.prediction.form import Form
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button, literal, row
from nbdesk.language import _
from nbdesk.notices.editing import blank_item
from nbdesk.table import ColumnId, Item
from nbdesk.wording.working import verdict_with_share


class Recorder(QWidget):
    def __init__(self, session: Session, form: Form) -> None:
        super().__init__()
        self._session = session
        self._form = form
        self.reference = QLineEdit(placeholderText=_("Reference (optional)"))
        self.reference.setAccessibleName(_("Reference"))
        self.reference.returnPressed.connect(self.record)
        self._pins = QMenu(self)
        self._pins.aboutToShow.connect(self._list_fields)
        pin = button(_("Pin"), role="menu", tip=_("A pinned field keeps its value for the next item"))
        pin.setMenu(self._pins)
        record = button(
            _("Record"),
            self.record,
            tip=_("Keep this verdict in the history, and start the next item (Enter)"),
        )
        self.setLayout(row(self.reference, pin, record, grow=self.reference))
        form.successor = self.reference
        form.entered.connect(self.record)
        session.reset.connect(self.reference.clear)

    def _list_fields(self) -> None:
        self._pins.clear()
        for column in self._form.fields:
            action = self._pins.addAction(literal(column.name), partial(self._toggle, column.id))
            action.setCheckable(True)
            action.setChecked(column.id in self._session.document.pinned)

    def pin_current(self) -> None:
        focus = QApplication.focusWidget()
        for column, field in self._form.fields.items():
            if focus and field.isAncestorOf(focus):
                self._toggle(column.id)

    def _toggle(self, column: ColumnId) -> None:
        self._session.document.pinned ^= {column}
        self._session.item_replaced.emit()

    def record(self) -> None:
        session = self._session
        if not (model := session.trained_model()):
            return
        session.explaining.finish()
        item = session.filled_item()
        working = session.working
        misfits = working.misfits if working else ()
        if not (item.cells and working) or misfits:
            session.announced.emit(misfits[0] if misfits else blank_item())
            return
        record = Record.of(model, item, working, self.reference.text().strip())
        session.do(_("Record"), Replace(history=(*session.state.history, record)))
        verdict = verdict_with_share(working)
        session.announced.emit(
            _("Recorded entry {number}: {verdict}").format(number=len(session.state.history), verdict=verdict)
        )
        self.start_next()

    def start_next(self) -> None:
        pinned = self._session.document.pinned
        self.reference.clear()
        self._session.set_item(Item(self._session.document.item.only(pinned, blanks=pinned).cells))
        self._form.focus_first(pinned)
