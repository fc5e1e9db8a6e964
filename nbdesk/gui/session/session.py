"""The open document as the panes see it. They send it edits, and redraw when it signals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from nbdesk.document import Document, State
from nbdesk.document.batch.results import Results
from nbdesk.document.batch.reviewing import blanks_made_up
from nbdesk.document.document import Edit, Location
from nbdesk.document.edits.basic import Replace
from nbdesk.document.edits.forgetting import forget_deleted
from nbdesk.document.edits.typed import OnGrid
from nbdesk.document.sources.opening import new_document
from nbdesk.gui.jobs import PATIENCE, Job
from nbdesk.gui.session.snapshot import Snapshot, take_snapshot
from nbdesk.gui.widgets.figures.stage import Stage
from nbdesk.gui.widgets.notices.board import Board
from nbdesk.language import _
from nbdesk.model.classes import ClassId
from nbdesk.model.model import Model
from nbdesk.model.settings import Settings
from nbdesk.model.training.options import Options, with_options
from nbdesk.model.working import Working
from nbdesk.notices import Notice, Progress, Refusal
from nbdesk.table import Attribute, Item

_LONG_TABLE = 20_000


class Recorded(NamedTuple):
    number: int
    working: Working


@dataclass
class Labelling:
    """The user wants the form's item in the table, as that class. A list that has the item takes this on."""

    name: str
    is_taken: bool = False


