"""The classes that a table's class column holds."""

import numpy as np

from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels, labels_from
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
    counts = values.counts()
    present = np.flatnonzero(counts[1:]) + 1
    if len(present) > limits.CLASSES:
        raise Refusal(too_many_classes(column=name, limit=limits.CLASSES))
    if len(present) == 0:
        raise Refusal(no_rows(column=name))
    if len(present) == 1:
        raise Refusal(one_class(column=name, value=values.label(present[0])))
    present = values.in_order(present)
    return labels_from(present, values.labels(present), values.ids, counts)
