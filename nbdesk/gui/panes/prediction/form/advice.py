"""Works out, off the UI thread, which fields matter most and which blank one would tell the most."""

from PySide6.QtCore import QObject, Signal

from nbdesk.gui.files.preferences import preference, settings
from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.prediction.form.tick_fields import is_tick_column
from nbdesk.gui.session.session import Session
from nbdesk.gui.session.snapshot import Snapshot
from nbdesk.model.evaluation.telling import by_information, most_telling
from nbdesk.notices import Progress
from nbdesk.table import Item

MANY_FIELDS = 8
"""A form with more can be searched and reordered."""
_PATIENCE = 0.003
"""Seconds. The advice may come a moment after the verdict, but must not hold it up."""


class Advice(QObject):
    reordered = Signal()
    marked = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.is_by_importance = preference("field_order") == "importance"
        self.ranks: dict[str, int] = {}
        """By column name. Empty while the fields are in the table's order."""
        self.next_field: str | None = None
        self._ranking = Job(self)
        self._choosing = Job(self)
        session.trained.connect(self._rank)
        session.worked.connect(self._choose)

    def order_by_importance(self, is_wanted: bool) -> None:
        self.is_by_importance = is_wanted
        settings().setValue("field_order", "importance" if is_wanted else "")
        self._rank()

    def _rank(self) -> None:
        model = self._session.model
        if model and self.is_by_importance and len(model.asked) > MANY_FIELDS:
            self._ranking.start(lambda progress: by_information(model, progress), self._take_order)
        else:
            self._ranking.cancel()
            self._take_order([])

    def _take_order(self, names: list[str]) -> None:
        if names != list(self.ranks):
            self.ranks = {name: rank for rank, name in enumerate(names)}
            self.reordered.emit()

    def _choose(self) -> None:
        snapshot = self._session.snapshot
        # The advice is for the item in the form, and never for the one just recorded.
        working = self._session.working if self._session.has_answers else snapshot and snapshot.priors
        if not (snapshot and (model := snapshot.model) and working and working.classes == model.classes):
            self._choosing.cancel()
            self._take_next(None)
            return
        item = self._session.document.item

        def work(progress: Progress) -> str | None:
            unanswered = _unanswered(snapshot, item)
            return most_telling(model, working, unanswered, progress) if len(unanswered) > 1 else None

        # The mark must not hide the factors of a field that has just been filled in.
        if self.next_field in model.by_column and item.text(model.attributes[self.next_field]):
            self._take_next(None)
        self._choosing.start(work, self._take_next, patience=_PATIENCE)

    def _take_next(self, name: str | None) -> None:
        if name != self.next_field:
            self.next_field = name
            self.marked.emit()


def _unanswered(snapshot: Snapshot, item: Item) -> list[str]:
    """A box that is not ticked is an answer."""
    settings = snapshot.state.settings
    answered = settings.answers(item).cells
    blank = (snapshot.state.table.attributes[each] for each in settings.asked() if each not in answered)
    return [column.name for column in blank if not is_tick_column(snapshot, column)]