class Session(QObject):
    opened = Signal()
    """Another document; `reset` follows."""
    reset = Signal()
    """The panes should show the document from scratch, because either it or they are new."""
    changed = Signal()
    succeeded = Signal()
    """Something that the user asked for has been done, so an earlier refusal is out of date."""
    trained = Signal()
    item_changed = Signal()
    item_replaced = Signal()
    """The form has been filled from elsewhere."""
    worked = Signal()
    stage_changed = Signal()
    classes_picked = Signal()
    settling = Signal()
    """Whatever is half typed should become an edit now."""
    leaving = Signal()
    """The document may be about to close, so what keeps itself should do that now."""
    location_wanted = Signal(int, object)
    row_added = Signal(int, object)
    """Like `location_wanted`, but it brings no pane into sight."""
    rows_wanted = Signal(object, str)
    test_rows_wanted = Signal(object, str)
    """Rows of the sheet that the model is judged on."""
    classified = Signal()
    """`results` have changed."""
    picture_wanted = Signal(object)
    """A `Chart` is to be saved."""
    reread_wanted = Signal(object)
    """With other import options."""
    options_wanted = Signal()
    sheet_wanted = Signal(str)
    """To classify another sheet of the source."""
    classifying_wanted = Signal(object)
    """The path of a file."""
    unlabelled_wanted = Signal()
    typed_file_wanted = Signal()
    as_typed_wanted = Signal()
    """The open table is to be read as a model's figures."""
    tuning_wanted = Signal()
    costs_wanted = Signal()
    labelling = Signal(object)
    announced = Signal(object)
    """A `Notice` that concerns no one pane, or a sentence that confirms something."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.board = Board(parent)
        self._nothing = new_document("", ["A"])
        """Stands in while no document is open, so that the panes always have one."""
        self.document = self._nothing
        self.snapshot: Snapshot | None = None
        self.working: Working | None = None
        self.has_answers = False
        """Whether the working is of an item, and not of an empty form."""
        self.recorded: Recorded | None = None
        """From when an item is recorded until the next is begun, or the document changes."""
        self.picked_classes: frozenset[ClassId] = frozenset()
        """Those that the tables show. While there are none, they show the leaders."""
        self.results: Results | None = None
        """Of the sheet that is being classified. They may trail the model."""
        self.hides_answers = False
        self.stage = Stage.VERDICT
        """While answers are hidden, each new item starts again with nothing in sight."""
        self.training = Job(self, is_urgent=True)
        self.explaining = Job(self, is_urgent=True)
        self.editing = Job(self)

    @property
    def is_open(self) -> bool:
        return self.document is not self._nothing

    @property
    def state(self) -> State:
        return self.document.state

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def model(self) -> Model | None:
        """The latest model, which trails the state while `training` is busy."""
        return self.snapshot.model if self.snapshot else None

    @property
    def has_training_rows(self) -> bool:
        return self.settings.has_training_rows

    @property
    def is_classifier(self) -> bool:
        return self.state.is_classifier

    @property
    def is_begun(self) -> bool:
        """Whether the form holds an item. Pinned fields alone do not make the next one."""
        return self.has_answers and self.recorded is None

    @property
    def is_answer_hidden(self) -> bool:
        return self.stage < Stage.VERDICT

    @property
    def verdict(self) -> Working | None:
        """The working that the answer shows: that of the item just recorded, or of the one in the form."""
        if self.is_answer_hidden:
            return None
        if self.recorded:
            return self.recorded.working
        return self.working if self.has_answers else None

    def trained_model(self) -> Model | None:
        """The model of the present state, waited for. If there is none, the user is told what it needs."""
        self.settling.emit()
        self.training.finish()
        if self.snapshot and self.snapshot.need:
            self.announced.emit(self.snapshot.need)
        return self.model

    def filled_item(self) -> Item:
        return self.settings.answers(self.document.item)

    def open(self, document: Document | None) -> None:
        self.editing.cancel()
        self.explaining.cancel()
        self.document = document or self._nothing
        self.snapshot = None
        self.working = None
        self.recorded = None
        self.picked_classes = frozenset()
        self.hides_answers = self.hides_answers and not self.is_classifier
        self.board.bring_back()
        self._start_stages()
        self.opened.emit()
        self.reset.emit()
        self.trained.emit()
        self.worked.emit()
        self._follow()

    def show_in_new_panes(self) -> None:
        for signal in (self.reset, self.changed, self.trained, self.worked):
            signal.emit()

    def do(self, label: str, edit: Edit) -> bool:
        """False if the edit was refused."""
        try:
            self.document.do(label, edit)
        except Refusal as refusal:
            self.announced.emit(refusal.notice)
            return False
        self._follow()
        return True

    def edit_grid(self, label: str, edit: Edit) -> bool:
        """Like `do`, for an edit of the table that the data pane shows."""
        return self.do(label, OnGrid(edit))

    def train_on(self, label: str, edit: Edit, item: Item) -> bool:
        """Applies an edit that adds the item to the training rows."""
        is_done = self.do(label, edit)
        if is_done and (notice := blanks_made_up(self.state, item)):
            self.announced.emit(notice)
        return is_done

    def do_slowly(self, label: str, make: Callable[[State, Progress], Edit]) -> None:
        """For an edit that takes time to work out. If the state moves on meanwhile, it starts again."""
        state = self.state

        def done(edit: Edit) -> None:
            if self.state is state:
                self.do(label, edit)
            else:
                self.do_slowly(label, make)

        self.editing.start(lambda progress: make(state, progress), done, self.announced.emit)

    def change_settings(self, label: str, change: Callable[[Settings], Settings]) -> None:
        """A change is a function of the present settings, so it cannot undo one that came in between."""
        try:
            settings = change(self.settings)
        except Refusal as refusal:
            self.announced.emit(refusal.notice)
            return
        if settings != self.settings:
            self.do(label, Replace(settings=settings))

    def choose(self, label: str, options: Options) -> None:
        self.change_settings(label, lambda settings: with_options(self.state.table, settings, options))

    def forget_deleted(self) -> None:
        self.settling.emit()
        self.training.finish()
        self.do(_("Forget them"), forget_deleted(self.state, self.model))

    def undo(self) -> None:
        self._step(self.document.undo)

    def redo(self) -> None:
        self._step(self.document.redo)

    def _step(self, step: Callable[[], Location | None]) -> None:
        self.settling.emit()
        location = step()
        self._follow()
        if location:
            self.location_wanted.emit(*location)

    def set_field(self, column: Attribute, text: str | None) -> None:
        """None is the answer that the cell is blank, and an empty text is no answer."""
        item = self.document.item
        is_unanswered = text is not None and not text.strip()
        self.document.item = item.without(column.id) if is_unanswered else item.with_text(column, text or "")
        self.recorded = None
        self._start_stages()
        self.item_changed.emit()
        self._explain()

    def set_item(self, item: Item, after: Recorded | None = None) -> None:
        self.document.item = item
        self.recorded = after
        self.board.start_item()
        self._start_stages()
        self.item_changed.emit()
        self.item_replaced.emit()
        self._explain()

    def hide_answers(self, are_hidden: bool) -> None:
        self.hides_answers = are_hidden
        self._start_stages()
        self.worked.emit()

    def reveal_next(self) -> None:
        if self.is_answer_hidden:
            self._set_stage(Stage(self.stage + 1))
            self.worked.emit()

    def _start_stages(self) -> None:
        self._set_stage(Stage.NOTHING if self.hides_answers else Stage.VERDICT)

    def _set_stage(self, stage: Stage) -> None:
        if stage is not self.stage:
            self.stage = stage
            self.stage_changed.emit()

    def set_results(self, results: Results | None) -> None:
        if results is not self.results:
            self.results = results
            self.classified.emit()

    def pick_classes(self, names: Iterable[str]) -> None:
        self.picked_classes = frozenset(map(self.settings.class_id, names))
        self.classes_picked.emit()

    def _follow(self) -> None:
        state = self.state
        earlier = self.snapshot
        self.recorded = None
        self.succeeded.emit()
        self.changed.emit()
        # A long table's first count is not worth waiting for, on top of showing the table.
        patience = 0 if earlier is None and len(state.table) > _LONG_TABLE else PATIENCE

        def take(new: Snapshot) -> None:
            self.snapshot = new
            self.trained.emit()
            self._explain(patience)

        self.training.start(
            lambda progress: take_snapshot(state, earlier, progress),
            take,
            lambda failure: take(Snapshot(state, None, failure)),
            patience,
        )

    def _explain(self, patience: float = PATIENCE) -> None:
        model = self.model
        item = self.document.item
        self.explaining.start(
            lambda _progress: model.working_of(item) if model else None,
            self._take_working,
            self._lose_working,
            patience,
        )

    def _take_working(self, working: Working | None) -> None:
        self.working = working
        # A row of blanks is an item too, where blanks are values.
        is_blank_row = bool(working and len(working.lines) > 1 and self.document.item.cells)
        self.has_answers = is_blank_row or bool(self.filled_item().cells)
        self.worked.emit()

    def _lose_working(self, failure: Notice) -> None:
        self._take_working(None)
        self.announced.emit(failure)
