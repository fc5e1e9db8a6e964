"""What the user has reviewed, in the history and in the sheet, on its way to the author."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nbdesk.document.batch.results import Results, classify_sheet
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import Record
from nbdesk.document.rulings import Ruling, Rulings, overruled
from nbdesk.document.sheet import Sheet
from nbdesk.document.state import State
from nbdesk.language import _
from nbdesk.model.model import Model
from nbdesk.notices import Progress, no_progress


class Reviewed(NamedTuple):
    """How many entries and rows of the sheet the user has confirmed or corrected."""

    new: int
    exported: int


def reviewed_in(state: State) -> Reviewed:
    counts = Counter(record.ruling for record in state.history)
    if state.sheet:
        counts.update({ruling: len(rows) for ruling, rows in state.sheet.rulings.items()})
    predicted = state.settings.class_column
    own = {ruling: count for ruling, count in counts.items() if ruling and ruling.column == predicted}
    exported = sum(count for ruling, count in own.items() if ruling.is_added)
    return Reviewed(sum(own.values()) - exported, exported)


def only_reviewed(model: Model, state: State, with_exported: bool, progress: Progress) -> State:
    """The state whose history is just the reviewed entries, and the reviewed rows of the sheet."""

    def is_wanted(ruling: Ruling | None) -> bool:
        if ruling is None or ruling.column != state.settings.class_column:
            return False
        return with_exported or not ruling.is_added

    of_sheet = reviewed_as_entries(model, state, state.sheet, progress) if state.sheet else ()
    return replace(
        state, history=tuple(each for each in (*state.history, *of_sheet) if is_wanted(each.ruling))
    )


def marked_as_exported(then: State, now: State) -> Edit:
    """Marks what had been reviewed `then` as exported. Whatever has been reviewed since stays new."""
    sent = {id(record) for record in then.history if record.ruling}
    history = tuple(
        replace(each, ruling=replace(each.ruling, is_added=True))
        if each.ruling and id(each) in sent
        else each
        for each in now.history
    )
    sheet = now.sheet
    if sheet and sheet is then.sheet:
        rulings: Rulings = {}
        for ruling, rows in sheet.rulings.items():
            rulings = overruled(rulings, {replace(ruling, is_added=True): rows})
        sheet = replace(sheet, rulings=rulings)
    return Replace(history=history, sheet=sheet)


def reviewed_into_history(model: Model, state: State) -> Edit:
    assert state.sheet
    entries = reviewed_as_entries(model, state, state.sheet, no_progress)
    return Replace(history=(*state.history, *entries), sheet=replace(state.sheet, rulings={}))


def reviewed_as_entries(model: Model, state: State, sheet: Sheet, progress: Progress) -> tuple[Record, ...]:
    ruling_of = {row: ruling for ruling, rows in sheet.rulings.items() for row in rows.tolist()}
    if not ruling_of:
        return ()
    rows = np.array(sorted(ruling_of))
    reviewed = replace(sheet, table=sheet.table.take(rows), row_ids=sheet.row_ids[rows], rulings={})
    results = classify_sheet(model, state, reviewed, progress)
    entries = []
    for position, row in enumerate(rows.tolist()):
        progress(position / len(rows))
        reference = _("{sheet}, row {row}").format(sheet=sheet.name, row=row + 1)
        entries.append(replace(_entry(results, position, reference), ruling=ruling_of[row]))
    return tuple(entries)


def _entry(results: Results, row: int, reference: str) -> Record:
    """A row as an entry of the history. It keeps cells that are no inputs, for the author's table."""
    model = results.model
    predictions = results.predictions
    columns = [each.id for each in model.attributes if each.id != model.class_column.id]
    item = results.item(row).only(columns, blanks=list(filter(model.settings.offers_blank, columns)))
    record = Record.without_verdict(model, item, predictions.status(row), reference)
    if (name := predictions.chosen_class(row)) is None:
        return replace(record, decision=predictions.chosen(row))
    class_index = int(predictions.class_indices[row])
    return replace(
        record,
        chosen=model.settings.class_id(name),
        posterior=float(predictions.posteriors[row, class_index]),
        is_certain=bool(predictions.is_certain(class_index, row)),
    )
