"""The classes that a table's class column holds."""

from dataclasses import replace

import numpy as np

from nbdesk.model.fitting.count_column import cases_in
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels, labels_from, sums_by
from nbdesk.notices.notice import Refusal
from nbdesk.notices.training import no_class_column, no_rows, one_class, too_many_classes
from nbdesk.table import limits
from nbdesk.table.table import Table
from nbdesk.table.values import values_of


def labels_of(table: Table, settings: Settings) -> Labels:
    """Refuses a table that cannot be trained on yet, with what it needs."""
    if settings.class_column is None:
        raise Refusal(no_class_column())
    column = table[settings.class_column]
    name = column.name
    if column.packed and len(np.unique(column.packed.values[:100_000])) > limits.CLASSES:
        raise Refusal(too_many_classes(column=name, limit=limits.CLASSES))
    values = values_of(column, settings.reading)
    cases = None
    if settings.count_column is not None:
        cases = cases_in(table[settings.count_column], settings.reading, has_class=values.ids > 0)
    counts = values.counts() if cases is None else sums_by(values.ids, cases, values.size)
    present = np.flatnonzero(counts[1:]) + 1
    if len(present) > limits.CLASSES:
        raise Refusal(too_many_classes(column=name, limit=limits.CLASSES))
    if len(present) == 0:
        raise Refusal(no_rows(column=name))
    if len(present) == 1:
        raise Refusal(one_class(column=name, value=values.label(present[0])))
    present = values.in_order(present)
    if cases is None:
        return labels_from(present, values.labels(present), values.ids, counts)
    labels = labels_from(present, values.labels(present), np.where(cases > 0, values.ids, 0), counts)
    return replace(labels, cases=cases, uncounted=np.flatnonzero((values.ids > 0) & (cases == 0)))
