"""Where the user is in the panes, which must outlast a change of language, colours or zoom.

Controls that are there from the start are told apart by their order, so a new one needs no line here.
The rest is made later, from the document: the form's fields and a cell's editor.
"""

from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from nbdesk.gui.shell.parts import Parts
from nbdesk.gui.widgets.carrying import carried, has_focus


def controls_of(panes: QWidget) -> list[QWidget]:
    """To be called when the panes have been built and show nothing yet."""
    return [widget for widget in panes.findChildren(QWidget) if widget.accessibleName()]


class Workplace:
    """Holds no widget, so the panes can be deleted once it has been made."""

    def __init__(self, parts: Parts, controls: list[QWidget]) -> None:
        self._controls = [carried(control) for control in controls]
        self._scrolled = [_scrolled(control) for control in controls]
        self._focus = next((place for place, each in enumerate(controls) if has_focus(each)), None)
        self._sheet = parts.results.sheet
        self._is_finding = not parts.data.find_bar.isHidden()
        self._rows = parts.data.cells.view
        view = parts.data.view
        self._cell = view.currentIndex().row(), view.currentIndex().column()
        self._selection = view.ranges()
        editor = view.indexWidget(view.currentIndex())
        self._editor = carried(editor) if editor else None
        fields = parts.prediction.form.fields
        self._field = next(
            ((column, carried(field.editor)) for column, field in fields.items() if has_focus(field.editor)),
            None,
        )

    def restore(self, parts: Parts, controls: list[QWidget]) -> None:
        if self._sheet:
            parts.results.adopt(self._sheet)
        parts.data.find_bar.setVisible(self._is_finding)
        parts.data.cells.set_view(self._rows.following(parts.session.state.row_ids))
        parts.data.view.select(self._cell, self._selection)
        for give, control in zip(self._controls, controls, strict=True):
            give(control)
        for (down, across), control in zip(self._scrolled, controls, strict=True):
            if isinstance(control, QAbstractScrollArea):
                control.verticalScrollBar().setValue(down)
                control.horizontalScrollBar().setValue(across)
        self._restore_focus(parts, controls)

    def _restore_focus(self, parts: Parts, controls: list[QWidget]) -> None:
        view = parts.data.view
        if self._focus is not None:
            controls[self._focus].setFocus()
        if self._editor:
            view.edit(view.currentIndex())
            if editor := view.indexWidget(view.currentIndex()):
                self._editor(editor)
        if self._field:
            column, give = self._field
            if field := parts.prediction.form.reveal(column):
                field.setFocus()
                give(field)


def _scrolled(control: QWidget) -> tuple[int, int]:
    if isinstance(control, QAbstractScrollArea):
        return control.verticalScrollBar().value(), control.horizontalScrollBar().value()
    return 0, 0
