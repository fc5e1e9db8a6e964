"""Paints a cell, and edits it with completion from its column's values."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from nbdesk.gui.panes.data.cells_model import CellsModel
from nbdesk.gui.widgets import theme
from nbdesk.gui.widgets.basics import Index
from nbdesk.gui.widgets.keyboard import ENTER, CompletingLine, Matches, is_press_of
from nbdesk.gui.widgets.painting import LEFT, RIGHT, draw_swatch, draw_text
from nbdesk.gui.widgets.theme import px
from nbdesk.model.kinds import Kind


class CellDelegate(QStyledItemDelegate):
    def __init__(self, cells: CellsModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._cells = cells
        self._class_indices: dict[str, int] = {}
        cells.session.trained.connect(self._learn_classes)

    def _learn_classes(self) -> None:
        model = self._cells.session.model
        self._class_indices = (
            {model.settings.reading.key(name): p for p, name in enumerate(model.classes)} if model else {}
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        rect = option.rect
        settings = self._cells.state.settings
        text = self._cells.text(index.row(), index.column())
        is_misfit = self._cells.is_misfit(index.row(), index.column())
        kind = self._cells.kind(index.column())
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(colours.selection))
        elif is_misfit:
            painter.fillRect(rect, QColor(colours.warning_base))
        inner = rect.adjusted(px(6), 0, -px(6), 0)
        if (
            kind is Kind.CLASS
            and (class_index := self._class_indices.get(settings.reading.key(text))) is not None
        ):
            inner = draw_swatch(painter, inner, class_index)
        if is_misfit:
            theme.icon("warning", colours.warning).paint(
                painter, inner.x(), inner.y() + px(4), px(14), px(14)
            )
            inner.setLeft(inner.left() + px(16))
        is_faint = kind is Kind.IGNORE or text in settings.reading.missing_words
        draw_text(
            painter,
            inner,
            text,
            colours.muted if is_faint else colours.text,
            RIGHT if kind.is_numeric else LEFT,
            option.font,
        )
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(colours.accent), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = CompletingLine(parent)
        snapshot = self._cells.session.snapshot
        if choices := snapshot and snapshot.choices.get(self._cells.column_id(index.column())):
            editor.setCompleter(Matches(QStringListModel(choices, editor), editor).completer)
        return editor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt puts off its answer to Enter, so the keys that were typed ahead would go into the same cell."""
        if isinstance(watched, QLineEdit) and is_press_of(event, ENTER):
            self.commitData.emit(watched)
            self.closeEditor.emit(watched, QStyledItemDelegate.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(watched, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        # A retraining in the background must not overwrite what is being typed.
        if not editor.isModified():
            editor.setText(self._cells.text(index.row(), index.column()))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        model.setData(index, editor.text())
