"""The main window. It wires the panes together and does nothing else.

It can be shown before the rest of the program has been imported, so its methods import what they wire.
"""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from nbdesk.gui.jobs import Job
from nbdesk.gui.jobs.precedence import WINDOW
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.geometry import Geometry
from nbdesk.gui.shell.welcome import Welcome
from nbdesk.gui.widgets.basics import framed, stack
from nbdesk.language import N_
from nbdesk.language.catalogue import language

_WAIT_MS = 50


class MainWindow(QMainWindow):
    def __init__(self, appearance: Appearance, starts_small: bool = False) -> None:
        super().__init__()
        self.appearance = appearance
        self._geometry = Geometry(self, starts_small)
        self.is_furnished = False

    def furnish(self) -> None:
        """Gives it all that it does."""
        from nbdesk.gui.files.exporter import Exporter
        from nbdesk.gui.files.forgetter import Forgetter
        from nbdesk.gui.files.opener import Opener
        from nbdesk.gui.files.recovery import Recovery
        from nbdesk.gui.files.reloader import Reloader
        from nbdesk.gui.files.saver import Saver
        from nbdesk.gui.files.watcher import Watcher
        from nbdesk.gui.handover.exchange import Exchange
        from nbdesk.gui.handover.keeper import Keeper
        from nbdesk.gui.session.checker import Checker
        from nbdesk.gui.session.session import Session
        from nbdesk.gui.widgets.notices.banner import Banner

        self.is_furnished = True
        session = Session(self)
        self.session = session
        self.banner = Banner(session.board)
        self.checker = Checker(session)
        self.saver = Saver(session, self)
        self.opener = Opener(session, self.saver, self.banner, self)
        self.reloader = Reloader(session, self.banner, self)
        self.recovery = Recovery(session, self.banner, self.opener)
        self.watcher = Watcher(session, self.saver, self.opener, self.banner)
        self.exporter = Exporter(session, self.saver, self.checker, self)
        self.forgetter = Forgetter(session, self.saver, self.banner)
        self.exchange = Exchange(session, self.saver, self.checker, self)
        self.keeper = Keeper(session, self.banner, self.opener)
        self._may_close = False
        self._rebuilding = QTimer(self, singleShot=True)
        self._rebuilding.timeout.connect(self._rebuild)
        self._layout = stack(self.banner, margin=6)
        self.setCentralWidget(framed(self._layout))

        self.banner.watch(self.opener.job, N_("Opening…"))
        self.banner.watch(self.reloader.job, N_("Reading…"))
        self.banner.watch(self.saver.job, N_("Saving…"))
        self.banner.watch(session.training, N_("Counting…"), can_cancel=False, after_ms=400)
        self.banner.watch(session.editing, N_("Working…"))
        self.banner.watch(self.checker.doubting, N_("Checking on rows that the model has not seen…"))
        self.banner.watch(self.checker.tuning, N_("Tuning…"))
        self.banner.watch(self.exchange.job, N_("Checking on rows that the model has not seen…"))
        self.appearance.changed.connect(self._rebuilding.start)
        session.tuning_wanted.connect(self.checker.tune)
        session.announced.connect(self.banner.announce)
        session.succeeded.connect(self.banner.follow_edit)
        session.item_changed.connect(self.banner.follow_form)
        for signal in (self.saver.written, session.opened):
            signal.connect(partial(self.banner.withdraw, "writing"))
        session.opened.connect(partial(self.banner.withdraw, "confirmation"))
        for signal in (self.saver.saved, self.watcher.noticed):
            signal.connect(self._refresh)
            signal.connect(self.recovery.follow)
        self.setAcceptDrops(True)
        self._build()
        session.changed.connect(self._refresh)
        session.stage_changed.connect(self._refresh)
        session.open(None)
        session.opened.connect(self._fit_document)

    def _build(self) -> None:
        """All that depends on the language, the colours or the zoom."""
        from nbdesk.gui.handover.cover import CoverCard
        from nbdesk.gui.panes.data.pane import DataPane
        from nbdesk.gui.panes.history.pane import HistoryPane
        from nbdesk.gui.panes.prediction.pane import PredictionPane
        from nbdesk.gui.panes.results.pane import ResultsPane
        from nbdesk.gui.panes.training.pane import TrainingPane
        from nbdesk.gui.shell.menus import Menus
        from nbdesk.gui.shell.room import Room
        from nbdesk.gui.shell.workplace import controls_of
        from nbdesk.gui.widgets.tabbed import TabbedPanes

        session = self.session
        self.data = DataPane(session)
        self.training = TrainingPane(session, self.checker)
        self.prediction = PredictionPane(session, self.checker)
        self.results = ResultsPane(session, self.saver, self.checker, self.banner)
        self.history = HistoryPane(session, self.saver)
        self.upper = TabbedPanes(self.data, self.results, self.history)
        self.cover = CoverCard(session, self.results.loader.choose_file, self.exchange.export_reviewed)
        self.room = Room(session, self.cover, self.upper, self.training, self.prediction)
        self.welcome = Welcome(self.opener)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.room.panes)
        self._layout.insertWidget(0, self._pages, 1)
        self._controls = controls_of(self._pages)
        self.menus = Menus(self, parts=self)

        self.banner.watch(self.data.grid.arranging, N_("Working…"))
        self.banner.watch(self.training.check.judge.reading, N_("Reading…"))
        self.banner.watch(self.results.loader.job, N_("Reading…"))
        self.banner.watch(self.results.scorer.job, N_("Classifying…"), can_cancel=False, after_ms=400)
        # After the panes, so that the focus moves only once they all show the new document.
        session.reset.connect(self._show_page)
        session.unlabelled_wanted.connect(self.results.loader.take_unlabelled)
        session.classifying_wanted.connect(self.results.loader.open)
        session.sheet_wanted.connect(self.results.loader.open_source_sheet)
        self.saver.saved.connect(self.data.refresh)
        self.upper.currentChanged.connect(self._refresh)
        self.room.changed.connect(self._refresh)
        self.cover.tables.clicked.connect(self.room.show_tables)

    def _rebuild(self) -> None:
        """Replaces the panes and menus. The session, its jobs and its recovery copy carry on."""
        from nbdesk.gui.shell.workplace import Workplace

        # A question, or a job of the panes' own, must have its panes to come back to.
        if QApplication.activeModalWidget() or any(job.is_busy for job in self._pages.findChildren(Job)):
            self._rebuilding.start(_WAIT_MS)
            return
        self._rebuilding.setInterval(0)
        QApplication.inputMethod().commit()
        self.recovery.keep()
        self._save_layout()
        workplace = Workplace(self, self._controls)
        self.setUpdatesEnabled(False)
        self.session.reset.disconnect(self._show_page)
        _delete_silently(self._pages)
        _delete_silently(self.menuBar())
        spoken = language()
        self.appearance.apply()
        # Qt would tell the window only later, and the new panes would inherit its old font.
        QApplication.sendEvent(self, QEvent(QEvent.Type.ApplicationFontChange))
        self.banner.build()
        self._build()
        self.appearance.dress()
        if language() != spoken:
            self._change_language()
        self.session.show_in_new_panes()
        self._layout.activate()
        workplace.restore(self, self._controls)
        self.setUpdatesEnabled(True)

    def _change_language(self) -> None:
        self.session.document.forget_labels()
        self.banner.withdraw("confirmation")
        self.recovery.offer_orphans()
        self.reloader.look_afresh()
        self.watcher.start_afresh()

    def _show_page(self) -> None:
        self._pages.setCurrentWidget(self.room.panes if self.session.is_open else self.welcome)
        self.upper.start_with(self.history if self.session.is_classifier else self.data)
        self.welcome.refresh()
        if self.session.is_classifier:
            self.prediction.focus_when_ready()
        elif self.session.is_open:
            self.room.pane(self.room.in_sight()[0]).take_focus()
        else:
            self.welcome.setFocus()

    def _fit_document(self) -> None:
        self._geometry.switch(is_small=self.session.is_classifier)

    def _refresh(self) -> None:
        from nbdesk.gui.shell.room import TRAINING

        document = self.session.document
        is_classifier = self.session.is_classifier
        name = (document.state.cover.title if is_classifier else document.name).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – nbdesk" if self.session.is_open else "nbdesk[*]")
        self.setWindowModified(document.is_modified and not is_classifier)
        self.cover.tables.setChecked(TRAINING in self.room.in_sight())
        self.menus.refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with WINDOW.taken():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # Later, so that the program that is dragging is not kept waiting by a question.
        QTimer.singleShot(0, self, partial(self._take_dropped, paths))

    def _take_dropped(self, paths: list[Path]) -> None:
        from nbdesk.document.project.file import SUFFIX

        if self.session.is_classifier and len(paths) == 1 and paths[0].suffix.lower() != SUFFIX:
            self.results.loader.open(paths[0])
        else:
            self.opener.open_each(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.is_furnished:
            return
        if not self._may_close:
            self.saver.when_safe(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self._save_layout()
            self.recovery.close()
            self.keeper.close()
            for timer in self.findChildren(QTimer):
                timer.stop()
            for job in self.findChildren(Job):
                job.shut_down()

    def _allow_closing(self) -> None:
        self._may_close = True
        # When a slow save came first, the close event that asked has long been refused.
        QTimer.singleShot(0, self, self.close)

    def _save_layout(self) -> None:
        self._geometry.save()
        if self.session.is_open:
            self.room.save()


def _delete_silently(widget: QWidget) -> None:
    """An editor that lost the focus would otherwise hand in its half-typed text."""
    for part in widget.findChildren(QObject):
        part.blockSignals(True)
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(widget, QEvent.Type.DeferredDelete)
