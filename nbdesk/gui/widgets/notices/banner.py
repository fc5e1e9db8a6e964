"""What concerns no one pane. Warnings and refusals are a strip across the window; the rest is a toast."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import clear, stack
from nbdesk.gui.widgets.notices.board import Board, Notices, Place
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.gui.widgets.notices.toast import Toast
from nbdesk.language import _
from nbdesk.notices import Notice, Scope, Severity
from nbdesk.notices.files import cannot_write

_CONFIRMATION_MS = 4000


class Banner(QWidget):
    notices: Notices

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._refusal: Notice | None = None
        self._entries: dict[str, Entry] = {}
        self._confirmation = ""
        self._toast: Toast | None = None
        self._busy: dict[Job, tuple[str, bool]] = {}
        self._fading = QTimer(self, singleShot=True, interval=_CONFIRMATION_MS)
        self._fading.timeout.connect(partial(self.withdraw, "confirmation"))
        self._rows = stack(gap=3)
        self.setLayout(self._rows)
        self.build()
        board.settled.connect(self._take_room)

    def build(self) -> None:
        """Makes its parts in the present language and size. What it has to say stays."""
        if self._rows.count():
            self.notices.offer([])
        clear(self._rows)
        self.notices = Notices(self._board, Place.BANNER, self, in_sight=3)
        self._rows.addWidget(self.notices)
        if self._toast:
            self._toast.hide()
            self._toast.deleteLater()
            self._toast = None
        self._show()

    def announce(self, what: Notice | str) -> None:
        """A refusal, or a sentence that confirms a success."""
        if isinstance(what, Notice):
            self.refuse(what)
        else:
            self.withdraw("refusal")
            self._confirmation = what
            self._show()
            self._fading.start()

    def refuse(self, refusal: Notice, remedies: Sequence[Remedy] = (), text: str = "") -> None:
        """It stays until the next success. But that a file is not written holds until one is."""
        self.withdraw("confirmation")
        if refusal.is_a(cannot_write):
            self.report("writing", refusal)
        else:
            self._refusal = refusal
            self.post("refusal", text or str(refusal), refusal.severity, remedies)

    def follow_edit(self) -> None:
        self.withdraw("refusal")

    def follow_form(self) -> None:
        """Typing in the form mends only what was wrong with the item, or with the last request."""
        if self._refusal and self._refusal.scope in (Scope.ITEM, Scope.REQUEST):
            self.withdraw("refusal")

    def report(self, topic: str, notice: Notice, remedies: Sequence[Remedy] = ()) -> None:
        self.post(topic, str(notice), notice.severity, remedies)

    def post(self, topic: str, text: str, severity: Severity, remedies: Sequence[Remedy] = ()) -> None:
        """Replaces the earlier message on that topic, and stays until it is dealt with or dismissed."""
        withdraw = partial(self.withdraw, topic)
        self._entries[topic] = Entry(text, severity, tuple(remedies), withdraw=withdraw)
        self._show()

    def withdraw(self, topic: str) -> None:
        if topic == "confirmation" and self._confirmation:
            self._confirmation = ""
            self._show()
        elif self._entries.pop(topic, None):
            self._show()

    def watch(self, job: Job, doing: str, can_cancel: bool = True, after_ms: int = 0) -> None:
        """Shows the job's progress whenever it takes a while. `doing` is not yet translated."""
        delay = QTimer(job, singleShot=True, interval=after_ms)

        def appear() -> None:
            self._busy[job] = doing, can_cancel
            self._show()

        def follow(is_busy: bool) -> None:
            if is_busy:
                delay.start()
            else:
                delay.stop()
                self._busy.pop(job, None)
                self._show()

        delay.timeout.connect(appear)
        job.busy_changed.connect(follow)
        job.progressed.connect(self._show_share)

    def _show_share(self, share: float) -> None:
        if self._toast:
            self._toast.show_share(share)

    def _cancel(self) -> None:
        if self._busy:
            list(self._busy)[-1].cancel()

    def _show(self) -> None:
        self.notices.offer(list(self._entries.values()))
        doing, can_cancel = list(self._busy.values())[-1] if self._busy else ("", False)
        if self._toast is None and (doing or self._confirmation):
            # Only by now is the banner in its window.
            self._toast = Toast(self, self._cancel)
        if self._toast:
            self._toast.tell(self._confirmation, _(doing) if doing else "", can_cancel)
        self._take_room()

    def _take_room(self) -> None:
        self.setHidden(not self.notices.entries)
