"""The history pane: the items that have been recorded, newest first."""

import operator

import numpy as np

from nbdesk.document.edits.accepting import append_entry
from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import Record, recorded_columns, recorded_text
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.session.asking import ask_class
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import OneLine, button, row, stack, tool
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.gui.widgets.pane import Pane
from nbdesk.language import _, ngettext
from nbdesk.language.numbers import percent
from nbdesk.language.phrases import run_on
from nbdesk.notices.editing import already_added, entry_columns_gone, nothing_selected
from nbdesk.reports.exports import TABLE_FORMATS
from nbdesk.reports.lists import history_table, record_note
from nbdesk.table import Attribute

_VERDICT = 2


class HistoryPane(Pane):
    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(_("History"))
        self._session = session
        self._saver = saver
        self._shown: tuple[object, ...] = (None,)
        self._attributes: list[Attribute] = []
        self.view = Listing(_("History"), "historyTable")
        self._summary = OneLine(role="muted")
        self._add = button(
            _("Add to table…"),
            self.add_to_table,
            tip=_("Train on the selected entry, with a class that you confirm"),
        )
        buttons = (
            self._add,
            button(_("Export…"), self.export),
            tool("delete", _("Delete the selected entries"), self.delete),
        )
        self.setLayout(
            stack(
                row(self.title, self._summary, *buttons, self.more, grow=self._summary),
                self.view,
                grow=self.view,
                margin=8,
                gap=4,
            )
        )
        self.view.picked.connect(lambda entry: session.set_item(session.state.history[entry].item))
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        state = self._session.state
        history = state.history
        self._add.setVisible(state.settings.has_training_rows)
        attributes = list(state.table.attributes)
        shown = history, state.row_ids, state.settings.class_renames
        if attributes == self._attributes and all(map(operator.is_, shown, self._shown)):
            return
        self._shown = shown
        self._attributes = attributes
        columns = recorded_columns(history, state.table.attributes)
        inputs = [column.name for column in columns]
        trained = state.has_rows(record.row_id for record in history)

        def cell(entry: int, position: int) -> ListedCell:
            record = history[entry]
            if position == _VERDICT:
                name = state.settings.class_name(record.chosen) if record.chosen else "–"
                return name, self._class_index(record)
            share = "" if record.posterior is None else percent(record.posterior, record.is_certain)
            note = record_note(record)
            if trained[entry]:
                note = run_on([note, _("Added to the table.")])
            texts = (recorded_text(record, column) for column in columns)
            return [record.time, record.reference, "", share, *texts, note][position], None

        self.view.fill(
            [_("Time"), _("Reference"), _("Verdict"), _("Probability"), *inputs, _("Notices")],
            np.arange(len(history))[::-1],
            cell,
        )
        count = ngettext("{count} entry, not trained on", "{count} entries, not trained on", len(history))
        self._summary.setText(count.format(count=f"{len(history):,}"))
        self.offered.emit(bool(history))

    def _class_index(self, record: Record) -> int | None:
        """Of the entry's verdict among the model's classes, if it is still one of them."""
        model = self._session.model
        return model.settings.find_class(record.chosen, model.classes) if model and record.chosen else None

    def add_to_table(self) -> None:
        session = self._session
        entries = self.view.selected_rows().tolist()
        if not entries:
            session.announced.emit(nothing_selected())
        for entry in entries:
            record = session.state.history[entry]
            if session.state.has_rows([record.row_id])[0]:
                session.announced.emit(already_added())
            elif not any(column in session.state.table for column in record.item.cells):
                session.announced.emit(entry_columns_gone())
            elif (name := self._ask_class(record)) is None:
                return
            else:
                session.train_on(_("Add to table"), append_entry(entry, name), record.item)

    def _ask_class(self, record: Record) -> str | None:
        texts = [cell.text[:30] for cell in record.item.cells.values()]
        return ask_class(
            self, self._session, record.item, ", ".join([record.reference or record.time, *texts[:6]])
        )

    def delete(self) -> None:
        if gone := set(self.view.selected_rows().tolist()):
            kept = tuple(
                record for entry, record in enumerate(self._session.state.history) if entry not in gone
            )
            self._session.do(_("Delete entries"), Replace(history=kept))

    def export(self) -> None:
        state = self._session.state
        title = _("Export the history")
        self._saver.export(title, TABLE_FORMATS, _("history"), lambda _progress: history_table(state))
