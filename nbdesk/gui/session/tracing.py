"""From a count in any pane to the rows behind it in the data pane."""

from nbdesk.gui.session.session import Session
from nbdesk.model.evaluation.held_out import HeldOut
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.table import Rows


def show_rows_behind(
    session: Session, likelihood: Likelihood | None, slot: int | None, class_index: int, what: str
) -> None:
    """Does nothing while the counts on screen trail the table: their rows may have moved."""
    model = session.model
    if not (model and model.rows) or session.training.is_busy or session.explaining.is_busy:
        return
    of_class = f"{model.class_column.name} = {model.classes[class_index]}"
    description = f"{what}, {of_class}" if what else of_class
    session.rows_wanted.emit(model.rows.behind(likelihood, slot, class_index), description)


def show_checked_rows(session: Session, held_out: HeldOut, rows: Rows, description: str) -> None:
    """In the table or, if they are those of a test sheet, among the results."""
    if not session.training.is_busy:
        wanted = session.rows_wanted if held_out.design.test_name is None else session.test_rows_wanted
        wanted.emit(rows, description)
