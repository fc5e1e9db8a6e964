"""Builds the menus from the commands, and enables those that apply."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from nbdesk.document.handover.reviewed import reviewed_in
from nbdesk.gui.shell.commands import Command, Submenu, menu_rows
from nbdesk.gui.shell.parts import Parts
from nbdesk.gui.shell.room import DATA
from nbdesk.gui.widgets.keyboard import MenuKeys
from nbdesk.gui.widgets.pane import Pane
from nbdesk.language import _

_CELL_MENU = "cut copy paste fill_down rename_value - insert_rows duplicate_rows delete_rows - use_row"
_EXPORT_MENU = (
    "copy_report export_report print with_tables - export_question export_key - "
    "export_classifier export_workbook"
)
_DATA_MENU = "add_row insert_rows delete_rows - find kinds import_options -"
_RESULTS_MENU = "batch_options batch_match - find show_all -"
_HISTORY_MENU = "find show_all -"
_TRAINING_MENU = "priors costs copy_tables - judge_on model_report -"
_ROOM_MENU = "fill_window fold"
_CARD_MENU = "print_card export_card"
_NEEDING_ROWS = (
    "import_options kinds use_row add_to_table batch_unlabelled priors word_rules tune judge_on rename_value"
)
_CELL_KEYS = "cut paste fill_down insert_rows duplicate_rows delete_rows"
_TEXT_KEYS = "undo redo copy"
_CHANGING_THE_LOOK = "zoom_in zoom_out zoom_reset"
_EDITING_CELLS = "cut fill_down rename_value insert_rows duplicate_rows delete_rows use_row"
_FOR_CLASSIFIER = (
    "open recent export_reviewed export_report print with_tables close quit "
    "undo redo copy paste copy_report copy_tables find "
    "clear_form most_telling record pin pins review "
    "batch_file batch_folder batch_paste batch_options batch_match batch_save "
    "go_form zoom_in zoom_out zoom_reset show_notices colours language guide about"
)
"""All others are absent from a classifier's window."""


