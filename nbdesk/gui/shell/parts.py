"""What the menus act on."""

from typing import Protocol

from nbdesk.gui.files.exporter import Exporter
from nbdesk.gui.files.opener import Opener
from nbdesk.gui.files.reloader import Reloader
from nbdesk.gui.files.saver import Saver
from nbdesk.gui.handover.cover import CoverCard
from nbdesk.gui.handover.exchange import Exchange
from nbdesk.gui.panes.data.pane import DataPane
from nbdesk.gui.panes.history.pane import HistoryPane
from nbdesk.gui.panes.prediction.pane import PredictionPane
from nbdesk.gui.panes.results.pane import ResultsPane
from nbdesk.gui.panes.training.pane import TrainingPane
from nbdesk.gui.session.checker import Checker
from nbdesk.gui.session.session import Session
from nbdesk.gui.shell.appearance import Appearance
from nbdesk.gui.shell.room import Room
from nbdesk.gui.shell.welcome import Welcome


class Parts(Protocol):
    appearance: Appearance
    session: Session
    checker: Checker
    opener: Opener
    reloader: Reloader
    saver: Saver
    exporter: Exporter
    exchange: Exchange
    room: Room
    cover: CoverCard
    welcome: Welcome
    data: DataPane
    results: ResultsPane
    history: HistoryPane
    training: TrainingPane
    prediction: PredictionPane
