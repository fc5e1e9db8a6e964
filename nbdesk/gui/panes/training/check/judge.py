"""Says what the model is judged on, and asks for another choice."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPushButton, QRadioButton, QSizePolicy, QWidget

from nbdesk.document.batch.checking import rows_to_test
from nbdesk.document.batch.reading import read_sheet
from nbdesk.document.edits.basic import Replace
from nbdesk.document.sheet import Sheet
from nbdesk.document.state import State
from nbdesk.gui.files.opener import ask_file
from nbdesk.gui.jobs import Job
from nbdesk.gui.session.classes import FEW
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.basics import STRETCH, Choice, button, label, row, tooltip
from nbdesk.gui.widgets.dialogs import FormDialog
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.model.evaluation.folds import fold_count
from nbdesk.model.evaluation.judging import Judging, holdout_of, parse_folds, parse_holdout, parse_seed
from nbdesk.model.model import Model
from nbdesk.notices import Progress, Refusal
from nbdesk.notices.evaluation import no_test_chosen
from nbdesk.paths import printable
from nbdesk.sheets import ImportOptions

_USUAL_HOLDOUT = "30"
_NAMED_FOR_TESTING = re.compile(r"(?<![a-z])test|valid|测试|验证", re.IGNORECASE)


class _Unread(NamedTuple):
    path: Path
    options: ImportOptions


_Test = Sheet | _Unread


class Judge(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__(autoDefault=False)
        self._session = session
        self.reading = Job(self)
        self._short = self._long = ""
        self.setObjectName("judgedOn")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self.ask)
        session.reset.connect(self.reading.cancel)
        session.trained.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        """For the long text, whichever is shown."""
        width = self.fontMetrics().horizontalAdvance
        return super().sizeHint() + QSize(width(self._long) - width(self.text()), 0)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        self.setText(self._long if self.width() >= self.sizeHint().width() else self._short)

    def _refresh(self) -> None:
        state = self._session.state
        model = self._session.model
        if state.test:
            text = _("test file")
        elif state.judging.holdout is not None:
            text = _("{percent} % held out").format(percent=f"{state.judging.holdout:f}")
        elif model and model.rows and (folds := fold_count(model, state.judging)) < model.row_count:
            text = _("{count} folds").format(count=folds)
        else:
            text = _("leave one out")
        # With many classes, their own button needs the room.
        is_crowded = bool(model and len(model.classes) > FEW)
        self._short = f"{text} ▾"
        self._long = self._short if is_crowded else _("Judge on: {what}").format(what=self._short)
        self.updateGeometry()
        self._fit_text()
        self.setToolTip(
            tooltip(
                _("What the model is judged on: {what}").format(what=state.test.name if state.test else text)
            )
        )

    def ask(self) -> None:
        session = self._session
        if not ((model := session.trained_model()) and model.rows):
            return
        if (answer := _Question(self.window(), model, session.state).answer()) is None:
            return
        judging, test = answer
        if test is not None:
            self._read(judging, test)
        elif (judging, None) != (session.state.judging, session.state.test):
            session.do(_("Judge on"), Replace(judging=judging, test=None))

    def _read(self, judging: Judging, test: _Test) -> None:
        session = self._session
        state = session.state
        if not (model := session.trained_model()) or test is state.test:
            return

        def work(progress: Progress) -> Sheet:
            sheet = test if isinstance(test, Sheet) else read_sheet(model, *test, progress)
            if not _leaves_sheet_open(test, sheet):
                # A sheet that cannot be tested on is refused before it replaces anything.
                rows_to_test(model, replace(state, test=sheet), progress)
            return sheet

        def take(sheet: Sheet) -> None:
            if not _leaves_sheet_open(test, sheet):
                session.do(_("Judge on"), Replace(judging=judging, test=sheet))
            elif sheet.path and (name := _ask_sheet(self.window(), sheet)):
                self._read(judging, _Unread(sheet.path, sheet.options.for_other_sheet(name)))

        self.reading.start(work, take, session.announced.emit)


def _leaves_sheet_open(test: _Test, read: Sheet) -> bool:
    """Whether a workbook was chosen, but not yet one of its sheets."""
    return isinstance(test, _Unread) and test.options.sheet is None and len(read.sheet_names) > 1


def _ask_sheet(parent: QWidget, read: Sheet) -> str | None:
    names = list(read.sheet_names)
    choice = Choice(_("Sheet"), 24)
    likeliest = next(filter(_NAMED_FOR_TESTING.search, names), read.options.sheet)
    choice.offer(names, names.index(likeliest) if likeliest in names else 0)
    return FormDialog(
        parent, _("Judge on"), choice.currentText, label(_("Which sheet has the test rows?")), choice
    ).answer()


def _tests_at_hand(state: State) -> dict[str, _Test]:
    """The present one, the sheet in Results, and the other sheets of the table's workbook."""
    tests: dict[str, _Test] = {}
    if state.test:
        tests[state.test.name] = state.test
    if state.sheet and state.sheet.origin:
        tests[_("{name}, as in Results").format(name=state.sheet.name)] = replace(state.sheet, rulings={})
    if (source := state.source) and source.path:
        for each in source.like_sheets:
            unread = _Unread(source.path, source.options.for_other_sheet(each.name))
            tests.setdefault(f"{printable(source.path.name)} · {each.name}", unread)
    return tests