class Menus:
    def __init__(self, window: QMainWindow, parts: Parts) -> None:
        self._session = parts.session
        self._data = parts.data
        self._room = parts.room
        self._loader = parts.results.loader
        self.actions: dict[str, QAction] = {}
        self._menus: list[QMenu] = []
        self._needing_table: list[QAction] = []
        for title, rows in menu_rows(window, parts).items():
            menu = window.menuBar().addMenu(title)
            self._menus.append(menu)
            for row in rows:
                action = menu.addSeparator() if row is None else self._add(menu, row)
                self._needing_table += [action] if row and row.needs_table else []
        shared = [*_CELL_KEYS.split(), *_TEXT_KEYS.split()]
        MenuKeys([action for name, action in self.actions.items() if name not in shared], window.menuBar())
        view = parts.data.view
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        # A key that changes cells works only where the cells have the focus.
        for name in _CELL_KEYS.split():
            self.actions[name].setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            view.addAction(self.actions[name])
        for widget in (parts.welcome, parts.results, parts.history):
            widget.addAction(self.actions["paste"])
        cell_menu = self._excerpt(_CELL_MENU, view)
        parts.prediction.share.setMenu(self._excerpt(_EXPORT_MENU, parts.prediction))
        parts.training.share_card.setMenu(self._excerpt(_CARD_MENU, parts.training))
        self._fill_pane_menus(parts)
        window.menuBar().setCornerWidget(parts.room.corner)
        parts.room.corner.show()
        view.customContextMenuRequested.connect(
            lambda point: cell_menu.popup(view.viewport().mapToGlobal(point))
        )

    def _excerpt(self, names: str, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        self._extend(menu, names)
        return menu

    def _extend(self, menu: QMenu, names: str) -> None:
        for name in names.split():
            menu.addSeparator() if name == "-" else menu.addAction(self.actions[name])

    def _fill_pane_menus(self, parts: Parts) -> None:
        self._extend(parts.data.menu, _DATA_MENU)
        self._extend(parts.results.menu, _RESULTS_MENU)
        self._extend(parts.history.menu, _HISTORY_MENU)
        self._extend(parts.training.menu, _TRAINING_MENU)
        self._extend(parts.prediction.menu, "hide_answers add_to_table")
        self._add(
            parts.prediction.menu, Submenu("pins", _("Pin a field"), parts.prediction.recorder.fill_pins)
        )
        parts.prediction.menu.addSeparator()
        for pane in parts.room.panes.findChildren(Pane):
            self._extend(pane.menu, _ROOM_MENU)

    def _add(self, menu: QMenu, row: Command | Submenu) -> QAction:
        if isinstance(row, Submenu):
            submenu = QMenu(row.text, menu)
            menu.addMenu(submenu)

            def fill() -> None:
                submenu.clear()
                row.fill(submenu)

            submenu.aboutToShow.connect(fill)
            self.actions[row.name] = submenu.menuAction()
            return submenu.menuAction()
        action = self.actions[row.name] = menu.addAction(row.text)
        action.setObjectName(row.name)
        action.setCheckable(row.is_checked is not None)
        action.setChecked(bool(row.is_checked))
        action.setShortcuts([QKeySequence(keys) for keys in row.keys.split(";") if keys])
        # What is half typed in a cell is part of whatever comes next.
        if row.name not in _CHANGING_THE_LOOK.split():
            action.triggered.connect(self._session.settling)
        action.triggered.connect(lambda: row.run())
        return action

    def refresh(self) -> None:
        document = self._session.document
        source = self._session.state.source
        for action in self.actions.values():
            action.setEnabled(self._session.is_open or action not in self._needing_table)
        for name in () if self._session.has_training_rows else _NEEDING_ROWS.split():
            self.actions[name].setEnabled(False)
        # Cells that are behind another tab, or folded away, are not to be changed unseen.
        if self._data.isHidden() or DATA not in self._room.in_sight():
            for name in _EDITING_CELLS.split():
                self.actions[name].setEnabled(False)
        self._enable_for_sheet()
        self.actions["find"].setEnabled(self._session.is_open and DATA in self._room.in_sight())
        self.actions["fill_window"].setChecked(self._room.filling is not None)
        self.actions["hide_answers"].setChecked(self._session.hides_answers)
        self.actions["next_step"].setEnabled(self._session.is_open and self._session.is_answer_hidden)
        self.actions["untune"].setEnabled(self._session.settings.tuning is not None)
        for name in _CARD_MENU.split():
            self.actions[name].setEnabled(self._session.settings.scorecard is not None)
        self.actions["reload"].setEnabled(bool(source and source.path))
        for name, text, step in (
            ("undo", _("Undo"), document.undo_label),
            ("redo", _("Redo"), document.redo_label),
        ):
            self.actions[name].setEnabled(step is not None)
            self.actions[name].setText(f"{text}: {step}" if step else text)
        self._hide_what_is_absent()

    def _hide_what_is_absent(self) -> None:
        absent = {"export_reviewed"}
        if self._session.is_classifier:
            absent = self.actions.keys() - _FOR_CLASSIFIER.split()
        for name, action in self.actions.items():
            action.setVisible(name not in absent)
        for name in absent:
            self.actions[name].setEnabled(False)
        for menu in self._menus:
            menu.menuAction().setVisible(
                any(each.isVisible() and not each.isSeparator() for each in menu.actions())
            )

    def _enable_for_sheet(self) -> None:
        state = self._session.state
        has_verdicts = bool(state.sheet or state.history)
        for name, applies in (
            ("batch_options", self._loader.has_options),
            ("batch_match", bool(state.sheet and state.sheet.origin)),
            ("batch_save", state.sheet is not None),
            ("review", has_verdicts),
            ("export_reviewed", state.is_classifier and any(reviewed_in(state))),
            ("add_reviewed", has_verdicts and self._session.has_training_rows),
        ):
            self.actions[name].setEnabled(applies)
