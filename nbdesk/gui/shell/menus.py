"""Builds the menus from the commands, and shows those that apply."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from nbdesk.document import State
from nbdesk.document.handover.reviewed import reviewed_in
from nbdesk.gui.files.preferences import recent_files
from nbdesk.gui.shell.commands import Command, Group, Row, Submenu, grid_in_front, menu_rows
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
_TRAINING_MENU = "priors costs copy_tables - model_report -"
_PREDICTION_MENU = "hide_answers add_to_table"
_BATCH_MENU = "batch_folder batch_file batch_paste"
_ROOM_MENU = "fill_window fold"
_CARD_MENU = "print_card export_card"
_NEEDING_ROWS = "import_options kinds use_row add_to_table batch_unlabelled priors tune judge_on rename_value"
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
_LONGEST_EXERCISE = 1000
"""In rows. A longer table cannot be printed in a question, even with only two columns."""


class Menus(QObject):
    """A command that does not apply to the document is absent. One that must merely wait is grey."""

    def __init__(self, window: QMainWindow, parts: Parts) -> None:
        super().__init__(window.menuBar())
        self._parts = parts
        self._session = parts.session
        self.actions: dict[str, QAction] = {}
        self._menus: list[QMenu] = []
        """Each comes after its submenus."""
        self._needing_table: set[str] = set()
        for title, rows in menu_rows(window, parts).items():
            self._add_menu(window.menuBar().addMenu(title), rows)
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
        parts.cover.classify_many.setMenu(self._excerpt(_BATCH_MENU, parts.cover))
        self._fill_pane_menus(parts)
        window.menuBar().setCornerWidget(parts.room.corner)
        parts.room.corner.show()
        view.customContextMenuRequested.connect(
            lambda point: cell_menu.popup(view.viewport().mapToGlobal(point))
        )
        for pane in (parts.data, parts.results, parts.history):
            pane.cells.view_changed.connect(self.refresh)
        parts.session.board.dismissals_changed.connect(self.refresh)

    def _excerpt(self, names: str, parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        self._extend(menu, names)
        return menu

    def _extend(self, menu: QMenu, names: str) -> None:
        for name in names.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self.actions[name])

    def _fill_pane_menus(self, parts: Parts) -> None:
        self._extend(parts.data.menu, _DATA_MENU)
        self._extend(parts.results.menu, _RESULTS_MENU)
        self._extend(parts.history.menu, _HISTORY_MENU)
        self._extend(parts.training.menu, _TRAINING_MENU)
        self._extend(parts.prediction.menu, _PREDICTION_MENU)
        pins = Submenu("pins", _("Pin a field"), parts.prediction.recorder.fill_pins, needs_table=True)
        self._fill(parts.prediction.menu, [pins])
        parts.prediction.menu.addSeparator()
        for pane in parts.room.panes.findChildren(Pane):
            self._extend(pane.menu, _ROOM_MENU)

    def _add_menu(self, menu: QMenu, rows: list[Row]) -> None:
        self._fill(menu, rows)
        self._menus.append(menu)

    def _fill(self, menu: QMenu, rows: list[Row]) -> None:
        for row in rows:
            match row:
                case None:
                    menu.addSeparator()
                case Group():
                    self._add_menu(_submenu(menu, row.text), row.rows)
                case Submenu():
                    self._keep(row, _refilled_submenu(menu, row).menuAction())
                case Command():
                    self._keep(row, self._add_command(menu, row))

    def _keep(self, row: Command | Submenu, action: QAction) -> None:
        self.actions[row.name] = action
        if row.needs_table:
            self._needing_table.add(row.name)

    def _add_command(self, menu: QMenu, row: Command) -> QAction:
        action = menu.addAction(row.text)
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
        session = self._session
        absent = self._absent()
        unavailable = absent | self._waiting()
        for name, action in self.actions.items():
            action.setVisible(name not in absent)
            action.setEnabled(name not in unavailable)
        paste = self.actions["paste"]
        for menu in self._menus:
            # On the welcome page, Paste is only a key. It would be all that Edit holds.
            entries = [each for each in menu.actions() if not (each.isSeparator() or each is paste)]
            menu.menuAction().setVisible(any(each.isVisible() for each in entries))
        self.actions["fill_window"].setChecked(self._parts.room.filling is not None)
        self.actions["hide_answers"].setChecked(session.hides_answers)
        for name, text, step in (
            ("undo", _("Undo"), session.document.undo_label),
            ("redo", _("Redo"), session.document.redo_label),
        ):
            self.actions[name].setText(f"{text}: {step}" if step else text)

    def _absent(self) -> set[str]:
        absent = _failing(self._conditions())
        if not self._session.is_open:
            absent |= self._needing_table
        if self._session.is_classifier:
            absent |= self.actions.keys() - _FOR_CLASSIFIER.split()
        return absent

    def _conditions(self) -> dict[str, object]:
        """Commands, and what they cannot do without."""
        parts = self._parts
        session = self._session
        state = session.state
        has_rows = session.has_training_rows
        has_verdicts = state.sheet or state.history
        view = grid_in_front(parts).cells.view
        return {
            _NEEDING_ROWS: has_rows,
            "recent": recent_files(),
            "reload": state.source and state.source.path,
            "show_all": view.filters or view.sorted_by,
            "batch_folder": state.settings.has_text,
            "batch_options": parts.results.loader.has_options,
            "batch_match": state.sheet and state.sheet.origin,
            "batch_save": state.sheet,
            "review": has_verdicts,
            "add_reviewed": has_verdicts and has_rows,
            "export_reviewed": state.is_classifier,
            "word_rules": has_rows and state.settings.has_text,
            "export_question export_key": _may_be_exercise(state),
            "untune": state.settings.tuning,
            _CARD_MENU: state.settings.scorecard,
            "all_panes": parts.room.filling or parts.room.folded,
            "next_step": session.hides_answers,
            "zoom_reset": parts.appearance.is_zoomed,
            "show_notices": session.board.has_dismissed,
        }

    def _waiting(self) -> set[str]:
        session = self._session
        is_grid_in_sight = DATA in self._parts.room.in_sight()
        return _failing(
            {
                "undo": session.document.undo_label is not None,
                "redo": session.document.redo_label is not None,
                "find": is_grid_in_sight,
                # Cells that are behind another tab, or folded away, are not to be changed unseen.
                _EDITING_CELLS: is_grid_in_sight and not self._parts.data.isHidden(),
                "next_step": session.is_answer_hidden,
                "export_reviewed": session.is_classifier and any(reviewed_in(session.state)),
            }
        )


def _may_be_exercise(state: State) -> bool:
    return not state.settings.tuning and len(state.table) <= _LONGEST_EXERCISE


def _failing(conditions: dict[str, object]) -> set[str]:
    return {name for names, is_met in conditions.items() if not is_met for name in names.split()}


def _submenu(menu: QMenu, text: str) -> QMenu:
    submenu = QMenu(text, menu)
    menu.addMenu(submenu)
    return submenu


def _refilled_submenu(menu: QMenu, row: Submenu) -> QMenu:
    submenu = _submenu(menu, row.text)

    def refill() -> None:
        submenu.clear()
        row.fill(submenu)

    submenu.aboutToShow.connect(refill)
    return submenu