def _number_field(name: str, text: str, width: int = 60) -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setFixedWidth(px(width))
    return field


class _Question(FormDialog[tuple[Judging, _Test | None]]):
    def __init__(self, parent: QWidget, model: Model, state: State) -> None:
        judging = state.judging
        by_folds = QRadioButton(_("Cross-validation, in this many folds:"))
        by_holdout = QRadioButton(_("A held-out share of the rows, in percent:"))
        by_test = QRadioButton(_("A test file or sheet that has the classes:"))
        folds = _number_field(_("Folds"), str(fold_count(model, judging)))
        holdout = _number_field(
            _("Held-out share"), _USUAL_HOLDOUT if judging.holdout is None else f"{judging.holdout:f}"
        )
        seed = _number_field(_("Seed"), str(judging.seed), 90)
        tests = _tests_at_hand(state)
        test = Choice(_("Test rows"), 24)
        test.offer(list(tests), 0)
        test.setPlaceholderText(_("No file yet"))

        def choose_file() -> None:
            if path := ask_file(self, _("Judge on")):
                name = printable(path.name)
                tests[name] = _Unread(path, ImportOptions())
                test.offer(list(tests), list(tests).index(name))
                by_test.setChecked(True)

        def read() -> tuple[Judging, _Test | None]:
            if by_test.isChecked():
                if not tests:
                    raise Refusal(no_test_chosen())
                return judging, tests[test.currentText()]
            shuffled = Judging(seed=parse_seed(seed.text()))
            if by_holdout.isChecked():
                percent = parse_holdout(holdout.text())
                holdout_of(model.labels, percent)
                return replace(shuffled, holdout=percent), None
            count = parse_folds(folds.text(), model.row_count)
            # The usual number is not pinned down, so that it can follow the table's size.
            return replace(shuffled, folds=None if count == fold_count(model, Judging()) else count), None

        super().__init__(
            parent,
            _("Judge on"),
            read,
            row(by_folds, STRETCH, folds),
            row(by_holdout, STRETCH, holdout),
            by_test,
            row(test, button(_("Choose a file…"), choose_file), grow=test),
            row(label(_("Seed of the shuffle:")), STRETCH, seed),
            label(
                _("This changes only the check. The tables and the form always use every row."), "muted", True
            ),
        )
        group = QButtonGroup(self)
        for each in (by_folds, by_holdout, by_test):
            group.addButton(each)
        by_test.toggled.connect(seed.setDisabled)
        folds.textEdited.connect(partial(_choose, by_folds))
        holdout.textEdited.connect(partial(_choose, by_holdout))
        test.activated.connect(partial(_choose, by_test))
        by_own_rows = by_folds if judging.holdout is None else by_holdout
        chosen = by_test if state.test else by_own_rows
        chosen.setChecked(True)


def _choose(way: QRadioButton, _value: object) -> None:
    way.setChecked(True)
