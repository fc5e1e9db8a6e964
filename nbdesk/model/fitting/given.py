"""A model from a table of given probabilities, with no rows to count.

The table has a row per class: its name, its prior, and P(evidence | class) in each other column.
"""

import numpy as np

from nbdesk.model.factors.factor import Given
from nbdesk.model.likelihoods.given import GivenEvidence
from nbdesk.model.likelihoods.likelihood import Likelihood
from nbdesk.model.model import Model
from nbdesk.model.prior import normalised, parse_prior
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.probabilities import Probabilities
from nbdesk.notices.notice import Refusal
from nbdesk.notices.training import (
    bad_probability,
    class_needs_name,
    needs_two_classes,
    no_class_column,
    no_evidence,
    no_probability,
    too_many_classes,
)
from nbdesk.table import limits
from nbdesk.table.column import Column, Rows
from nbdesk.table.numbers import parse_fraction
from nbdesk.table.table import Table


def given_model(table: Table, settings: Settings) -> Model:
    """Blank rows and columns are passed over."""
    if settings.class_column is None or settings.prior_column is None:
        raise Refusal(no_class_column())
    rows = np.flatnonzero(np.any([column.codes != 0 for column in table.columns], 0))
    prior_column = table[settings.prior_column]
    classes = _classes(table[settings.class_column], prior_column, rows)
    priors = [parse_prior(name, text) for name, text in zip(classes, prior_column.cells(rows), strict=True)]
    prior, notices = normalised(priors)

    by_column: dict[str, tuple[Likelihood, ...]] = {}
    for column in (table[each] for each in settings.inputs()):
        if column.codes.any():
            typed = [_probability(column, row) for row in rows.tolist()]
            probabilities = Probabilities(
                tuple(each.exact for each in typed), tuple(each.denominator for each in typed)
            )
            by_column[column.name] = (GivenEvidence(column.attribute, probabilities, classes, Method()),)
    if not by_column:
        notices.insert(0, no_evidence())
    return Model(
        table.attributes,
        settings,
        classes,
        class_sizes=np.zeros(len(classes), np.intp),
        prior=prior,
        by_column=by_column,
        fitting_notices=tuple(notices),
    )


def _classes(class_column: Column, prior_column: Column, rows: Rows) -> tuple[str, ...]:
    if len(rows) > limits.CLASSES:
        raise Refusal(too_many_classes(column=class_column.name, limit=limits.CLASSES))
    names: list[str] = []
    for row in rows.tolist():
        name = class_column.text(row)
        if not name or name in names:
            raise Refusal(class_needs_name(column=class_column.name, row=row))
        if not prior_column.text(row):
            raise Refusal(no_probability(column=prior_column.name, row=row))
        names.append(name)
    if len(names) < 2:
        raise Refusal(needs_two_classes())
    return tuple(names)


def _probability(column: Column, row: int) -> Given:
    text = column.text(row)
    if not text:
        raise Refusal(no_probability(column=column.name, row=row))
    share = parse_fraction(text)
    if share is None or not 0 <= share <= 1:
        raise Refusal(bad_probability(column=column.name, row=row, value=text))
    return Given.typed(share, text)
