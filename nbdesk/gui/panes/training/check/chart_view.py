"""Shows a chart, and hands it on as a picture."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import button, row
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.reports.charts.chart import Chart
from nbdesk.reports.charts.drawing import Drawing, Inks
from nbdesk.reports.charts.painting import as_png, paint


class ChartView(QWidget):
    picked = Signal(float)
    """The value on the lower axis that has been clicked."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session = session
        self.chart: Chart | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(160), px(90))

    def buttons(self) -> QHBoxLayout:
        return row(
            button(_("Copy the chart"), self.copy, "link", _("Copy the chart as a picture")),
            button(_("Save the chart…"), self._save, "link", _("Save the chart as a PNG file")),
            gap=0,
        )

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        self.setAccessibleDescription(
            f"{chart.title}. {chart.reading} {chart.points_in_words}" if chart else ""
        )
        self.update()

    def drawing(self, chart: Chart) -> Drawing:
        colours = theme.colours()
        inks = Inks(colours.base, colours.text, colours.muted, colours.line, colours.accent)
        return Drawing(chart, self.width() / _zoom(), self.height() / _zoom(), inks, has_title=False)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.chart:
            with QPainter(self) as painter:
                paint(painter, self.drawing(self.chart), theme.font(), _zoom())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.chart and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self.drawing(self.chart).x_at(event.position().x() / _zoom()))

    def copy(self) -> None:
        if self.chart:
            QApplication.clipboard().setImage(QImage.fromData(as_png(self.chart)))
            self._session.announced.emit(_("Copied. Paste it into Word."))

    def _save(self) -> None:
        if self.chart:
            self._session.picture_wanted.emit(self.chart)


def _zoom() -> float:
    return px(100) / 100
