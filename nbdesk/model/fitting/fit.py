"""Training: find the classes, count each column, then the pairs and the prior."""

import numpy as np

from nbdesk.model.fitting.class_column import labels_of
from nbdesk.model.fitting.columns import learn_column
from nbdesk.model.fitting.count_column import blank_count_notices
from nbdesk.model.fitting.pairs import PairCounter
from nbdesk.model.fitting.saved import fit_saved
from nbdesk.model.fitting.tuned import tuned
from nbdesk.model.fitting.typed import fit_typed
from nbdesk.model.model import Model
from nbdesk.model.prior import counted_prior, prior_of
from nbdesk.model.rows import LearnedColumn, TrainingRows
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.model.statistics.tally import TrainingColumn
from nbdesk.model.typed.layout import classes_of
from nbdesk.notices.progress import Progress, no_progress
from nbdesk.notices.training import no_inputs, rows_without_class
from nbdesk.table.column import Column
from nbdesk.table.table import Table


def fit(
    table: Table, settings: Settings, earlier: Model | None = None, progress: Progress = no_progress
) -> Model:
    """Train on a table. An `earlier` model only saves work: the result is the same without it."""
    if settings.typed is not None:
        return fit_typed(table.attributes, settings.typed, settings)
    if settings.statistics:
        return fit_saved(table.attributes, settings.statistics, settings)
    if earlier and earlier.rows and _has_same_class_cells(earlier, table, settings):
        labels = earlier.rows.labels
    else:
        labels = labels_of(table, settings)
    return fit_labelled(table, settings, labels, earlier.rows if earlier else None, progress)


def fit_labelled(
    table: Table,
    settings: Settings,
    labels: Labels,
    earlier: TrainingRows | None = None,
    progress: Progress = no_progress,
) -> Model:
    """Train on the rows that `labels` gives a class, which in a fold are not all that have one."""
    columns = {}
    inputs = settings.inputs()
    for done, column_id in enumerate(inputs):
        progress(done / len(inputs))
        column = table[column_id]
        columns[column.name] = _learn(column, settings, labels, earlier, progress)
    prior, prior_notices = prior_of(
        labels.names, settings, lambda: counted_prior(labels.sizes.tolist(), settings)
    )

    notices = []
    if unlabelled := len(table) - np.count_nonzero(labels.is_trained) - len(labels.uncounted):
        notices.append(rows_without_class(count=int(unlabelled)))
    if settings.count_column is not None:
        notices += blank_count_notices(table[settings.count_column], settings.reading, labels.uncounted)
    if not columns:
        notices.append(no_inputs())
    pairs = PairCounter(columns, labels, earlier)
    model = Model(
        table.attributes,
        settings,
        labels.names,
        class_sizes=labels.sizes,
        prior=prior,
        by_column={name: learned.likelihoods for name, learned in columns.items()},
        fitting_notices=(*notices, *prior_notices),
        rows=TrainingRows(table, labels, columns, pairs.tallies),
    )
    return tuned(model, pairs.pair_of)


def class_names(table: Table, settings: Settings) -> tuple[str, ...]:
    if settings.statistics:
        return settings.statistics.classes
    return labels_of(table, settings).names if settings.typed is None else classes_of(settings.typed)


def _has_same_class_cells(earlier: Model, table: Table, settings: Settings) -> bool:
    columns = settings.class_column, settings.count_column
    return (
        columns == (earlier.settings.class_column, earlier.settings.count_column)
        and settings.reading == earlier.settings.reading
        and all(table[column] is earlier.table[column] for column in columns if column is not None)
    )


def _learn(
    column: Column, settings: Settings, labels: Labels, earlier: TrainingRows | None, progress: Progress
) -> LearnedColumn:
    kind = settings.kind_of(column.id)
    method = settings.method_of(column.id)
    before = earlier.columns.get(column.name) if earlier else None
    if earlier is None or before is None:
        return learn_column(kind, TrainingColumn(column, labels, method, progress=progress))
    has_same_cells = before.column is column and earlier.labels is labels
    if has_same_cells and before.kind is kind and (before.method is method or before.method == method):
        return before
    # Correcting a tally moves one case for each changed row. So a frequency table is counted again.
    tallies = before.tallies if labels.cases is None and earlier.labels.cases is None else ()
    return learn_column(kind, TrainingColumn(column, labels, method, tallies, progress))
