"""Evidence with a given probability p in each class. Observed, its factor is p; absent, it is 1 − p."""

import numpy as np

from nbdesk.model.factors.factor import Given
from nbdesk.model.factors.line import Subject
from nbdesk.model.factors.table_row import evidence_label
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.likelihood import Cells
from nbdesk.model.statistics.counts import UNKNOWN
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.probabilities import ABSENT, ANSWERS, OBSERVED, Probabilities
from nbdesk.notices.notice import Notice
from nbdesk.notices.verdicts import not_evidence
from nbdesk.table.attributes import Attribute
from nbdesk.table.cells import Reading
from nbdesk.table.column import Codes, Floats, Rows
from nbdesk.table.table import Table
from nbdesk.table.values import values_of


class GivenEvidence(Discrete):
    subject = Subject.EVIDENCE

    def __init__(
        self, attribute: Attribute, probabilities: Probabilities, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        self._of_observing = tuple(map(Given, probabilities.of_observing, probabilities.denominators))
        self.totals = np.zeros(len(classes), np.intp)
        self.blanks = np.zeros(len(classes), np.intp)
        self.seen = np.array([False, True, True, False])
        self.is_defined = True

    def slots_of(self, rows: Table) -> Codes:
        values = values_of(rows[self.name], Reading())
        return np.array([ANSWERS.get(key, UNKNOWN) for key in values.value_keys()], np.int8)[values.ids]

    def label(self, slot: int) -> str:
        return OBSERVED if slot == ANSWERS[OBSERVED] else ABSENT

    def row_label(self, slot: int) -> str:
        return evidence_label(self.label(slot))

    def spellings(self, slot: int) -> list[str]:
        return [answer for answer, own_slot in ANSWERS.items() if own_slot == slot]

    def why_unknown(self, item: Cells) -> Notice:
        return not_evidence(column=self.name, value=item[self.name].strip())

    def factor(self, slot: int, class_index: int) -> Given:
        probability = self._of_observing[class_index]
        return probability if slot == ANSWERS[OBSERVED] else probability.complement

    def _logs(self, slots: Rows) -> Floats:
        return np.array([[factor.log for factor in self.line(slot).factors] for slot in slots.tolist()])
