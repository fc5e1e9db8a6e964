"""What the menus do to the selected columns."""

from functools import partial

from PySide6.QtWidgets import QMenu

from nbdesk.document import State
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import Replace
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.panes.data.kinds_dialog import KindsDialog
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import ask_text
from nbdesk.language import _, ngettext
from nbdesk.model.kinds import CHOOSABLE, KINDS, Kind
from nbdesk.model.training.options import Options, with_options
from nbdesk.model.training.parsing import parse_cuts
from nbdesk.model.typed.layout import FIRST_CLASS
from nbdesk.notices import Progress
from nbdesk.sheets.layout.grid import letters
from nbdesk.table.cells import cell_text
from nbdesk.table.table import unused_name


class ColumnCommands:
    def __init__(self, session: Session, grid: Grid) -> None:
        self._session = session
        self._grid = grid
        self._view = grid.view

    def fill_menu(self, menu: QMenu, position: int) -> None:
        """For the column at `position`, and the others if it is among several selected."""
        name = self._view.cells.name(position)
        settings = self._session.settings
        names = self._view.selected_names() if name in self._view.selected_names() else [name]
        if len(names) > 1:
            heading = ngettext("{count} column", "{count} columns", len(names)).format(count=len(names))
            menu.addAction(heading).setEnabled(False)
        if settings.is_typed:
            self._add_for_class(menu, position)
        else:
            self._add_modelling(menu, name, names)
            self._grid.add_commands(menu, position)
            menu.addSeparator()
            self._add_arranging(menu, position, names)

    def _add_for_class(self, menu: QMenu, position: int) -> None:
        """In a typed table, the first two columns are no classes."""
        name = self._view.cells.name(position)
        for action in (
            menu.addAction(_("Rename…"), partial(self.rename, position)),
            menu.addAction(_("Delete the class"), partial(self.delete, [name])),
        ):
            action.setEnabled(position >= FIRST_CLASS)

    def _add_modelling(self, menu: QMenu, name: str, names: list[str]) -> None:
        state = self._session.state
        own = state.settings.columns[state.table[name].id]
        inputs = [each for each in names if state.kind_of(each) is not Kind.CLASS]
        if inputs:
            self._add_kinds(menu, inputs)
        menu.addAction(_("All columns…"), self.edit_kinds)
        menu.addSeparator()
        if name in inputs:
            menu.addAction(_("Predict this column"), partial(self.set_class, name))
            if own.kind is Kind.RANGES:
                menu.addAction(_("Cut points…"), partial(self.edit_cuts, name))
            blank = menu.addAction(
                _("Count blank as a value"), partial(self._count_blanks, inputs, not own.blank_is_value)
            )
            blank.setCheckable(True)
            blank.setChecked(own.blank_is_value)
            menu.addSeparator()

    def _add_kinds(self, menu: QMenu, inputs: list[str]) -> None:
        state = self._session.state
        for kind in CHOOSABLE:
            text = f"{_(KINDS[kind].name)}\t{_(KINDS[kind].hint)}"
            action = menu.addAction(text, partial(self.set_kind, inputs, kind))
            action.setCheckable(True)
            action.setEnabled(kind is not Kind.COUNT or len(inputs) == 1)
            action.setChecked(all(state.kind_of(each) is kind for each in inputs))

    def _add_arranging(self, menu: QMenu, position: int, names: list[str]) -> None:
        name = self._view.cells.name(position)
        settings = self._session.settings
        menu.addAction(_("Rename…"), partial(self.rename, position))
        menu.addAction(_("Insert column left…"), partial(self.insert, position))
        menu.addAction(_("Insert column right…"), partial(self.insert, position + 1))
        left = menu.addAction(_("Move left"), partial(self.move, name, position - 1))
        left.setEnabled(position > 0)
        right = menu.addAction(_("Move right"), partial(self.move, name, position + 1))
        right.setEnabled(position + 1 < len(settings.columns))
        menu.addAction(ngettext("Delete column", "Delete columns", len(names)), partial(self.delete, names))

    def set_kind(self, names: list[str], kind: Kind) -> None:
        self._session.choose(_("Change kind"), Options(kinds=dict.fromkeys(names, kind)))

    def edit_kinds(self) -> None:
        if kinds := KindsDialog(self._view, self._session.state).answer():
            self._session.choose(_("Change kind"), Options(kinds=kinds))

    def set_class(self, name: str) -> None:
        def edit(state: State, _progress: Progress) -> Replace:
            return Replace(settings=with_options(state.table, state.settings, Options(class_column=name)))

        if self._session.state.kind_of(name) is not Kind.CLASS or self._session.settings.class_is_guess:
            self._session.do_slowly(_("Class column"), edit)

    def _count_blanks(self, names: list[str], is_value: bool) -> None:
        self._session.change_settings(
            _("Count blank as a value"),
            lambda now: now.with_columns(self._session.state.ids_of(names), blank_is_value=is_value),
        )

    def edit_cuts(self, name: str) -> None:
        model = self._session.trained_model()
        column = self._session.state.table[name].id
        learned = model.by_column[name][-1].cuts if model else ()
        prompt = _(
            "Type the cuts with spaces between them: 18 65 gives up to 18, up to 65, and above. Leave it "
            "blank for five ranges with equally many rows."
        )
        typed = " ".join(map(cell_text, self._session.settings.columns[column].cuts or learned))
        cuts = ask_text(self._view, _("Cut points"), prompt, typed, parse_cuts)
        if cuts is not None:
            self._session.change_settings(
                _("Cut points"), lambda now: now.with_columns([column], cuts=cuts or None)
            )

    def rename(self, position: int) -> None:
        old = self._view.cells.name(position)
        if new := self._ask_name(_("Rename column"), old, own=old):
            self._session.edit_grid(_("Rename column"), columns.rename_column(old, new))

    def insert(self, position: int | None = None) -> None:
        names = self._session.state.in_grid.table.names
        position = len(names) if position is None else position
        name = self._ask_name(_("Insert column"), unused_name(letters(position), names))
        if name and self._session.edit_grid(_("Insert column"), columns.insert_columns(position, [name])):
            self._view.go_to(self._view.currentIndex().row(), position)

    def _ask_name(self, title: str, proposed: str, own: str | None = None) -> str | None:
        def read(name: str) -> str:
            return columns.checked_name(self._session.state.in_grid.table, name, own)

        prompt = _("The class's name:") if self._session.settings.is_typed else _("The column's name:")
        return ask_text(self._view, title, prompt, proposed, read)

    def move(self, name: str, position: int) -> None:
        self._session.edit_grid(_("Move column"), columns.move_column(name, position))
        self._view.go_to(self._view.currentIndex().row(), position)

    def delete(self, names: list[str]) -> None:
        self._session.edit_grid(_("Delete columns"), columns.delete_columns(names))
