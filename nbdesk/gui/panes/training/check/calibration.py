"""Whether "90 % sure" is right 90 % of the time."""

import math

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import STRETCH, label, row, stack
from nbdesk.gui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.phrases import row_count, run_on
from nbdesk.model.evaluation.held_out import CalibrationPoint
from nbdesk.model.evaluation.metrics import Outcome
from nbdesk.wording.checking import of_100

_OVERCONFIDENT = 0.03


class CalibrationPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Calibration: how sure against how often right"))
        self.points: list[CalibrationPoint] = []

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours = theme.colours()
        plot = QRectF(self.rect().adjusted(px(46), px(20), -px(22), -px(34)))
        low = 0.5 if min((said for said, _right, _rows in self.points), default=0) >= 0.5 else 0.0

        floor = low if min((right for _said, right, _rows in self.points), default=0) >= low else 0.0

        def point(said: float, right: float) -> QPointF:
            return QPointF(
                plot.left() + (said - low) / (1 - low) * plot.width(),
                plot.bottom() - (right - floor) / (1 - floor) * plot.height(),
            )

        with QPainter(self) as painter:
            painter.setFont(theme.font(0.85))
            for step in (0, 0.5, 1):
                painter.setPen(QColor(colours.line))
                level = floor + step * (1 - floor)
                painter.drawLine(point(low, level), point(1, level))
                left = point(low, level).toPoint()
                foot = point(low + step * (1 - low), floor).toPoint()
                draw_text(
                    painter, QRect(0, left.y() - px(8), px(40), px(16)), f"{level:.0%}", colours.muted, RIGHT
                )
                draw_text(
                    painter,
                    QRect(foot.x() - px(22), foot.y(), px(44), px(18)),
                    f"{low + step * (1 - low):.0%}",
                    colours.muted,
                    CENTRE,
                )
            draw_text(
                painter,
                QRect(px(4), 0, self.width(), px(14)),
                _("how often it was right"),
                colours.muted,
                LEFT,
            )
            draw_text(
                painter,
                QRect(px(46), self.height() - px(17), int(plot.width()), px(16)),
                _("how sure it was"),
                colours.muted,
                CENTRE,
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(point(low, low), point(1, 1))
            painter.setPen(QPen(QColor(colours.accent), 1.5))
            painter.drawPolyline(QPolygonF([point(said, right) for said, right, _rows in self.points]))
            painter.setBrush(QColor(colours.accent))
            for said, right, rows in self.points:
                radius = px(2) + px(5) * math.sqrt(rows / max(each[2] for each in self.points))
                painter.drawEllipse(point(said, right), radius, radius)


def _described(point: CalibrationPoint) -> str:
    said, right, rows = point
    return _("Where it was {said} % sure, it was {right} % right ({rows}).").format(
        said=of_100(said), right=of_100(right), rows=row_count(rows)
    )


class CalibrationPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = CalibrationPlot()
        self._finding = label(wrap=True)
        legend = label(
            _("On the dashed line, its percentages mean what they say. Larger dots hold more rows."),
            "muted",
            True,
        )
        layout = row(self._plot, stack(self._finding, legend, STRETCH), gap=12)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_outcome(self, outcome: Outcome | None) -> None:
        self._plot.points = points = outcome.held_out.calibration if outcome else []
        self._plot.setAccessibleDescription(" ".join(map(_described, points)))
        self._plot.update()
        rows = sum(each[2] for each in points)
        if not (outcome and rows):
            self._finding.setText("")
            return
        said, right = (sum(each[part] * each[2] for each in points) / rows for part in (0, 1))
        text = _("On average it was {said} % sure, and {right} % right.").format(
            said=of_100(said), right=of_100(right)
        )
        if said - right > _OVERCONFIDENT:
            text = run_on([text, _("It is overconfident, which tuning usually mends.")])
        self._finding.setText(
            f"{text}\n"
            + _("Log loss: {loss} (lower is better).").format(loss=f"{outcome.held_out.log_loss:.3f}")
        )
