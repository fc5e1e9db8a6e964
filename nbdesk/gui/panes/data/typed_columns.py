"""A typed model's figures as the columns of a grid: names, values, and then the classes."""

from nbdesk.gui.grid.columns import Heading, Look, StoredColumn
from nbdesk.gui.session.session import Session
from nbdesk.language import _
from nbdesk.model.typed.layout import FIRST_CLASS, NAMES, VALUES
from nbdesk.notices import Notice
from nbdesk.table import Column, Rows


class TypedColumn(StoredColumn):
    is_editable = True

    def __init__(self, session: Session, position: int, column: Column) -> None:
        super().__init__(column, session.settings.reading)
        self._session = session
        self._position = position

    def samples(self, rows: Rows) -> list[str]:
        """With room for what is still to be typed."""
        widest = _("standard deviation") if self._position < FIRST_CLASS else "0.000000000"
        return [*self.texts(rows), widest]

    def heading(self) -> Heading:
        captions = {NAMES: _("its name"), VALUES: _("or mean, variance")}
        return Heading(captions.get(self._position, _("class")))

    def look(self, row: int) -> Look:
        snapshot = self._session.snapshot
        if snapshot is None or snapshot.figures is None:
            return Look()
        if snapshot.state.settings.typed is not self._session.settings.typed:
            # The snapshot trails what has been typed.
            return Look()
        for notice in snapshot.figures.notices:
            if notice.args.get("row") == row and self._is_column_of(notice):
                return Look(warning=str(notice))
        filled_in = snapshot.figures.filled_in.get((row, self.name), "")
        return Look(is_faint=bool(filled_in), stand_in=filled_in)

    def _is_column_of(self, notice: Notice) -> bool:
        """A notice that names no column is shown among the names."""
        if "column" in notice.args:
            return bool(notice.args["column"] == self.name)
        return self._position == NAMES
