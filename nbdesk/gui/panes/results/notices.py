"""What the results pane has to say about its sheet, with the buttons that deal with it."""

from functools import partial

import numpy as np

from nbdesk.document.batch.results import Results
from nbdesk.gui.grid.grid import Grid
from nbdesk.gui.panes.results.loader import SheetLoader
from nbdesk.gui.panes.results.scorer import SheetScorer
from nbdesk.gui.session.classes import odd_classes
from nbdesk.gui.session.remedies import entries
from nbdesk.gui.session.session import Session
from nbdesk.gui.widgets.notices.entry import Entry, Remedy
from nbdesk.language import _
from nbdesk.notices import Notice
from nbdesk.notices.verdicts import (
    column_idle,
    missing_columns,
    no_common_column,
    rows_moved,
    rows_trained_on,
    text_matched,
)
from nbdesk.table import Rows


def sheet_entries(
    session: Session, scorer: SheetScorer, loader: SheetLoader, grid: Grid, doubts: tuple[Notice, ...]
) -> list[Entry]:
    """The rows that have just moved come first, and then the most serious."""
    sheet = session.state.sheet
    if sheet is None:
        return []
    match = Remedy(_("Match columns…"), loader.match_by_hand)
    options = (Remedy(_("Import options…"), loader.edit_options),) if loader.has_options else ()
    if refusal := scorer.refusal:
        return [Entry.of(refusal, (match, *options) if refusal.is_a(no_common_column) else ())]
    if not (scored := scorer.scored):
        return []
    results = scored.results

    def showing(rows: Rows, description: str) -> tuple[Remedy, ...]:
        change = partial(grid.arrange, lambda view: view.only(rows, description), grid.view.go_to_top)
        return (Remedy(_("Show them"), change),)

    shown = []
    for notice in (*results.fair_notices, *results.shared.notices, *sheet.notices):
        if notice.is_a(missing_columns, text_matched, column_idle) and sheet.origin:
            shown.append(Entry.of(notice, (match,)))
        elif notice.is_a(rows_trained_on):
            shown.append(Entry.of(notice, showing(np.flatnonzero(results.is_trained_on), _("trained on"))))
        elif notice in sheet.notices:
            shown.append(Entry.of(notice, options))
        else:
            shown += entries(session, [notice])
    shown += entries(session, [*doubts, *results.model.cautions, *_rare_verdicts(results)])
    shown.sort(key=lambda entry: -entry.severity.value)
    if len(moved := scored.moved):
        shown.insert(0, Entry.of(rows_moved(count=len(moved)), showing(moved, _("moved by the model"))))
    return shown


def _rare_verdicts(results: Results) -> list[Notice]:
    """Misspelt classes matter here once a row is given one."""
    model = results.model
    notices = odd_classes(model)
    rare = [model.classes.index(name) for notice in notices for name in notice.args["classes"]]
    return notices if np.isin(results.predictions.class_indices, rare).any() else []
