"""The whole working as a table, with a column for each class that is shown."""

from PySide6.QtCore import QObject, Signal

from nbdesk.gui.session.classes import FEW
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.figures.figure import Figure, FigureModel, Heading
from nbdesk.gui.widgets.figures.view import FigureView
from nbdesk.gui.widgets.figures.working_rows import Row, WorkingRows
from nbdesk.language import _
from nbdesk.wording.names import SplitName


class _Model(FigureModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working: WorkingRows | None = None
        self.rows: list[Row] = []

    def show(self, working: WorkingRows | None, split_names: dict[str, SplitName]) -> None:
        self.beginResetModel()
        self.working = working
        self.split_names = split_names
        self.rows = [*working.lines, *working.steps] if working else []
        self.classes = working.classes if working else []
        self.all_classes = list(enumerate(working.working.classes)) if working else []
        self.length = len(self.rows)
        self.endResetModel()

    def heading(self, row: int) -> Heading:
        assert self.working
        return self.working.heading(self.rows[row])

    def figure(self, row: int, class_index: int) -> Figure:
        assert self.working
        return self.working.figure(self.rows[row], class_index)


class WorkingTable(FigureView):
    line_traced = Signal(object, int)

    def __init__(self, session: Session) -> None:
        self._model = _Model(session)
        super().__init__(self._model, _("Working"), keeps_decimals=False)
        self.setObjectName("workingTable")
        self._session = session
        self.traced.connect(self._trace_line)

    def show_working(self, working: WorkingRows | None, split_names: dict[str, SplitName]) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.show(working, split_names)
        self.measure()
        self.verticalScrollBar().setValue(scrolled)

    def columns_wanted(self, fitting: int) -> int:
        """The last of the leaders gives way. Classes that the user has picked do not."""
        if self._model.working is None:
            return 0
        are_leaders = len(self._model.all_classes) > FEW and not self._session.picked_classes
        needed = self._model.working.columns_needed
        return min(needed, max(fitting, 2)) if are_leaders else needed

    def _trace_line(self, row: int, class_index: int) -> None:
        self.line_traced.emit(self._model.rows[row], class_index)
