"""What passes between a classifier's author and its user: the classifier one way, the reviewed items back."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nbdesk.document import State
from nbdesk.document.batch.checking import outcome_of, outcome_without_rare
from nbdesk.document.batch.verdicts import history_verdicts
from nbdesk.document.edits.basic import Replace
from nbdesk.document.handover.reviewed import marked_as_exported, only_reviewed, reviewed_in
from nbdesk.document.project.saving import export_classifier
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.handover.dialog import Contents, HandoverDialog
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.dialogs import Role, ask
from nbdesk.language import _
from nbdesk.model.handover.revealed import revealed_by
from nbdesk.model.model import Model
from nbdesk.notices import Notice, Progress
from nbdesk.notices.files import replaces_own_project
from nbdesk.reports.classifier import classifier_of, cover_for
from nbdesk.reports.exports import CLASSIFIER_NAMES, HANDBACK_FORMATS
from nbdesk.reports.handback.content import Handback
from nbdesk.reports.handback.history import history_handback
from nbdesk.sheets.files import is_same_file


class Exchange(QObject):
    def __init__(self, session: Session, saver: Saver, checker: Checker, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._saver = saver
        self._checker = checker
        self._window = window
        self.job = Job(self)
        session.opened.connect(self.job.cancel)

    def export_classifier(self) -> None:
        if not (model := self._session.trained_model()):
            return
        state = self._session.state
        known = self._checker.known_outcome(model)

        def look_into(progress: Progress) -> Contents | None:
            if model.rows is None:
                return None
            outcome = known or outcome_of(model, state, progress)
            return Contents(revealed_by(model), outcome, partial(outcome_without_rare, model, state))

        self.job.start(look_into, partial(self._ask, state, model), self._session.announced.emit)

    def _ask(self, state: State, model: Model, contents: Contents | None) -> None:
        session = self._session
        if session.state is not state:
            self.export_classifier()
            return
        cover = replace(state.cover, title=state.cover.title or self._saver.stem())
        if (answer := HandoverDialog(self._window, model, cover, contents).answer()) is None:
            return
        if (path := self._ask_path()) is None:
            return
        cover = cover_for(path, answer.cover)
        if cover != session.state.cover:
            session.do(_("Title and note"), Replace(cover=cover))

        def write(_progress: Progress) -> Notice | None:
            return export_classifier(classifier_of(model, cover, answer.outcome, answer.least_rows), path)

        def written(set_aside: Notice | None) -> None:
            if set_aside:
                session.announced.emit(set_aside)

        self._saver.write(path, write, written)

    def _ask_path(self) -> Path | None:
        while path := self._saver.ask_path(_("Export a classifier"), CLASSIFIER_NAMES, _("classifier")):
            if not is_same_file(path, self._session.document.path):
                return path
            self._session.announced.emit(replaces_own_project(file=path.name))
        return None

    def export_reviewed(self) -> None:
        session = self._session
        if not (model := session.trained_model()):
            return
        if (with_exported := self._ask_which()) is None:
            return
        state = session.state
        document = session.document

        def handback(progress: Progress) -> Handback:
            reviewed = only_reviewed(model, state, with_exported, progress)
            entries = np.arange(len(reviewed.history))
            return history_handback(reviewed, history_verdicts(reviewed, model.classes), entries)

        def written(_result: None) -> None:
            if session.document is document:
                session.do(_("Export"), marked_as_exported(state, session.state))

        title = _("Export what you have reviewed")
        self._saver.export(title, HANDBACK_FORMATS, _("reviewed"), handback, done=written)

    def _ask_which(self) -> bool | None:
        """Whether those that have been exported before are wanted too. None if the user cancels."""
        new, exported = reviewed_in(self._session.state)
        if not exported:
            return False
        question = _("You have exported {count} of them before.").format(count=f"{exported:,}")
        detail = _("If the author has added those already, adding them again would count them twice.")
        answers = [(_("All of them"), Role.ActionRole)]
        if new:
            answers.insert(0, (_("Only the new ones"), Role.AcceptRole))
        answer = ask(self._window, question, detail, answers)
        return None if answer is None else answer == len(answers) - 1
