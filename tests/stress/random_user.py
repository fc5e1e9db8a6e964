"""Someone who does anything that the window offers, without waiting for it, and answers dialogs anyhow."""

from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMenu,
    QMessageBox,
)
from shiboken6 import isValid

from nbdesk.document.edits.basic import Replace
from nbdesk.gui.jobs import Job
from nbdesk.model.evaluation.judging import Judging
from nbdesk.model.training.cost_table import CostTable
from nbdesk.model.training.options import Options
from tests.stress.controls import TEXTS, can_trigger, choose_from, operate, trigger

_EVERYDAY = ["undo", "undo", "redo", "paste", "use_row", "use_row", "record", "add_reviewed"]
_LEAVING = ("new", "open", "close", "recent", "samples")
_CHANGING_THE_LOOK = ("zoom", "colours", "language")
_RARELY = 0.2
"""Leaving would cut most jobs short, and a new look is slow to build."""
_PAINTED = 0.15
"""The share of the steps, since painting takes longer than most of them."""


def _delete_deferred():
    """Only an event loop that is really running does this by itself."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class RandomUser:
    def __init__(self, user, desk, rng, monkeypatch):
        self.window = user.window
        self.session = user.window.session
        self._user = user
        self.desk = desk
        self.rng = rng
        self.trail = deque(maxlen=30)
        self.commands = set()
        self._is_deliberate = False
        self._meant_path = None
        self._answering = QTimer(self.window, interval=3)
        self._answering.timeout.connect(self._answer)
        self._answering.start()
        # Sooner than for a person, so that checks and offers fall among the steps.
        self.window.checker.settling.setInterval(40)
        self.window.checker.offering.idling.setInterval(600)
        # The real file dialogs would let it wander out of its folder.
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_asked: (str(desk.to_open()), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_asked: str(desk.folder / "mail"))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._name_to_save)

    def step(self):
        ways = {
            self._command: 6,
            self._everyday_command: 4,
            self._control: 9,
            self._context_menu: 2,
            self._edit_cell: 4,
            self._fill_field: 3,
            self._review: 4,
            self._decide: 1,
            self._judge: 0.5,
            self._reload: 0.7,
            self._interrupt: 0.5,
        }
        (way,) = self.rng.choices(list(ways), list(ways.values()))
        self.trail.append(way.__name__)
        self.window.setUpdatesEnabled(self.rng.random() < _PAINTED)
        self._select_cells(self.window.data.view)
        if name := way():
            self.trail[-1] += f": {name}"
        self.tidy_up()
        if self.session.is_classifier:
            assert not self.window.prediction.labeller.isVisible()
            assert not len(self.session.state.table)

    def wait(self, until=lambda: True):
        # Joining a job takes no processor time, as asking after it does.
        for job in self.window.findChildren(Job):
            if isValid(job):
                job.finish()
        self._user.wait(until)

    def rest(self):
        """Until nothing is under way, and the check is done."""
        self.session.settling.emit()
        self.wait()
        self.tidy_up()
        self.wait(lambda: not self.window.checker.settling.isActive())

    @contextmanager
    def telling_how(self, raised):
        """Adds the latest steps to any failure, and to the exceptions that Qt has caught as `raised`."""
        try:
            yield
            if raised:
                raise raised[0][1]
        except Exception as error:
            error.add_note("\n".join(["The latest steps:", *self.trail]))
            raise

    def tidy_up(self):
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            choose_from(popup, self.rng) if isinstance(popup, QMenu) else operate(popup, self.rng)
            if popup is QApplication.activePopupWidget():
                popup.close()
        # PySide never frees a dialog that is found by `findChildren` after its `exec`, so those go first.
        _delete_deferred()
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        _delete_deferred()

    def _select_cells(self, view):
        cells = view.model()
        if cells.columnCount():
            line = self.rng.randrange(cells.rowCount() + 1)
            view.go_to(line, self.rng.randrange(cells.columnCount()), *self.rng.choices([1, 1, 2, 3], k=2))

    def _command(self):
        names = [name for name, action in self.window.menus.actions.items() if can_trigger(action)]
        weights = [_RARELY if name.startswith((*_LEAVING, *_CHANGING_THE_LOOK)) else 1 for name in names]
        return self._trigger(*self.rng.choices(names, weights))

    def _everyday_command(self):
        return self._trigger(self.rng.choice(_EVERYDAY))

    def _trigger(self, name):
        action = self.window.menus.actions[name]
        if not can_trigger(action):
            return None
        if self.rng.random() < 0.5:
            words = [*TEXTS, *self.session.state.table.names]
            lines = (self.rng.choices(words, k=2) for _line in range(self.rng.randint(1, 3)))
            QApplication.clipboard().setText("\n".join(map("\t".join, lines)))
        self.commands.add(name)
        return trigger(action, self.rng)

    def _control(self):
        return operate(self.window, self.rng)

    def _context_menu(self):
        pane = self.window.upper.currentWidget()
        if pane.isVisible() and (columns := pane.view.model().columnCount()):
            middle = pane.view.rect().center()
            if self.rng.random() < 0.7:
                pane.view.header.menu_wanted.emit(self.rng.randrange(columns), pane.view.mapToGlobal(middle))
            else:
                pane.view.customContextMenuRequested.emit(middle)

    def _edit_cell(self):
        if self.session.is_open and not self.session.is_classifier:
            view = self.window.data.view
            index = view.currentIndex()
            like_another = index.siblingAtRow(self.rng.randrange(index.row() + 1) if index.isValid() else 0)
            view.model().setData(index, self.rng.choice([self.rng.choice(TEXTS), like_another.data() or ""]))

    def _fill_field(self):
        fields = list(self.window.prediction.form.fields.values())
        for field in self.rng.sample(fields, min(len(fields), 2)):
            operate(field, self.rng)

    def _review(self):
        panes = [each for each in (self.window.results, self.window.history) if each.verdicts]
        if not panes:
            return self._trigger(self.rng.choice(["batch_file", "record"]))
        pane = self.rng.choice(panes)
        pane.take_focus()
        self._select_cells(pane.view)
        name = self.rng.choice([*pane.verdicts.classes, "new"])
        self.rng.choice([pane.review.confirm, pane.review.withdraw, lambda: pane.review.choose(name)])()
        return name

    def _decide(self):
        """A table of costs that is typed at random would nearly always be refused."""
        if self.session.is_classifier or not (model := self.session.model):
            return
        classes = model.classes
        decisions = [*classes, *self.rng.sample(["ask", "good"], self.rng.randrange(2))]
        costs = CostTable(classes, decisions, [self.rng.choices("0129", k=len(classes)) for _ in decisions])
        threshold = f"{self.rng.choice(classes)}=0.2"
        options = [Options(costs=costs), Options(threshold=threshold), Options(drop_rule=True)]
        self.session.choose("", self.rng.choice(options))

    def _judge(self):
        if self.session.is_open and self.session.has_training_rows:
            judging = self.rng.choice([Judging(), Judging(folds=3, seed=1), Judging(holdout=Decimal(40))])
            sheet = self.session.state.sheet
            test = self.rng.choice([None, sheet if sheet and sheet.origin else None])
            self.session.do("", Replace(judging=judging, test=test))

    def _reload(self):
        if (source := self.session.state.source) and source.path and source.path.parent == self.desk.folder:
            self.desk.edit_elsewhere(source.path)
            self._trigger("reload")

    def _interrupt(self):
        """Of the jobs that have a Cancel button."""
        window = self.window
        jobs = window.opener.job, window.saver.job, window.checker.tuning, window.results.loader.job
        for job in jobs:
            job.cancel()

    def _name_to_save(self, _parent, _title, _proposed, filters, _usual):
        return str(self._meant_path or self.desk.to_save(filters)), ""

    def _answer(self):
        if (dialog := QApplication.activeModalWidget()) is None:
            return
        # Its own timer, because this one sleeps while a dialog opens another.
        QTimer.singleShot(0, dialog, lambda: self._work_in(dialog))

    def _work_in(self, dialog):
        if dialog is not QApplication.activeModalWidget():
            return
        if isinstance(dialog, QMessageBox):
            buttons = dialog.buttons()
            giving_up = [
                each for each in buttons if dialog.buttonRole(each) == dialog.ButtonRole.DestructiveRole
            ]
            button = (giving_up or buttons)[-1] if self._is_deliberate else self.rng.choice(buttons)
            self.trail.append(f"  {dialog.text()[:40]!r}: {button.text()}")
            button.click()
            return
        if not self._is_deliberate and self.rng.random() < 0.65:
            self.trail.append(f"  in {dialog.windowTitle()}")
            self.trail[-1] += f": {operate(dialog, self.rng)}"
            return
        for job in dialog.findChildren(Job):
            job.finish()
        if buttons := dialog.findChild(QDialogButtonBox):
            buttons.button(QDialogButtonBox.StandardButton.Ok).click()
        if dialog.isVisible() and not self._is_deliberate and self.rng.random() < 0.5:
            dialog.reject()

    @contextmanager
    def meaning(self, path=None):
        """Meanwhile it gives up unsaved work, accepts what a dialog proposes, and saves to that path."""
        self.wait()
        self._is_deliberate = True
        self._meant_path = path
        try:
            yield
            self.wait()
        finally:
            self._is_deliberate = False
            self._meant_path = None

    def open(self, path):
        with self.meaning():
            self.window.opener.open(path)

    def classify(self, path):
        with self.meaning():
            self.window.results.loader.open(path)

    def add_sheet(self, name):
        with self.meaning():
            self.session.reread_wanted.emit(replace(self.session.state.source.options, add_sheet=(name,)))

    def hand_over(self):
        path = self.desk.folder / "classifier.nbdesk"
        with self.meaning(path):
            self.window.exchange.export_classifier()
        self.open(path)
        assert self.session.is_classifier

    def correct(self, names):
        for line, name in enumerate(names):
            self.window.results.view.go_to(line, 0)
            self.window.results.review.choose(name)
