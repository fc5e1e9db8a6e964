"""The reviewed rows of a sheet as entries of the history, where they outlast their sheet."""

import datetime
from dataclasses import replace

import numpy as np

from nbdesk.document.batch.results import Results, classify_sheet
from nbdesk.document.document import Edit
from nbdesk.document.edits.basic import Replace
from nbdesk.document.history import Record
from nbdesk.document.sheet import Sheet
from nbdesk.document.state import State
from nbdesk.language import _
from nbdesk.model.model import Model
from nbdesk.notices import Progress, no_progress


def reviewed_count(state: State) -> int:
    """Of the entries and the sheet's rows that the user has confirmed or corrected."""
    in_sheet = sum(map(len, state.sheet.rulings.values())) if state.sheet else 0
    return in_sheet + sum(record.ruling is not None for record in state.history)


def only_reviewed(model: Model, state: State, progress: Progress) -> State:
    """With all of those as its history."""
    of_sheet = reviewed_as_entries(model, state, state.sheet, progress) if state.sheet else ()
    return replace(state, history=(*(record for record in state.history if record.ruling), *of_sheet))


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
    time = datetime.datetime.now().isoformat(" ", "seconds")
    entries = []
    for position, row in enumerate(rows.tolist()):
        progress(position / len(rows))
        reference = _("{sheet}, row {row}").format(sheet=sheet.name, row=row + 1)
        entries.append(replace(_entry(results, position, time, reference), ruling=ruling_of[row]))
    return tuple(entries)


def _entry(results: Results, row: int, time: str, reference: str) -> Record:
    """It keeps the cells that are no inputs too, since the author's table has those columns."""
    model = results.model
    predictions = results.predictions
    columns = [each.id for each in model.attributes if each.id != model.class_column.id]
    item = results.item(row).only(columns, blanks=list(filter(model.settings.offers_blank, columns)))
    names = {column: model.attributes[column].name for column in item.cells}
    status = predictions.status(row)
    record = Record(time, reference, item, names, status, None, None, class_column=model.class_column.id)
    if (name := predictions.chosen_class(row)) is None:
        return replace(record, decision=predictions.chosen(row))
    class_index = int(predictions.class_indices[row])
    return replace(
        record,
        chosen=model.settings.class_id(name),
        posterior=float(predictions.posteriors[row, class_index]),
        is_certain=bool(predictions.is_certain(class_index, row)),
    )
