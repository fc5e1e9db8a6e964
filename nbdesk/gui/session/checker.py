"""Checks the model in the background whenever it has settled, and tunes it on request."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from nbdesk.document import State
from nbdesk.document.batch.checking import check_of, doubts_of
from nbdesk.document.edits.basic import Replace
from nbdesk.document.tuning import tune_document
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.offering import Offering
from nbdesk.gui.session.session import Session
from nbdesk.language import _
from nbdesk.model.evaluation.check import Check
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.model.evaluation.trial import Trial
from nbdesk.model.model import Model
from nbdesk.model.settings import Settings
from nbdesk.notices import Notice, Progress
from nbdesk.notices.evaluation import threshold_outdated

_SETTLING_MS = 300


def _is_same(model: Model | None, other: Model) -> bool:
    """Whether the two give the same posteriors."""
    if not (model and model.rows and other.rows) or model.table is not other.table:
        return False
    return _bearing_on_posteriors(model.settings) == _bearing_on_posteriors(other.settings)


def _bearing_on_posteriors(settings: Settings) -> Settings:
    return replace(settings.without_rule(), class_is_guess=False)


def _has_same_classes(model: Model, other: Model) -> bool:
    return model.class_column.id == other.class_column.id and model.classes == other.classes


def _warm(outcome: Outcome) -> object:
    """Asked for here, these are ready when the UI thread wants them."""
    ranked = outcome.class_of_interest
    ranking = None if ranked is None else outcome.held_out.ranking(ranked)
    return outcome.confusion, outcome.held_out.calibration, outcome.held_out.log_loss, outcome.doubts, ranking


class Checker(QObject):
    checked = Signal()
    tried = Signal()
    """Tuning has finished, whether or not it helped."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._model: Model | None = None
        self._judged_on: tuple[object, object] = (None, None)
        self._trial: Trial | None = None
        """The trial of the tuning that has just been adopted, for the next check to reuse."""
        self.check: Check | None = None
        """The check of the session's model; None while that is being worked out."""
        self.refusal: Notice | None = None
        """Why there will be no check."""
        self.doubts: tuple[Notice, ...] = ()
        """For the screen only. While the classes stay the same, so do these, so as not to flicker."""
        self.last_trial: Notice | None = None
        self.checking = Job(self)
        self.doubting = Job(self)
        self.tuning = Job(self)
        self.offering = Offering(session)
        self.settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self.settling.timeout.connect(self._start)
        self.tuning.busy_changed.connect(self._resume)
        session.opened.connect(self._start_afresh)
        session.trained.connect(self._follow)

    def _start_afresh(self) -> None:
        self.tuning.cancel()
        self.doubting.cancel()
        self.doubts = ()
        self.last_trial = None
        self._trial = None

    def _follow(self) -> None:
        model = self._session.model
        state = self._session.snapshot.state if self._session.snapshot else self._session.state
        judged_on = state.judging, state.test
        is_same_model = bool(model and _is_same(self._model, model))
        if not is_same_model:
            self.offering.withdraw()
        if not (is_same_model and judged_on == self._judged_on):
            self.checking.cancel()
            self.settling.stop()
            self.check = None
            self.refusal = None
            if model and model.rows:
                self.settling.start()
            if not (model and self._model and _has_same_classes(model, self._model)):
                self.doubts = ()
        self._model = model
        self._judged_on = judged_on
        self.checked.emit()

    def _start(self) -> None:
        if (model := self._model) is None or self._session.snapshot is None:
            return
        state = self._session.snapshot.state
        trial = self._trial if self._trial and self._trial.settings.tuning is model.settings.tuning else None
        self._trial = None

        def work(progress: Progress) -> Check:
            found = check_of(model, state, progress, trial)
            _warm(found.outcome)
            return found

        self.checking.start(work, self._take, self._refuse, patience=0)

    def _take(self, found: Check) -> None:
        self.check = found
        self.doubts = found.outcome.doubts
        self.offering.try_when_idle()
        self.checked.emit()

    def _refuse(self, refusal: Notice) -> None:
        self.refusal = refusal
        self.checked.emit()

    def known_outcome(self, model: Model) -> Outcome | None:
        return self.check.outcome if self.check and _is_same(self._model, model) else None

    def when_checked(self, model: Model, go_on: Callable[[Model], object]) -> None:
        """Goes on once the model has its own cautions, which whatever is exported must carry."""
        if (outcome := self.known_outcome(model)) is not None:
            go_on(model.with_doubts(outcome.doubts))
            return
        state = self._session.state
        self.doubting.start(
            lambda progress: doubts_of(model, state, progress),
            lambda doubts: go_on(model.with_doubts(doubts)),
            self._session.announced.emit,
        )

    def when_judged(self, model: Model, go_on: Callable[[Check | None], object]) -> None:
        """Goes on with the whole check. Given probabilities have none."""
        if model.rows is None or self.known_outcome(model) is not None:
            go_on(self.check)
            return
        state = self._session.state
        self.doubting.start(
            lambda progress: check_of(model, state, progress), go_on, self._session.announced.emit
        )

    def tune(self) -> None:
        if not self._session.trained_model():
            return
        state = self._session.state
        offer = self.offering.offer
        self.offering.withdraw()
        if offer and not offer.is_of_sample:
            # A threshold may have been set since, which changes no posterior.
            settings = replace(state.settings, tuning=offer.trial.settings.tuning)
            self._adopt(state, replace(offer.trial, settings=settings))
            return
        self.checking.cancel()
        self.settling.stop()
        self.tuning.start(
            lambda progress: tune_document(state, progress),
            lambda trial: self._adopt(state, trial),
            self._session.announced.emit,
        )

    def _resume(self) -> None:
        if self.check is None and self.refusal is None and self._model and not self.tuning.is_busy:
            self.settling.start()

    def _adopt(self, state: State, trial: Trial) -> None:
        session = self._session
        if session.state.table is not state.table or session.settings != state.settings:
            self.tune()
            return
        self.last_trial = trial.notice
        self._trial = trial
        if trial.outcome:
            self.doubts = trial.outcome.doubts
        if trial.settings != session.settings:
            session.do(_("Tune"), Replace(settings=trial.settings))
            self._question_threshold()
        self._resume()
        self.tried.emit()

    def untune(self) -> None:
        self.last_trial = None
        self.offering.decline()
        self._session.change_settings(_("Back to the plain model"), Settings.plain)
        self._question_threshold()

    def _question_threshold(self) -> None:
        """Plain posteriors are far more extreme than tuned ones, so one threshold cannot suit both."""
        if threshold := self._session.settings.threshold:
            self._session.announced.emit(threshold_outdated(threshold=float(threshold.least)))
