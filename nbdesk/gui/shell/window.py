"""The main window. It wires the panes together and does nothing else."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from nbdesk.gui.files.exporter import Exporter
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.preferences import settings
from nbdesk.gui.files.recovery import Recovery
from nbdesk.gui.files.reloader import Reloader
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.files.watcher import Watcher
from nbdesk.gui.jobs import Job
from nbdesk.gui.panes.data.pane import DataPane
from nbdesk.gui.panes.given.pane import GivenPane
from nbdesk.gui.panes.history.pane import HistoryPane
from nbdesk.gui.panes.prediction.pane import PredictionPane
from nbdesk.gui.panes.results.pane import ResultsPane
from nbdesk.gui.panes.training.pane import TrainingPane
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.session import Session
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.menus import Menus
from nbdesk.gui.shell.welcome import Welcome
from nbdesk.gui.widgets.banner import Banner
from nbdesk.gui.widgets.basics import framed, stack
from nbdesk.gui.widgets.tabbed import TabbedPanes
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _

_ROOMY = QSize(1400, 860)
_FRAME = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.session = session = Session(self)
        self.banner = Banner()
        self.checker = Checker(session)
        self.saver = Saver(session, self)
        self.opener = Opener(session, self.saver, self.banner, self)
        self.reloader = Reloader(session, self.banner, self)
        self.recovery = Recovery(session, self.banner, self.opener)
        self.watcher = Watcher(session, self.saver, self.opener, self.banner)
        self.data = DataPane(session)
        self.training = TrainingPane(session, self.checker)
        self.prediction = PredictionPane(session, self.checker)
        self.results = ResultsPane(session, self.saver, self.checker)
        self.history = HistoryPane(session, self.saver)
        self.given = GivenPane(session)
        self.exporter = Exporter(session, self.saver, self.checker, self)
        self.upper = TabbedPanes(self.data, self.results, self.history)
        self._lower = QStackedWidget()
        self._lower.addWidget(self.training)
        self._lower.addWidget(self.given)
        self._left = _splitter(Qt.Orientation.Vertical, {self.upper: 370, self._lower: 350})
        self._panes = _splitter(Qt.Orientation.Horizontal, {self._left: 830, self.prediction: 520})
        self.welcome = Welcome(self.opener)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._panes)
        self.setCentralWidget(framed(stack(self._pages, self.banner, grow=self._pages, margin=6)))
        self.menus = Menus(self, parts=self)
        self._may_close = False

        self.banner.watch(self.opener.job, _("Opening…"))
        self.banner.watch(self.reloader.job, _("Reading…"))
        self.banner.watch(self.saver.job, _("Saving…"))
        self.banner.watch(session.training, _("Counting…"), can_cancel=False, after_ms=400)
        self.banner.watch(session.editing, _("Working…"))
        self.banner.watch(self.data.columns.sorting, _("Working…"))
        self.banner.watch(self.results.reading, _("Reading…"))
        self.banner.watch(self.results.scoring, _("Classifying…"), can_cancel=False, after_ms=400)
        self.banner.watch(self.checker.doubting, _("Checking on rows that the model has not seen…"))
        self.banner.watch(self.checker.tuning, _("Tuning…"))
        session.tuning_wanted.connect(self.checker.tune)
        session.unlabelled_wanted.connect(self.results.take_unlabelled)
        self.upper.currentChanged.connect(self._refresh)
        session.announced.connect(self.banner.announce)
        session.opened.connect(self._show_page)
        session.changed.connect(self._refresh)
        for signal in (self.saver.saved, self.watcher.noticed):
            signal.connect(self._refresh)
            signal.connect(self.data.refresh)
            signal.connect(self.recovery.follow)
        self.data.options_wanted.connect(self.reloader.edit_options)
        self.setAcceptDrops(True)
        self._restore_layout()
        session.open(None)

    def _show_page(self) -> None:
        self._pages.setCurrentWidget(self._panes if self.session.is_open else self.welcome)
        self._lower.setCurrentWidget(self.training if self.session.has_training_rows else self.given)
        self.data.wanted.emit()
        self.welcome.refresh()
        (self.data.view if self.session.is_open else self.welcome).setFocus()

    def _refresh(self) -> None:
        document = self.session.document
        name = document.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – nbdesk" if self.session.is_open else "nbdesk[*]")
        self.setWindowModified(document.is_modified)
        self.menus.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # Later, so that the program that is dragging is not kept waiting by a question.
        QTimer.singleShot(0, self, lambda: self.opener.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.saver.when_safe(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self.save_layout()
            self.recovery.close()
            for timer in self.findChildren(QTimer):
                timer.stop()
            for job in self.findChildren(Job):
                job.shut_down()

    def _allow_closing(self) -> None:
        self._may_close = True
        # When a slow save came first, the close event that asked has long been refused.
        QTimer.singleShot(0, self, self.close)

    def take_over(self, other: "MainWindow") -> None:
        self.session.open(other.session.document if other.session.is_open else None)
        self.results.take_over(other.results)
        self.upper.tabs.setCurrentIndex(other.upper.tabs.currentIndex())
        self.training.tabs.setCurrentIndex(other.training.tabs.currentIndex())

    def close_without_asking(self) -> None:
        self.saver.job.finish()
        self._may_close = True
        self.close()

    def save_layout(self) -> None:
        stored = settings()
        stored.setValue("geometry", self.saveGeometry())
        if self.session.is_open:
            stored.setValue("left", self._left.saveState())
            stored.setValue("panes", self._panes.saveState())

    def _restore_layout(self) -> None:
        room = self.screen().availableSize()
        self.resize((room - _FRAME).boundedTo(_ROOMY))
        if room.height() < _ROOMY.height():
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("left", self._left.restoreState),
            ("panes", self._panes.restoreState),
        ):
            if isinstance(state := settings().value(key), QByteArray):
                restore(state)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=px(6))
    for widget in sizes:
        splitter.addWidget(widget)
    splitter.setSizes([10 * size for size in sizes.values()])
    return splitter
