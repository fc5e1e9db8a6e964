"""The columns of the results: the verdict first, then the sheet's own."""

from collections.abc import Callable
from functools import partial

import numpy as np

from nbdesk.document.results import NO_TRUTH, Results
from nbdesk.gui.widgets.listing import ListedCell
from nbdesk.language import _
from nbdesk.language.numbers import percent
from nbdesk.language.phrases import run_on
from nbdesk.table import Column
from nbdesk.wording.working import outcome_text

_CLASSES_FIRST = 3
"""With more classes than this, their probabilities come after the sheet's own columns."""


def result_columns(results: Results) -> list[tuple[str, Callable[[int], ListedCell]]]:
    predictions = results.predictions
    added = results.accepted

    def verdict(row: int) -> ListedCell:
        class_index = int(predictions.class_indices[row])
        text = outcome_text(predictions.status(row), predictions.chosen(row))
        return text, class_index if class_index >= 0 else None

    def share(row: int, class_index: int) -> ListedCell:
        value = float(predictions.posteriors[row, class_index])
        return (
            ""
            if class_index < 0 or np.isnan(value)
            else percent(value, bool(predictions.is_certain(class_index, row)))
        ), None

    def notes(row: int) -> ListedCell:
        sentences = list(map(str, predictions.notices(row)))
        if row in added:
            sentences.insert(0, _("Added to the table."))
        return run_on(sentences), None

    def is_right(row: int) -> ListedCell:
        if results.truth[row] == NO_TRUTH:
            return "", None
        mark = "✓" if results.truth[row] == predictions.class_indices[row] else "✗"
        return mark, None

    shares: list[tuple[str, Callable[[int], ListedCell]]] = [
        (f"P({name})", partial(share, class_index=p)) for p, name in enumerate(predictions.classes)
    ]
    own: list[tuple[str, Callable[[int], ListedCell]]] = [
        (column.name, partial(_own_cell, column)) for column in results.rows.columns
    ]
    is_few = len(shares) <= _CLASSES_FIRST
    return [
        (_("Predicted class"), verdict),
        *([(_("Right?"), is_right)] if (results.truth != NO_TRUTH).any() else []),
        *(
            shares
            if is_few
            else [(_("Probability"), lambda row: share(row, int(predictions.class_indices[row])))]
        ),
        *([(_("Notices"), notes)] if added or predictions.has_notices.any() else []),
        *own,
        *([] if is_few else shares),
    ]


def _own_cell(column: Column, row: int) -> ListedCell:
    return column.text(row), None
