"""A column whose probabilities, counts or densities were typed for each of its values.

Probabilities and densities are used as they are. A count gives (count + α) / (its class's total + αS).
A lone value has an opposite with the rest, as a piece of evidence is either observed or absent.
"""

from functools import cached_property

import numpy as np

from nbdesk.language import _
from nbdesk.model.factors.factor import Given, Ratio
from nbdesk.model.likelihoods.discrete import Discrete
from nbdesk.model.likelihoods.likelihood import Cells
from nbdesk.model.statistics.counts import BLANK, UNKNOWN
from nbdesk.model.statistics.method import Method
from nbdesk.model.statistics.typed import Sort, TypedValues, observed
from nbdesk.notices import Notice
from nbdesk.notices.training import density_for_any_value
from nbdesk.notices.verdicts import not_evidence
from nbdesk.table import Attribute, Table
from nbdesk.table.column import Codes, Floats, Rows
from nbdesk.table.values import values_of

_FIRST = 1
_OBSERVED = ("observed", "yes", "true", "1", "出现", "是")
_ABSENT = ("absent", "no", "false", "0", "未出现", "否")
_UNANSWERED = ("unknown", "未知")
_PAIRS = (
    ("yes", "no"),
    ("true", "false"),
    ("是", "否"),
    ("有", "无"),
    ("阳性", "阴性"),
    ("positive", "negative"),
)
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class Typed(Discrete):
    """The first value has the slot after `BLANK`."""

    def __init__(
        self, attribute: Attribute, statistics: TypedValues, classes: tuple[str, ...], method: Method
    ) -> None:
        super().__init__(attribute, classes, method)
        self._statistics = statistics
        self._size = len(statistics.figures)
        self._are_counts = statistics.sort is Sort.COUNTS
        self._is_for_any_number = statistics.sort is Sort.DENSITIES and statistics.values == ("",)
        self.seen = np.array([False, *[True] * self._size, False])
        self.blanks = np.zeros(len(classes), np.intp)
        self.totals = np.array(statistics.totals) if self._are_counts else self.blanks
        self.is_defined = not self._are_counts or bool(method.smoothing or self.totals.all())

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (density_for_any_value(column=self.name),) if self._is_for_any_number else super().notices

    def spellings(self, slot: int) -> list[str]:
        """The ways to type a slot's value. The first is its name."""
        values = self._statistics.values
        if values == ("",):
            return list(_OBSERVED if slot == _FIRST else _ABSENT)
        if slot <= len(values):
            return [values[slot - _FIRST]]
        (value,) = values
        negations = [f"not {value}", f"非{value}", f"非 {value}", f"不{value}"]
        opposite = _OPPOSITES.get(value.casefold())
        return [opposite, *negations] if opposite else negations

    def label(self, slot: int) -> str:
        return self.spellings(slot)[0]

    def row_label(self, slot: int) -> str:
        if self._statistics.values == ("",):
            return observed() if slot == _FIRST else _("absent")
        value = self._statistics.values[0]
        is_negation = slot > len(self._statistics.values) and value.casefold() not in _OPPOSITES
        return _("not {value}").format(value=value) if is_negation else self.label(slot)

    @cached_property
    def _slot_of_key(self) -> dict[str, int]:
        key = self.method.reading.key
        blanks = ("", *_UNANSWERED) if self._statistics.is_evidence else ("",)
        slots = {key(text): slot for slot in self.slots.tolist() for text in self.spellings(slot)}
        return slots | dict.fromkeys(blanks, BLANK)

    def slots_of(self, rows: Table) -> Codes:
        theirs = values_of(rows[self.name], self.method.reading)
        otherwise = _FIRST if self._is_for_any_number else UNKNOWN
        return np.array([self._slot_of_key.get(key, otherwise) for key in theirs.value_keys()])[theirs.ids]

    def why_unknown(self, item: Cells) -> Notice:
        if self._statistics.is_evidence:
            return not_evidence(column=self.name, value=item[self.name].strip())
        return super().why_unknown(item)

    def factor(self, slot: int, class_index: int) -> Ratio | Given:
        figure = self._statistics.figures[slot - _FIRST][class_index]
        if not self._are_counts:
            return Given.typed(figure.exact, figure.text)
        alpha = self.method.smoothing.alpha(self._size)
        return Ratio(int(figure.exact), int(self.totals[class_index]), alpha, self._size)

    def _logs(self, slots: Rows) -> Floats:
        return np.array([[factor.log for factor in self.line(slot).factors] for slot in slots.tolist()])
