"""Reads the screen as it is painted, to find text that is cut off, elided or written over."""

import re
from itertools import combinations

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPaintDevice, QPaintEngine, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QLabel, QLineEdit, QWidget

_OWN_ELLIPSES = (
    "Another class…",
    "其他类别…",
    "any of…",
    "可多选…",
    "More costs…",
    "完整损失表…",
    "Save…",
    "保存…",
    "Save the chart…",
    "保存图表…",
)


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.texts = []

    def drawTextItem(self, foot, item):
        """The box is that of the small letters, since neighbouring lines may share their margins."""
        height = item.ascent() / 2
        box = QRectF(foot.x(), foot.y() - height, item.width(), height)
        if item.text().strip(" \u200b"):
            self.texts.append((item.text(), self.painter().transform().mapRect(box)))

    def begin(self, _device):
        return True

    def end(self):
        return True

    def type(self):
        return QPaintEngine.Type.User

    def _nothing(self, *_arguments):
        pass

    updateState = drawPixmap = drawPath = drawPolygon = drawImage = drawTiledPixmap = _nothing


class _Paper(QPaintDevice):
    def __init__(self, widget):
        super().__init__()
        self.engine = _Engine()
        self._metric = widget.metric

    def paintEngine(self):
        return self.engine

    def metric(self, which):
        return self._metric(which)


def painted(widget):
    """Each run of text that the widget itself paints, with its box."""
    paper = _Paper(widget)
    with QPainter(paper) as painter:
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawWindowBackground)
    return paper.engine.texts


def words_in_sight(widget):
    parts = [part for part in (widget, *widget.findChildren(QWidget)) if not part.visibleRegion().isEmpty()]
    return "".join(text for part in parts for text, _box in painted(part)).replace("\u200b", "")


def clipped(pane):
    """What is wrong with the text of the pane's visible widgets. Text may scroll up and down."""
    faults = []
    for widget in pane.findChildren(QWidget):
        if not widget.isVisible() or _is_repeated_below(widget):
            continue
        texts = painted(widget)
        room = QRectF(widget.rect()).adjusted(-1, -1, 1, 1)
        if isinstance(widget.parentWidget(), QAbstractScrollArea):
            room.adjust(0, -1e6, 0, 1e6)
        if texts and not _is_within_width(widget, pane):
            faults.append(f"{texts[0][0]!r} sticks out of the pane")
        for text, box in texts:
            if "…" in text and not any(text in own for own in _OWN_ELLIPSES) and not _is_notice(widget):
                faults.append(f"{text!r} is elided")
            if not _room_for(text, widget, room).contains(box):
                faults.append(f"{text!r} is cut off")
        for (text, box), (other, other_box) in combinations(texts, 2):
            # Selected text is painted twice.
            if box != other_box and box.adjusted(1, 1, -1, -1).intersects(other_box.adjusted(1, 1, -1, -1)):
                faults.append(f"{text!r} runs into {other!r}")
    return faults


def is_wholly_in_sight(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def _is_within_width(widget, pane):
    box = QRect(widget.mapTo(pane, QPoint()), widget.size())
    return box.left() >= 0 and box.right() < pane.width()


def _is_notice(widget):
    """A sentence may quote just the two ends of a long name."""
    return isinstance(widget, QLabel) and bool(re.search("“[^”]*…[^”]*”", widget.text()))


def _room_for(text, widget, room):
    """A caption in a table of figures lies across its headings and its cells, which each paint all of it."""
    view = widget.parentWidget()
    while view and not hasattr(view, "rows_in_sight"):
        view = view.parentWidget()
    if view and any(text.strip("\u200b") in view.headings.plan(row).caption for row in view.rows_in_sight()):
        return QRectF(QRect(widget.mapFrom(view, QPoint()), view.size())).adjusted(0, -1e6, 0, 1e6)
    return room


def _is_repeated_below(widget):
    """A value that is too long for its line is written out whole under it."""
    if not (isinstance(widget, QLineEdit) and widget.text()):
        return False
    labels = (each for holder in (widget.parent(), widget.parent().parent()) for each in holder.children())
    return any(
        isinstance(each, QLabel) and each.isVisible() and each.text() == widget.text() for each in labels
    )
