"""The history pane: the items that have been recorded, newest first."""

from dataclasses import replace

import numpy as np

from nbdesk.document.edits.basic import Replace, Steps
from nbdesk.document.edits.cells import append_item
from nbdesk.gui.files.saver import SHEETS, Saver
from nbdesk.gui.session.asking import ask_class
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import OneLine, Pane, button, row, stack, tool
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.language import _, ngettext
from nbdesk.language.numbers import percent
from nbdesk.notices.editing import already_added, nothing_selected
from nbdesk.reports.lists import history_table, record_note
from nbdesk.sheets.writing import write_table


class HistoryPane(Pane):
    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(_("History"))
        self._session, self._saver = session, saver
        self._shown: tuple[object, ...] = ()
        self.view, self._summary = Listing(_("History"), "historyTable"), OneLine(role="muted")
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
                row(self.title, self._summary, *buttons, grow=self._summary),
                self.view,
                grow=self.view,
                margin=8,
                gap=4,
            )
        )
        self.view.picked.connect(lambda entry: session.set_item(dict(session.state.history[entry].inputs)))
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        state = self._session.state
        history = state.history
        self._add.setVisible(not state.settings.is_given)
        if len(self._shown) and self._shown[0] is history and self._shown[1] is state.row_ids:
            return
        self._shown = history, state.row_ids
        inputs = list(dict.fromkeys(name for record in history for name in record.inputs))
        trained = state.has_rows(record.row_id for record in history)

        def cell(entry: int, position: int) -> ListedCell:
            record, model = history[entry], self._session.model
            if position == 2:
                place = (
                    model.classes.index(record.chosen) if model and record.chosen in model.classes else None
                )
                return record.chosen or "–", place
            share = "" if record.posterior is None else percent(record.posterior, record.is_certain)
            note = " ".join([record_note(record), _("Added to the table.") * bool(trained[entry])]).strip()
            return [
                record.time,
                record.reference,
                "",
                share,
                *(record.inputs.get(name, "") for name in inputs),
                note,
            ][position], None

        self.view.fill(
            [_("Time"), _("Reference"), _("Verdict"), _("Probability"), *inputs, _("Notices")],
            np.arange(len(history))[::-1],
            cell,
        )
        count = ngettext("{count} entry, not trained on", "{count} entries, not trained on", len(history))
        self._summary.setText(count.format(count=f"{len(history):,}"))
        self.offered.emit(bool(history))

    def add_to_table(self) -> None:
        session, entries = self._session, self.view.selected_rows().tolist()
        if not entries:
            session.announced.emit(nothing_selected())
        for entry in entries:
            record = session.state.history[entry]
            if session.state.has_rows([record.row_id])[0]:
                session.announced.emit(already_added())
                continue
            about = ", ".join(
                [record.reference or record.time, *(text[:30] for text in list(record.inputs.values())[:6])]
            )
            if (name := ask_class(self, session, record.chosen, about)) is None:
                return
            history = list(session.state.history)
            history[entry] = replace(record, row_id=int(session.state.new_ids(1)[0]))
            session.do(
                _("Add to table"),
                Steps(append_item(session.state, record.inputs, name), Replace(history=tuple(history))),
            )

    def delete(self) -> None:
        if gone := set(self.view.selected_rows().tolist()):
            kept = tuple(
                record for entry, record in enumerate(self._session.state.history) if entry not in gone
            )
            self._session.do(_("Delete entries"), Replace(history=kept))

    def export(self) -> None:
        history, path = (
            self._session.state.history,
            self._saver.ask_path(_("Export the history"), SHEETS, _("history")),
        )
        if path and self._saver.may_replace(path):
            self._saver.write(path, lambda progress: write_table(history_table(history), path, progress))
