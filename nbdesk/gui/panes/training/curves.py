"""Draws a number column's normal curves, with the form's value marked on them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.painting import CENTRE, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.language import _
from nbdesk.language.numbers import plain
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.likelihoods.normal import Normal

_MOST_CURVES = 30
_REACH = 3.2
_STEPS = np.linspace(-4, 4, 81)


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers between two ends."""
    rough = (high - low) / max(most, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]


def has_curves(likelihood: Likelihood) -> bool:
    return isinstance(likelihood, Normal) and likelihood.is_defined


def describe_curve(normal: Likelihood, class_index: int) -> str:
    """What a screen reader says in place of one class's curve."""
    assert isinstance(normal, Normal)
    mean = float(normal.means[class_index])
    reach = 2 * float(normal.deviations[class_index])
    return _("A bell curve that peaks at {mean}, and lies mostly between {low} and {high}.").format(
        mean=plain(mean, 4), low=plain(mean - reach, 4), high=plain(mean + reach, 4)
    )


def draw_curves(
    painter: QPainter, rect: QRect, normal: Likelihood, shown: list[int], x: float | None
) -> None:
    """For a likelihood that `has_curves`, and the classes that are `shown`."""
    assert isinstance(normal, Normal)
    colours = theme.colours()
    plot = QRectF(rect.adjusted(px(14), px(6), -px(14), -px(20)))
    class_indices = np.array(shown[:_MOST_CURVES])
    means = normal.means[class_indices]
    deviations = normal.deviations[class_indices]
    low = float((means - _REACH * deviations).min())
    high = float((means + _REACH * deviations).max())
    if x is not None:
        # A value far away is marked at the edge, or the curves would shrink to a line.
        span = high - low
        low = min(low, max(x - span / 30, low - span))
        high = max(high, min(x + span / 30, high + span))
    if not high > low or plot.width() < px(40):
        return
    # One class without spread would flatten the others, so a very tall curve is cut off.
    peaks = 1 / (deviations * math.sqrt(2 * math.pi))
    top = min(float(peaks.max()), 4 * float(np.median(peaks)))

    def point(value: float, density: float) -> QPointF:
        across = min(max((value - low) / (high - low), 0), 1)
        return QPointF(
            plot.left() + across * plot.width(), plot.bottom() - min(density / top, 1) * plot.height()
        )

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for class_index, mean, deviation, peak in zip(
        class_indices.tolist(), means, deviations, peaks, strict=True
    ):
        line = [point(mean + z * deviation, peak * math.exp(-z * z / 2)) for z in _STEPS.tolist()]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.class_colour(class_index, 0.14 if len(class_indices) <= 5 else 0.03))
        painter.drawPolygon(
            QPolygonF([QPointF(line[0].x(), plot.bottom()), *line, QPointF(line[-1].x(), plot.bottom())])
        )
        painter.setPen(QPen(theme.class_colour(class_index), 1.6))
        painter.drawPolyline(QPolygonF(line))
    painter.setPen(QColor(colours.border))
    painter.drawLine(plot.bottomLeft(), plot.bottomRight())
    for tick in ticks(low, high, int(plot.width()) // px(70)):
        foot = point(tick, 0).toPoint()
        box = QRect(foot.x() - px(40), foot.y() + 1, px(80), px(18))
        draw_text(painter, box, plain(tick, 8), colours.muted, CENTRE, theme.font(0.85))
    if x is not None:
        foot = point(x, 0).toPoint()
        painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
        painter.drawLine(foot, point(x, top).toPoint())
        painter.setPen(QColor(colours.base))
        for class_index, log in zip(
            class_indices.tolist(), normal.log_densities(np.array([x]))[class_indices, 0], strict=True
        ):
            painter.setBrush(theme.class_colour(class_index))
            painter.drawEllipse(point(x, math.exp(log)), px(4), px(4))
        painter.setFont(theme.font(0.9, bold=True))
        width = painter.fontMetrics().horizontalAdvance(text := plain(x, 8)) + px(12)
        box = QRect(min(max(foot.x() - width // 2, 0), rect.right() - width), foot.y() + px(3), width, px(16))
        painter.setBrush(QColor(colours.text))
        painter.drawRoundedRect(box, 3, 3)
        draw_text(painter, box, text, colours.base, CENTRE)
    painter.restore()
