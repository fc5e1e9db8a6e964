"""Bayes' rule from given probabilities, with no rows to count.

The table has a row per class: its name, its prior, and P(evidence | class) in each other column.
Evidence that is observed contributes that probability p, and evidence that is absent 1 − p.
"""

from fractions import Fraction

import numpy as np

from nbdesk.model.likelihoods.discrete import BLANK, UNKNOWN, Discrete
from nbdesk.model.likelihoods.factors import Given
from nbdesk.model.likelihoods.likelihood import Cells
from nbdesk.model.likelihoods.line import Line, Subject
from nbdesk.model.prior import normalised, parse_prior
from nbdesk.model.settings import Settings
from nbdesk.model.statistics.labels import Labels
from nbdesk.notices import Notice, Refusal
from nbdesk.notices.training import (
    bad_probability,
    class_needs_name,
    needs_two_classes,
    no_class_column,
    no_probability,
    too_many_classes,
)
from nbdesk.notices.verdicts import not_evidence
from nbdesk.table import Column, Reading, Rows, Table, limits
from nbdesk.table.column import Codes, Floats, Mask
from nbdesk.table.numbers import parse_fraction
from nbdesk.table.values import values_of

OBSERVED, ABSENT = "observed", "absent"
ANSWERS = {
    **dict.fromkeys(["", "unknown", "未知"], BLANK),
    **dict.fromkeys([OBSERVED, "yes", "true", "1", "出现", "是"], 1),
    **dict.fromkeys([ABSENT, "no", "false", "0", "未出现", "否"], 2),
}


class GivenEvidence(Discrete):
    subject = Subject.EVIDENCE

    def __init__(self, column: Column, rows: Rows) -> None:
        self.name = column.name
        self.shares = [_probability(column, row) for row in rows.tolist()]
        self.totals, self.blanks = np.ones(len(rows), np.intp), np.zeros(len(rows), np.intp)
        self.seen = np.array([False, True, True, False])
        self.is_defined, self.notices = True, ()

    def slots_of(self, rows: Table) -> Codes:
        values = values_of(rows[self.name], Reading())
        return np.array([ANSWERS.get(key, UNKNOWN) for key in values.value_keys()], np.int8)[values.ids]

    def label(self, slot: int) -> str:
        return OBSERVED if slot == ANSWERS[OBSERVED] else ABSENT

    def unknown(self, item: Cells) -> Notice:
        return not_evidence(column=self.name, value=item[self.name].strip())

    def factor(self, slot: int, place: int) -> Given:
        return Given(self.shares[place] if slot == ANSWERS[OBSERVED] else 1 - self.shares[place])

    def _logs(self, slots: Rows) -> Floats:
        return np.array([[factor.log for factor in self.line(slot).factors] for slot in slots.tolist()])

    def rows_with(self, slot: int | None) -> Mask:
        return np.zeros(0, bool)


def _probability(column: Column, row: int) -> Fraction:
    text = column.text(row)
    if not text:
        raise Refusal(no_probability(column=column.name, row=row))
    share = parse_fraction(text)
    if share is None or not 0 <= share <= 1:
        raise Refusal(bad_probability(column=column.name, row=row, value=text))
    return share


def stated_parts(table: Table, settings: Settings) -> tuple[Labels, Line, list[Notice], list[GivenEvidence]]:
    """The classes, the prior with its notices, and the evidence. Blank rows and columns are passed over."""
    if settings.class_column is None or settings.prior_column is None:
        raise Refusal(no_class_column())
    rows = np.flatnonzero(np.any([column.codes != 0 for column in table.columns], 0))
    if len(rows) > limits.CLASSES:
        raise Refusal(too_many_classes(column=table[settings.class_column].name, limit=limits.CLASSES))
    names = table[settings.class_column].cells(rows)
    for place, (row, name) in enumerate(zip(rows.tolist(), names, strict=True)):
        if not name or name in names[:place]:
            raise Refusal(class_needs_name(column=table[settings.class_column].name, row=row))
        if not table[settings.prior_column].text(row):
            raise Refusal(no_probability(column=table[settings.prior_column].name, row=row))
    if len(rows) < 2:
        raise Refusal(needs_two_classes())
    priors = table[settings.prior_column].cells(rows)
    prior, notices = normalised([parse_prior(name, text) for name, text in zip(names, priors, strict=True)])
    of_row = np.full(len(table), len(rows), np.int16)
    of_row[rows] = np.arange(len(rows))
    evidence = [
        GivenEvidence(table[column], rows) for column in settings.inputs() if table[column].codes.any()
    ]
    return Labels(tuple(names), of_row, np.ones(len(rows), np.intp)), prior, notices, evidence
