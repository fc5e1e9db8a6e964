"""What makes a file a classifier, to the file's schema and back."""

import zipfile
from dataclasses import replace

from nbdesk.document.cover import Handover
from nbdesk.document.project import schema
from nbdesk.document.project.notices import restored_notices, stored_notices
from nbdesk.document.project.statistics import StatisticsReader, StatisticsWriter
from nbdesk.document.state import State
from nbdesk.model.fitting.fit import fit


def stored_classifier(state: State, archive: zipfile.ZipFile) -> schema.Classifier | None:
    if (handover := state.handover) is None:
        return None
    saved = state.settings.statistics
    if saved:
        # An option may have ignored a column since the classifier was read.
        inputs = state.settings.inputs()
        saved = replace(
            saved,
            by_column={column: saved.by_column[column] for column in inputs},
            pairs={columns: pair for columns, pair in saved.pairs.items() if inputs.keys() >= set(columns)},
        )
    statistics = StatisticsWriter(archive).write(saved) if saved else None
    return schema.Classifier(handover.day, stored_notices(handover.verdict), handover.least_rows, statistics)


def as_classifier(state: State, stored: schema.Classifier, archive: zipfile.ZipFile) -> State:
    """The state with the stored statistics and verdict.

    Raises ValueError or KeyError unless they make a model.
    """
    settings = state.settings
    if len(state.table) or settings.class_column is None or settings.is_typed == bool(stored.statistics):
        raise ValueError("a classifier has either statistics or typed figures, and no rows")
    if stored.statistics:
        saved = StatisticsReader(archive, stored.statistics, settings).read(state.table.attributes)
        settings = replace(settings, statistics=saved)
    fit(state.table, settings)
    handover = Handover(stored.day, restored_notices(stored.verdict), stored.least_rows)
    return replace(state, settings=settings, handover=handover)
