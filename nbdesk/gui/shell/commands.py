"""Every command of the menus, as rows of data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from nbdesk.gui.files.preferences import recent_files
from nbdesk.gui.files.samples import SAMPLES
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.reviewing.pane import ReviewPane
from nbdesk.gui.shell.help import Guide, show_about
from nbdesk.gui.shell.parts import Parts
from nbdesk.gui.shell.room import DATA, PREDICTION, TRAINING
from nbdesk.gui.widgets.basics import literal
from nbdesk.gui.widgets.pane import Pane
from nbdesk.language import _


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""
    """Shortcuts, with semicolons between them."""
    needs_table: bool = True
    is_checked: bool | None = None


@dataclass(frozen=True)
class Submenu:
    name: str
    text: str
    fill: Callable[[QMenu], object]
    """Called each time that it is shown."""
    needs_table: bool = False


@dataclass(frozen=True)
class Group:
    """A submenu of commands. It is there while one of them is."""

    text: str
    rows: "list[Row]"


Row = Command | Submenu | Group | None


def grid_in_front(parts: Parts) -> Grid:
    return next(pane for pane in (parts.results, parts.history, parts.data) if not pane.isHidden()).grid


def menu_rows(window: QWidget, parts: Parts) -> dict[str, list[Row]]:
    cells = parts.data.commands
    opener = parts.opener
    room = parts.room
    loader = parts.results.loader
    exporter = parts.exporter
    grid = partial(grid_in_front, parts)

    def reviewed() -> ReviewPane:
        return parts.results if parts.history.isHidden() and parts.session.state.sheet else parts.history

    def recent(menu: QMenu) -> None:
        for path in recent_files():
            menu.addAction(literal(str(path)), partial(opener.open, path))

    def samples(menu: QMenu) -> None:
        for sample in SAMPLES:
            menu.addAction(_(sample.name), partial(opener.open_sample, sample))

    def go_to(place: str, pane: Pane | None = None) -> None:
        room.go_to(place)
        (pane or room.pane(place)).take_focus()

    def show_guide() -> None:
        guide = Guide(window)
        guide.show()
        if parts.session.is_classifier:
            guide.scroll_to_classifier()

    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def copy() -> None:
        getattr(QApplication.focusWidget(), "copy", grid().copy)()

    def paste() -> None:
        """Into a table that nothing has been done to yet, a block brings its own header."""
        document = parts.session.document
        text = QApplication.clipboard().text().strip()
        has_cells = any(column.codes.any() for column in document.state.in_grid.table.columns)
        is_untouched = not (document.is_modified or has_cells or parts.session.is_classifier)
        if not parts.session.is_open or (
            is_untouched and document.state.source is None and "\t" in text and "\n" in text
        ):
            opener.paste()
        elif not parts.data.isHidden():
            cells.paste()
        elif not reviewed().review.take_pasted(text):
            loader.paste()

    new: list[Row] = [
        Command("new", _("&New table"), opener.new, "Ctrl+N", False),
        Command("new_texts", _("New table of &texts"), opener.new_texts, "", False),
        Command("new_typed", _("New from &probabilities or counts"), opener.new_typed, "", False),
        Command("open_clipboard", _("New from the clip&board"), opener.paste, "Ctrl+Shift+V", False),
    ]
    exports: list[Row] = [
        Command("copy_report", _("&Copy the working for Word"), exporter.copy, "Ctrl+Shift+C"),
        Command("export_report", _("Export the &working…"), exporter.export, "Ctrl+E"),
        Command(
            "with_tables",
            _("Inclu&de the probability tables"),
            exporter.toggle_tables,
            is_checked=exporter.with_tables,
        ),
        None,
        Command("export_question", _("Export the q&uestion…"), exporter.export_question),
        Command("export_key", _("Export the answer ke&y…"), exporter.export_key),
        None,
        Command("export_table", _("&Export the table…"), parts.saver.export_table),
        Command("copy_tables", _("Copy the ta&bles for Excel"), parts.training.copy_tables),
        None,
        Command("export_classifier", _("Export a classifier for ot&hers…"), parts.exchange.export_classifier),
        Command("export_workbook", _("Export a wor&kbook that classifies…"), exporter.export_workbook),
    ]
    panes: list[Row] = [
        Command("go_data", _("&Data"), partial(go_to, DATA, parts.data), "Ctrl+1"),
        Command("go_training", _("&Training"), partial(go_to, TRAINING), "Ctrl+2"),
        Command("go_form", _("&Prediction"), partial(go_to, PREDICTION), "Ctrl+3"),
        None,
        Command(
            "fill_window", _("This pane fills the &window"), room.toggle_filling, "Ctrl+M", is_checked=False
        ),
        Command("fold", _("Fold this pane &away"), room.fold, "Ctrl+Shift+M"),
        Command("all_panes", _("&Show all panes"), room.show_all),
    ]
    return {
        _("&File"): [
            Group(_("&New"), new),
            Command("open", _("&Open…"), opener.choose, "Ctrl+O", False),
            Command("open_folder", _("Open a &folder of mail…"), opener.choose_folder, "Ctrl+Shift+O", False),
            Submenu("recent", _("Open &recent"), recent),
            Submenu("samples", _("Open a sa&mple"), samples),
            None,
            Command("import_options", _("&Import options…"), parts.reloader.edit_options),
            Command("reload", _("Re&load from the source file"), parts.reloader.reload, "F5"),
            None,
            Command("save", _("&Save project"), parts.saver.save, "Ctrl+S"),
            Command("save_as", _("Save &as…"), parts.saver.save_as, "Ctrl+Shift+S"),
            Group(_("&Export"), exports),
            Command("export_reviewed", _("Export what you have re&viewed…"), parts.exchange.export_reviewed),
            Command("print", _("Print the workin&g…"), exporter.print, "Ctrl+P"),
            None,
            Command("close", _("&Close"), opener.close, "Ctrl+W"),
            Command("quit", _("&Quit"), window.close, "Ctrl+Q", False),
        ],
        _("&Edit"): [
            Command("undo", _("Undo"), parts.session.undo, "Ctrl+Z"),
            Command("redo", _("Redo"), parts.session.redo, "Ctrl+Y;Ctrl+Shift+Z"),
            None,
            Command("cut", _("Cu&t"), cells.cut, "Ctrl+X"),
            Command("copy", _("&Copy"), copy, "Ctrl+C"),
            Command("paste", _("&Paste"), paste, "Ctrl+V", False),
            Command("fill_down", _("Fill &down"), cells.fill_down, "Ctrl+D"),
            None,
            Command("find", _("&Find and replace…"), lambda: grid().find_bar.open(), "Ctrl+F;Ctrl+H"),
            Command("rename_value", _("Rename or &merge this value…"), cells.rename_value),
        ],
        _("&Table"): [
            Command("add_row", _("&Add a row"), cells.add_row, "Ctrl+Shift+N"),
            Command("insert_rows", _("&Insert rows above"), cells.insert_rows, "Ctrl+I"),
            Command("duplicate_rows", _("D&uplicate rows"), cells.duplicate_rows, "Ctrl+Shift+D"),
            Command("delete_rows", _("&Delete rows"), cells.delete_rows, "Ctrl+Del"),
            None,
            Command("add_column", _("Add a c&olumn…"), parts.data.add_column),
            Submenu("column", _("This &column"), lambda menu: grid().fill_current_menu(menu), True),
            Command("kinds", _("&Kinds of all columns…"), parts.data.columns.edit_kinds),
            Command("show_all", _("&Show all rows, unsorted"), lambda: grid().show_all()),
        ],
        _("&Classify"): [
            Command("use_row", _("&Use this row in the form"), cells.use_row, "Ctrl+U"),
            Command("clear_form", _("C&lear the form"), parts.prediction.clear, "Ctrl+L"),
            Command(
                "most_telling",
                _("&Go to the most telling field"),
                parts.prediction.form.focus_most_telling,
                "Ctrl+G",
            ),
            Command(
                "add_to_table", _("&Add the item to the table…"), parts.prediction.labeller.ask, "Ctrl+T"
            ),
            Command(
                "record", _("&Record the item"), parts.prediction.recorder.record, "Ctrl+Return;Ctrl+Enter"
            ),
            Command("pin", _("&Pin or unpin this field"), parts.prediction.recorder.pin_current, "Ctrl+K"),
            None,
            Command("batch_file", _("Classify a &sheet…"), loader.choose_file, "Ctrl+B"),
            Command("batch_folder", _("Classify a &folder of mail…"), loader.choose_folder),
            Command("batch_paste", _("Classify the rows on the &clipboard"), loader.paste),
            Command("batch_unlabelled", _("Classify the rows &without a class"), loader.take_unlabelled),
            None,
            Command("batch_options", _("The sheet's import &options…"), loader.edit_options),
            Command("batch_match", _("&Match the sheet's columns…"), loader.match_by_hand),
            Command("review", _("Re&view the classes"), lambda: reviewed().toggle_review(), "Ctrl+R"),
            Command(
                "add_reviewed", _("Add the reviewed rows to the &table"), lambda: reviewed().add_to_table()
            ),
            Command("batch_save", _("Sav&e the results…"), parts.results.save),
        ],
        _("&Model"): [
            Command("book", _("M&y book says…"), parts.training.ask_book),
            Command("priors", _("&Priors…"), parts.training.edit_priors),
            Command("costs", _("&Costs…"), parts.training.check.edit_costs),
            Command("word_rules", _("&Word rules…"), parts.training.words.edit_rules),
            None,
            Command("judge_on", _("&Judge on…"), parts.training.check.judge.ask),
            Command("model_report", _("Export the model &report…"), exporter.export_model_report),
            Command("print_model_report", _("Print the &model report…"), exporter.print_model_report),
            None,
            Command("tune", _("&Tune"), parts.checker.tune),
            Command("untune", _("&Back to the plain model"), parts.checker.untune),
            None,
            Command("print_card", _("Print the &scorecard…"), exporter.print_card),
            Command("export_card", _("&Export the scorecard…"), exporter.export_card),
        ],
        _("&View"): [
            Group(_("&Panes"), panes),
            Command(
                "hide_answers",
                _("&Hide the answer"),
                lambda: parts.session.hide_answers(not parts.session.hides_answers),
                "Ctrl+Shift+H",
                is_checked=False,
            ),
            Command("next_step", _("Show the ne&xt step"), parts.session.reveal_next, "F8"),
            None,
            Command("zoom_in", _("Zoom &in"), partial(parts.appearance.zoom, 1), "Ctrl++;Ctrl+=", False),
            Command("zoom_out", _("Zoom &out"), partial(parts.appearance.zoom, -1), "Ctrl+-", False),
            Command("zoom_reset", _("&Normal size"), partial(parts.appearance.zoom, 0), "Ctrl+0", False),
            Command("full_screen", _("&Full screen"), toggle_full_screen, "F11", False),
            None,
            Command("show_notices", _("Show &dismissed notices"), parts.session.board.bring_back),
            Submenu("colours", _("&Colours"), parts.appearance.fill_schemes),
            Submenu("language", _("&Language"), parts.appearance.fill_languages),
        ],
        _("&Help"): [
            Command("guide", _("&Guide"), show_guide, "F1", False),
            Command("about", _("&About nbdesk"), partial(show_about, window), "", False),
        ],
    }
