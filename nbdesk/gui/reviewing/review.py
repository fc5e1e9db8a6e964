"""Confirming and correcting rows, with one key for each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QTableView

from nbdesk.document.batch.verdicts import Verdicts, new_rulings
from nbdesk.document.document import Edit
from nbdesk.document.rulings import Rulings
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.grid.row_view import Sorting
from nbdesk.gui.reviewing.button_row import ButtonRow, Offer
from nbdesk.gui.reviewing.columns import Key
from nbdesk.gui.session.asking import ask_class, has_word_starting
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import button, label, literal, row, stack, tool
from nbdesk.gui.widgets.keyboard import ENTER
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import row_count, shortened
from nbdesk.notices.editing import nothing_to_confirm
from nbdesk.table import Item, Rows
from nbdesk.table.cells import name_key

_KEYED = 6
"""Up to so many classes each keep one key. Of more, the keys go to the row's likeliest."""
_LONGEST_NAME = 18
_ONE_LINE = 620
"""The least width at which the whole bar fits on one line."""
_CELLS_NAMED = 6
_LONGEST_CELL = 40
_LEAST_CERTAIN_FIRST = Sorting(Key.PROBABILITY, descends=False)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Reviewed(Protocol):
    """The rows of a sheet, or the entries of the history."""

    @property
    def verdicts(self) -> Verdicts | None: ...
    def item(self, row: int) -> Item: ...
    def ranked(self, row: int) -> Sequence[int]:
        """The model's classes, likeliest first."""

    def proposal(self, row: int) -> str | None:
        """The class that confirming gives it."""

    def ruling_edit(self, new: Rulings, withdrawn: Rows) -> Edit: ...


