"""The history pane: the items that have been recorded, newest first."""

import operator
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt

from nbdesk.document.batch.reviewing import add_entries, blanks_made_up, rule_on_history
from nbdesk.document.batch.verdicts import history_verdicts
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import row_ids_of
from nbdesk.document.rulings import Rulings
from nbdesk.document.sheet import NO_ROW
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.panes.history.columns import history_columns
from nbdesk.gui.reviewing.pane import ReviewPane
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button, label, row, stack, tool
from nbdesk.gui.widgets.listing import ListedCell, Listing
from nbdesk.language import _, ngettext
from nbdesk.notices.editing import entry_columns_gone, nothing_to_add
from nbdesk.reports.exports import HANDBACK_FORMATS
from nbdesk.reports.handback.history import history_handback
from nbdesk.reports.handback.summary import counts_by_day
from nbdesk.table import Item, Rows


def _newest_first(ids: Rows) -> RowView:
    return RowView(ids, ids[::-1])


class HistoryPane(ReviewPane):
    def __init__(self, session: Session, saver: Saver) -> None:
        super().__init__(session, _("History"), "historyTable")
        self._saver = saver
        self._shown: tuple[object, ...] = (None,)
        self._names: tuple[object, ...] = ()
        self.grid.plain_view = _newest_first
        self.days = Listing(_("By day"), "historyDays")
        self.by_day = button(_("By day"), tip=_("Count the entries of each class, day by day"))
        self.by_day.setCheckable(True)
        self.by_day.toggled.connect(self._show_days)
        self._delete = tool("delete", _("Delete the selected entries"), self.delete)
        self._controls = self._review_button, self.by_day, button(_("Export…"), self.export), self._delete
        top = row(self.title, self._summary, self._add_button, *self._controls, self.more, grow=self._summary)
        self._empty = label(role="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tables = stack(self.view, self.days, self._empty)
        parts = self.counts, self.grid.find_bar, self.view_line, self.review
        self.setLayout(stack(top, *parts, tables, grow=tables, margin=8, gap=4))
        self.days.hide()
        self.review.toggled.connect(self._leave_days_for_review)
        self.cells.view_changed.connect(self._show_days)
        session.reset.connect(self._start_afresh)
        session.changed.connect(self._refresh)
        session.trained.connect(self._refresh)

    def item(self, row: int) -> Item:
        return self._session.state.history[row].item

    def ranked(self, row: int) -> Sequence[int]:
        model = self._session.model
        names = model.work_out(model.cells_of(self.item(row))).ranked() if model else ()
        classes = self.verdicts.classes if self.verdicts else ()
        return [classes.index(name) for name in names if name in classes]

    def ruling_edit(self, new: Rulings, withdrawn: Rows) -> Edit:
        return rule_on_history(self._session.state, new, withdrawn)

    def _start_afresh(self) -> None:
        self._shown = (None,)
        keys = _("Ctrl+Enter") if self._session.settings.has_text else _("Enter")
        self._empty.setText(
            _("Fill in the form and press {keys}. Each item is then kept here.").format(keys=keys)
        )
        self.by_day.setChecked(False)
        self.show_verdicts(None, [], _newest_first(np.zeros(0, np.intp)))

    def _refresh(self) -> None:
        state = self._session.state
        history = state.history
        shown = history, state.row_ids, state.settings
        known = self._classes_as_named_now()
        names = list(state.table.attributes), known
        if names == self._names and all(map(operator.is_, shown, self._shown)):
            return
        self._shown = shown
        self._names = names
        verdicts = history_verdicts(state, list(dict.fromkeys(known)))
        columns = history_columns(state, verdicts)
        view = self.cells.view
        is_first = not len(view.ids)
        if len(history) != len(view.ids):
            plain = _newest_first(np.arange(len(history)))
            view = replace(plain, sorted_by=view.sorted_by, filters=view.filters).afresh(columns)
        if history:
            self.show_verdicts(verdicts, columns, view)
        else:
            self.show_verdicts(None, [], view)
        if is_first:
            self.view.start_afresh()
        self._show_days()
        count = ngettext("{count} entry", "{count} entries", len(history))
        self._summary.setText(count.format(count=f"{len(history):,}"))
        self.offered.emit(bool(history))

    def _classes_as_named_now(self) -> list[str]:
        """Until the model has caught up with a renaming, its own classes have their old names."""
        model = self._session.model
        if model is None:
            return []
        return [self._session.settings.class_name(model.settings.class_id(name)) for name in model.classes]

    def _leave_days_for_review(self, is_on: bool) -> None:
        if is_on:
            self.by_day.setChecked(False)

    def _show_days(self) -> None:
        """Shows the entries or, while "By day" is on, the daily counts of those in view."""
        is_on = self.by_day.isChecked()
        is_empty = self.verdicts is None
        self._empty.setVisible(is_empty)
        self.view.setHidden(is_on or is_empty)
        for control in self._controls:
            control.setHidden(is_empty)
        self.days.setVisible(is_on)
        self._delete.setEnabled(not is_on)
        if not (is_on and self.verdicts):
            return
        self.review.end()
        figures = counts_by_day(self._session.state.history, self.verdicts, self.cells.view.all_rows())

        def cell(day: int, position: int) -> ListedCell:
            name, counts = figures.rows[day]
            text = name if position == 0 else f"{counts[position - 1]:,}"
            return text, None

        self.days.fill(figures.headings, np.arange(len(figures.rows))[::-1], cell)

    def add_rows(self, wanted: Rows | None) -> None:
        session = self._session
        state = session.state
        if not (self.verdicts and len(entries := self.verdicts.waiting_among(wanted))):
            session.announced.emit(nothing_to_add())
            return
        records = [state.history[entry] for entry in entries.tolist()]
        if not all(any(column in state.table for column in each.item.cells) for each in records):
            session.announced.emit(entry_columns_gone())
            return
        were_there = int((state.rows_of(row_ids_of(records)) != NO_ROW).sum())
        if session.do(_("Add to table"), add_entries(state, self.verdicts, entries)):
            self._announce_added(len(entries), were_there)
            if warning := next(filter(None, (blanks_made_up(state, each.item) for each in records)), None):
                session.announced.emit(warning)

    def delete(self) -> None:
        if gone := set(self.view.selected_rows().tolist()):
            history = self._session.state.history
            kept = tuple(record for entry, record in enumerate(history) if entry not in gone)
            self._session.do(_("Delete entries"), Replace(history=kept))

    def export(self) -> None:
        title = _("Export the history")
        state = self._session.state
        if (verdicts := self.verdicts) and (selection := self.ask_selection(title)):
            self._saver.export(
                title,
                HANDBACK_FORMATS,
                _("history"),
                lambda _progress: history_handback(state, verdicts, *selection),
            )
