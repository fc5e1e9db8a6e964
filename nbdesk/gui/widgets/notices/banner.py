"""The strip across the window for what concerns no one pane: progress, refusals, confirmations."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from nbdesk.gui.jobs import Job
from nbdesk.gui.widgets.basics import OneLine, button, clear, framed, row, stack
from nbdesk.gui.widgets.notices.notice_list import Entry, NoticeList, Remedy
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.notices import Notice

_CONFIRMATION_MS = 4000


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: dict[str, Entry] = {}
        self._busy: dict[Job, tuple[str, bool]] = {}
        self._fading = QTimer(self, singleShot=True, interval=_CONFIRMATION_MS)
        self._fading.timeout.connect(partial(self.withdraw, "confirmation"))
        self._rows = stack(gap=3)
        self.setLayout(self._rows)
        self.build()

    def build(self) -> None:
        """Makes its parts in the present language and size. What it has to say stays."""
        clear(self._rows)
        self.notices = NoticeList(in_sight=3)
        self._doing = OneLine()
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setFixedWidth(px(240))
        self.cancel = button(_("Cancel"), self._cancel, "link")
        self.progress = framed(row(self._doing, self._bar, self.cancel, grow=self._doing, margin=3), "info")
        self._rows.addWidget(self.notices)
        self._rows.addWidget(self.progress)
        self._show()

    def announce(self, what: Notice | str) -> None:
        if isinstance(what, Notice):
            self.post("refusal", str(what))
        else:
            self._entries.pop("refusal", None)
            self._entries["confirmation"] = Entry(what, is_warning=False)
            self._fading.start()
            self._show()

    def post(self, topic: str, text: str, remedies: Sequence[Remedy] = ()) -> None:
        """Replaces the earlier message on that topic, and stays until it is dealt with or dismissed."""
        self._entries[topic] = Entry(
            text, True, (*remedies, Remedy(_("Dismiss"), partial(self.withdraw, topic)))
        )
        self._show()

    def withdraw(self, topic: str) -> None:
        if self._entries.pop(topic, None):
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
        self._bar.setMaximum(1000 if share else 0)
        self._bar.setValue(round(1000 * share))

    def _cancel(self) -> None:
        if self._busy:
            list(self._busy)[-1].cancel()

    def _show(self) -> None:
        self.notices.show_entries(list(self._entries.values()))
        doing, can_cancel = list(self._busy.values())[-1] if self._busy else ("", False)
        self._doing.setText(_(doing) if doing else "")
        self.cancel.setVisible(can_cancel)
        self.progress.setVisible(bool(self._busy))
        self.setHidden(not (self._entries or self._busy))
