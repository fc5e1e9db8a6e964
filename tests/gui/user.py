import time

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListView,
    QTabBar,
    QWidget,
)

from nbdesk.gui.jobs import Job


class User:
    """Works the real window with the mouse and the keyboard, and reads what it shows."""

    def __init__(self, window):
        self.window = window
        self.problems = []

    @property
    def table(self):
        return self.find("dataTable")

    def find(self, name):
        return self.window.findChild(QWidget, name)

    def wait(self, until=lambda: True):
        deadline = time.monotonic() + 60
        QApplication.processEvents()
        while any(job.is_busy for job in self.window.findChildren(Job)) or not until():
            assert time.monotonic() < deadline
            time.sleep(0.003)
            QApplication.processEvents()
        if self.problems:
            raise self.problems[0]
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
        QApplication.processEvents()

    def settle(self):
        """Before anything is measured. A change of size takes a turn for each layout that it passes."""
        for _turn in range(4):
            self.wait()

    def leave(self):
        """Closes the window, giving up whatever is unsaved."""
        self.window.saver.job.finish()
        self.window.session.settling.emit()
        self.window.session.open(None)
        self.window.close()

    def choose_look(self, key, value):
        old = self.window.data
        self.window.appearance.choose(key, value)
        self.wait(lambda: self.window.data is not old)

    def open(self, path):
        self.window.opener.open(path)
        self.wait()

    def classify(self, path):
        self.window.results.loader.open(path)
        self.wait()

    def confirm(self, line, view="resultsTable"):
        """As the cells' own menu does."""
        self.click_cell(line, 0, self.find(view))
        self.window.upper.currentWidget().review.confirm()
        self.wait()

    def listed(self, *names, view="resultsTable"):
        """The cells in those columns, for each row in view."""
        positions = [self.classes(view).index(name) + 1 for name in names]
        return [[row[position] for position in positions] for row in self.rows(view)]

    def menu(self, name):
        self.window.menus.actions[name].trigger()
        self.wait()

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, keys)
        self.wait()

    def type(self, text):
        """As an input method delivers it: composed, then committed."""
        QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent("pin yin", []))
        commit = QInputMethodEvent()
        commit.setCommitString(text)
        QApplication.sendEvent(QApplication.focusWidget(), commit)
        if matches := self.matches():
            matches.hide()
        self.wait()

    def matches(self):
        """The list of matches, if one is open."""
        windows = QApplication.topLevelWidgets()
        return next((each for each in windows if isinstance(each, QListView) and each.isVisible()), None)

    def click_cell(self, row, column, view=None, modifier=Qt.KeyboardModifier.NoModifier):
        view = view or self.table
        index = view.model().index(row, column)
        view.scrollTo(index)
        view.setFocus()
        QTest.mouseClick(
            view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center()
        )
        self.wait()

    def edit_cell(self, row, column, text):
        self.click_cell(row, column)
        self.type(text)
        self.press("Return")

    def field(self, name, within=None):
        return next(
            w
            for w in (within or self.find("predictionForm")).findChildren(QWidget)
            if w.accessibleName() == name
        )

    def fill(self, item):
        for name, text in item.items():
            field = self.field(name)
            field.setFocus()
            (field.lineEdit() if isinstance(field, QComboBox) else field).selectAll()
            self.type(text)

    def click(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        button = next(
            b
            for b in buttons
            if b.isVisible() and text in (b.text().replace("&", "").strip(), b.accessibleName())
        )
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))
        if within is None or within.window() is self.window:
            self.wait()

    def more(self, pane, text):
        """Chooses from the pane's own menu."""
        pane.menu.popup(pane.more.mapToGlobal(QPoint()))
        action = next(each for each in pane.menu.actions() if each.text().replace("&", "") == text)
        pane.menu.close()
        action.trigger()
        self.wait()

    def tab(self, text):
        tabs, position = next(
            (tabs, position)
            for tabs in self.window.findChildren(QTabBar)
            for position in range(tabs.count())
            if tabs.isVisible() and tabs.tabText(position) == text
        )
        QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(position).center())
        self.wait()

    def column_menu(self, position, text, view=None):
        view = view or self.table
        view.header.menu_wanted.emit(position, view.mapToGlobal(view.rect().center()))
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().split("\t")[0] == text)
        menu.close()
        action.trigger()
        self.wait()

    def answer(self, *steps):
        """Deals with the dialogs to come: for each a button's text, a path to choose, or a function."""
        seen, pending, timer = [], list(steps), QTimer(self.window, interval=5)

        def look():
            if (dialog := QApplication.activeModalWidget()) is None:
                return
            step = pending.pop(0)
            timer.stop()
            seen.append(self.text(dialog))
            try:
                if isinstance(step, str):
                    self.click(step, dialog)
                elif callable(step):
                    step(dialog)
                else:
                    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(step))
                    QFileDialog.accept(dialog)
            except BaseException as error:
                self.problems.append(error)
                dialog.reject()
            if pending:
                timer.start()

        timer.timeout.connect(look)
        timer.start()
        return seen

    def text(self, widget=None):
        return "\n".join(
            label.text() for label in (widget or self.window).findChildren(QLabel) if label.isVisible()
        )

    def rows(self, view):
        """Each row's heading and cells; of a figure, only what comes before its decimal."""
        model = (self.find(view) if isinstance(view, str) else view).model()
        return [
            [model.headerData(row, Qt.Orientation.Vertical)]
            + [model.index(row, column).data().split("  ")[0] for column in range(model.columnCount())]
            for row in range(model.rowCount())
        ]

    def classes(self, view):
        model = self.find(view).model()
        return [model.headerData(column, Qt.Orientation.Horizontal) for column in range(model.columnCount())]

    def cells(self):
        return [row[1:] for row in self.rows("dataTable")]

    def numerators(self):
        """Of the working. For an empty form, whose working has no more, the priors."""
        rows = self.rows("workingTable")
        return rows[0 if len(rows) == 1 else -3][1:]
