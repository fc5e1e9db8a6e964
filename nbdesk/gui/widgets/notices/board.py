"""Decides where each notice stands: in the first place in sight that has it, unless it is dismissed."""

from collections.abc import Sequence
from enum import IntEnum, auto

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets.notices.entry import Entry
from nbdesk.gui.widgets.notices.notice_list import NoticeList


class Place(IntEnum):
    """The nearer a place is to where a notice is acted on, the earlier it comes."""

    DATA = auto()
    TRAINING = auto()
    PREDICTION = auto()
    RESULTS = auto()
    BANNER = auto()


class Board(QObject):
    settled = Signal()
    dismissals_changed = Signal()

    def __init__(self, window: QObject) -> None:
        super().__init__(window)
        self._window = window
        self._dismissed: dict[str, Entry] = {}
        self._in_sight: set[str] = set()

    @property
    def has_dismissed(self) -> bool:
        return bool(self._dismissed)

    def is_shown(self, text: str) -> bool:
        return text in self._in_sight

    def dismiss(self, entry: Entry) -> None:
        if entry.withdraw:
            entry.withdraw()
        else:
            self._keep_dismissed(self._dismissed | {entry.identity: entry})

    def bring_back(self) -> None:
        self._keep_dismissed({})

    def start_item(self) -> None:
        lasting = {identity: each for identity, each in self._dismissed.items() if not each.is_about_item}
        if lasting != self._dismissed:
            self._keep_dismissed(lasting)

    def _keep_dismissed(self, dismissed: dict[str, Entry]) -> None:
        self._dismissed = dismissed
        self.settle()
        self.dismissals_changed.emit()

    def settle(self) -> None:
        self._in_sight = set()
        for notices in sorted(self._window.findChildren(Notices), key=lambda each: each.place):
            own = {
                entry.text: entry
                for entry in notices.offered
                if entry.identity not in self._dismissed and entry.text not in self._in_sight
            }
            notices.show_entries(list(own.values()))
            if notices.is_in_sight:
                self._in_sight |= own.keys()
        self.settled.emit()


class Notices(NoticeList):
    """A pane's list. The pane offers it all that applies, and the board leaves it what is not elsewhere."""

    def __init__(self, board: Board, place: Place, holder: QWidget, in_sight: int = 1) -> None:
        super().__init__(in_sight, board.dismiss)
        self._board = board
        self._holder = holder
        self.place = place
        self.offered: list[Entry] = []
        holder.installEventFilter(self)

    @property
    def is_in_sight(self) -> bool:
        return self.place is Place.BANNER or self._holder.isVisible()

    def offer(self, entries: Sequence[Entry]) -> None:
        is_same = list(entries) == self.offered
        self.offered = list(entries)
        if not is_same:
            self._board.settle()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and self.offered:
            self._board.settle()
        return False
