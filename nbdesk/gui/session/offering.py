"""Tries tuning while the window is idle, so that the user hears when it would help."""

from PySide6.QtCore import QObject, QTimer, Signal

from nbdesk.document.offer import Offer, try_tuning
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.session import Session
from nbdesk.model.evaluation.metrics import TOO_FEW
from nbdesk.notices import Notice

_IDLE_MS = 1500


class Offering(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.offer: Offer | None = None
        """For the session's model."""
        self._is_declined = False
        self.trying = Job(self)
        self.idling = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self.idling.timeout.connect(self._start)
        session.opened.connect(self._start_afresh)

    @property
    def notice(self) -> Notice | None:
        model = self._session.model
        return self.offer.notice(model.rule) if self.offer and model else None

    def try_when_idle(self) -> None:
        if not (self._is_declined or self.offer or self._session.settings.tuning):
            self.idling.start()

    def withdraw(self) -> None:
        """The model has changed, or is being tuned in earnest."""
        self.idling.stop()
        self.trying.cancel()
        self._take(None)

    def decline(self) -> None:
        """Whoever has gone back to the plain model is not asked again about this document."""
        self._is_declined = True
        self.withdraw()

    def _start_afresh(self) -> None:
        self._is_declined = False
        self.withdraw()

    def _start(self) -> None:
        snapshot = self._session.snapshot
        if not (snapshot and (model := snapshot.model) and model.rows):
            return
        # A short table of counts is an exercise, however many cases it stands for.
        if min(model.row_count, len(snapshot.state.table)) < TOO_FEW:
            return
        self.trying.start(
            lambda progress: try_tuning(snapshot.state, model, progress),
            self._take,
            # Nobody asked for this, so its refusal is nobody's concern.
            lambda _refusal: None,
            patience=0,
        )

    def _take(self, offer: Offer | None) -> None:
        if offer is not self.offer:
            self.offer = offer
            self.changed.emit()