class Review(QFrame):
    """Its bar is in sight, and its keys work, from `begin` until `end`."""

    toggled = Signal(bool)
    moved = Signal()
    """On to the next row."""

    def __init__(self, session: Session, grid: Grid, rows: Reviewed) -> None:
        super().__init__()
        self.setProperty("role", "info")
        self._session = session
        self._grid = grid
        self._view = grid.view
        self._rows = rows
        self._keys: dict[str, str] = {}
        self.earlier_sorting: Sorting | None = None
        self._progress = label(role="muted")
        self._confirm = button("", self.confirm, "primary")
        self._classes = ButtonRow(takes_focus=False)
        other = button(_("Space: other…"), self.ask, "chip", _("Find any class, or name a new one"))
        close = tool("close", _("Stop reviewing (Esc)"), self.end)
        for each in (self._confirm, other, close):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._beside = row(self._classes, grow=self._classes)
        self._below = row()
        first_line = row(self._confirm, self._beside, other, self._progress, close, grow=self._beside)
        self._beside.addStretch()
        self.setLayout(stack(first_line, self._below, margin=3, gap=3))
        self._view.installEventFilter(self)
        self._view.clear_wanted.connect(self.withdraw)
        self._view.selectionModel().selectionChanged.connect(self.refresh)
        grid.cells.edited.connect(self._take_typed)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The classes show their keys, so in a narrow pane they get a line of their own."""
        place = self._beside if event.size().width() >= px(_ONE_LINE) else self._below
        if place.indexOf(self._classes) < 0:
            place.insertWidget(0, self._classes, 1)

    def begin(self) -> None:
        """The least certain come first, among the rows that are in view."""
        if column := self._grid.column(Key.PROBABILITY):
            self._grid.arranging.finish()
            self.earlier_sorting = self._grid.cells.view.sorted_by
            self.switch(True)
            self._view.setFocus()
            self._grid.arrange(lambda view: view.sorted(column, descends=False), self.go_to_first)

    def end(self) -> None:
        """The rows return to their order, unless the user has chosen another meanwhile."""
        was_on = not self.isHidden()
        self.switch(False)
        if not was_on or self._rows.verdicts is None:
            return
        self._grid.arranging.finish()
        view = self._grid.cells.view
        columns = self._grid.cells.columns
        if view.sorted_by == _LEAST_CERTAIN_FIRST:
            earlier = replace(
                self._grid.plain_view(view.ids), sorted_by=self.earlier_sorting, filters=view.filters
            )
            self._grid.arrange(lambda _view: earlier.afresh(columns), self._view.go_to_top)

    def go_to_first(self) -> None:
        """Goes to the first row in view that is not reviewed yet, if there is one."""
        verdicts = self._rows.verdicts
        if verdicts and not verdicts.is_ruled[self._grid.cells.view.all_rows()].all():
            self._go_on(-1)

    def switch(self, is_on: bool) -> None:
        self.setVisible(is_on)
        self.toggled.emit(is_on)
        self.refresh()

    def refresh(self) -> None:
        if self.isHidden() or (verdicts := self._rows.verdicts) is None:
            self._classes.offer([])
            return
        done = int(verdicts.is_ruled[self._grid.cells.view.all_rows()].sum())
        self._progress.setText(f"{done:,} / {self._grid.cells.rowCount():,}")
        self._progress.setToolTip(_("Rows that you have reviewed, of those in view"))
        selected = self._view.selected_rows()
        self._confirm.setText(literal(self._confirm_text(verdicts, selected)))
        keyed = self._keyed(verdicts, int(selected[0])) if len(selected) else {}
        self._keys = {key: verdicts.classes[class_index] for key, class_index in keyed.items()}
        offers = [
            Offer(f"{key}: {shortened(name, _LONGEST_NAME)}", partial(self.choose, name), keyed[key], name)
            for key, name in self._keys.items()
        ]
        self._classes.offer(offers)

    def _confirm_text(self, verdicts: Verdicts, selected: Rows) -> str:
        """It says what would be confirmed, unless that is the one class that the row shows."""
        if len(selected) > 1:
            return _("Enter: confirm {what}").format(what=row_count(len(selected)))
        if len(selected):
            proposal = self._rows.proposal(int(selected[0]))
            if proposal != verdicts.name(int(selected[0])):
                return _("Enter: confirm {what}").format(what=shortened(proposal or "", _LONGEST_NAME))
        return _("Enter: confirm")

    def _keyed(self, verdicts: Verdicts, row: int) -> dict[str, int]:
        """Classes that are called 0 to 9 are their own keys."""
        classes = verdicts.classes
        if all(len(name) == 1 and name in "0123456789" for name in classes):
            return dict(sorted((name, class_index) for class_index, name in enumerate(classes)))
        listed = range(len(classes)) if len(classes) <= _KEYED else self._rows.ranked(row)[:_KEYED]
        return {str(number): class_index for number, class_index in enumerate(listed, 1)}

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if self.isHidden() or not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if self._view.state() == QTableView.State.EditingState or event.modifiers() & _COMMAND_KEYS:
            return False
        # Keys that are typed ahead must find the rows in their new order.
        self._grid.arranging.finish()
        if event.key() in ENTER:
            self.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.end()
        elif event.key() == Qt.Key.Key_Space:
            self.ask()
        elif event.text() in self._keys:
            self.choose(self._keys[event.text()])
        else:
            # A digit that stands for no class must not start editing the cell.
            return event.text().isdigit()
        return True

    def confirm(self) -> None:
        proposals = {row: self._rows.proposal(row) for row in self._view.selected_rows().tolist()}
        names = {row: name for row, name in proposals.items() if name}
        if names:
            self._rule(np.array(list(names)), list(names.values()))
            self._go_on(int(self._view.selected_lines()[-1]))
        elif proposals:
            self._session.announced.emit(nothing_to_confirm())

    def choose(self, name: str) -> None:
        if len(rows := self._view.selected_rows()):
            self._rule(rows, [name] * len(rows))
            self._go_on(int(self._view.selected_lines()[-1]))

    def take_pasted(self, text: str) -> bool:
        """The name of a class, pasted into the column of classes, is a correction."""
        verdicts = self._rows.verdicts
        is_there = self._view.currentIndex().column() == self._grid.cells.position_of(Key.CLASS)
        classes = verdicts.classes if verdicts and is_there and self._view.hasFocus() else ()
        if name := next((each for each in classes if name_key(each) == name_key(text)), None):
            self.choose(name)
        return bool(name)

    def ask(self) -> None:
        if len(rows := self._view.selected_rows()) and self._ask_about(rows):
            self._go_on(int(self._view.selected_lines().max(initial=0)))

    def _ask_about(self, rows: Rows, typed: str = "") -> bool:
        if self._rows.verdicts is None:
            return False
        item = self._rows.item(int(rows[0]))
        texts = [cell.text[:_LONGEST_CELL] for cell in item.cells.values() if cell.text]
        about = row_count(len(rows)) if len(rows) > 1 else ", ".join(texts[:_CELLS_NAMED])
        if name := ask_class(self.window(), self._session, _("Correct the class"), item, about, typed):
            self._rule(rows, [name] * len(rows))
        return bool(name)

    def withdraw(self, rows: Rows | None = None) -> None:
        """Those rows follow the model again."""
        rows = self._view.selected_rows() if rows is None else rows
        if (verdicts := self._rows.verdicts) and verdicts.is_ruled[rows].any():
            self._session.do(_("Leave it to the model"), self._rows.ruling_edit({}, rows))

    def _take_typed(self, row: int, _position: int, text: str) -> None:
        """The start of a class's name is enough. Anything else may be a slip, so it is asked about."""
        rows = np.array([row])
        key = name_key(text)
        classes = self._rows.verdicts.classes if self._rows.verdicts else ()
        meant = [name for name in classes if name_key(name) == key]
        meant = meant or [name for name in classes if has_word_starting(name, key)]
        if not key:
            self.withdraw(rows)
        elif len(meant) == 1:
            self._rule(rows, meant)
        else:
            QTimer.singleShot(0, self, partial(self._ask_about, rows, text.strip()))

    def _rule(self, rows: Rows, names: Sequence[str]) -> None:
        verdicts = self._rows.verdicts
        if verdicts is None or verdicts.settings.class_column is None:
            return
        if new := new_rulings(verdicts, rows, names):
            is_correction = any(each.is_correction for each in new)
            step = _("Correct the class") if is_correction else _("Confirm the class")
            self._session.do(step, self._rows.ruling_edit(new, withdrawn=rows[:0]))

    def _go_on(self, after: int) -> None:
        """To the next line that is not reviewed yet, and at the end back to any that was skipped."""
        if self.isHidden() or (verdicts := self._rows.verdicts) is None:
            return
        waiting = np.flatnonzero(~verdicts.is_ruled[self._grid.cells.view.all_rows()])
        if len(waiting):
            line = waiting[np.searchsorted(waiting, after, "right") % len(waiting)]
            self._view.go_to(int(line), self._grid.cells.position_of(Key.CLASS) or 0)
            self.moved.emit()
        else:
            self._session.announced.emit(_("You have reviewed every row in view."))
        self.refresh()
