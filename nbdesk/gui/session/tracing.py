"""From a count in any pane to the rows behind it in the data pane."""

from nbdesk.gui.session.session import Session
from nbdesk.model.likelihoods.likelihood import Likelihood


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
