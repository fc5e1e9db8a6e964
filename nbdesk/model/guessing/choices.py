"""Tells a column of choices, as surveys write them, from categories and from sentences."""

import re
from collections import Counter

import numpy as np

from nbdesk.model.statistics.choices import COMMAS, SEPARATORS, is_listed_with_commas, split_choices
from nbdesk.table import Column
from nbdesk.table.numbers import are_number_lists

_SAMPLED_TEXTS = 500
_LONGEST_TEXT = 1000
_MOST_CHOICES = 60
_LEAST_LISTS = 2
_LEAST_LISTS_WITH_COMMAS = 3
_RECURRING = 0.8
_NUMBER_WITH_COMMA = re.compile(r"\d,\d{3}|^\W*\d+,\d+\W*$")


def holds_choices(column: Column) -> bool:
    """Lists of different lengths, whose pieces recur in other lists. "Paris, France" is always two long."""
    codes = np.flatnonzero(column.text_counts()[1:]) + 1
    if column.packed or len(codes) <= _LEAST_LISTS:
        return False
    texts = [column.texts.all[code] for code in codes[:: len(codes) // _SAMPLED_TEXTS + 1].tolist()]
    if max(map(len, texts)) > _LONGEST_TEXT or set(SEPARATORS + COMMAS).isdisjoint("".join(texts)):
        return False
    at_commas = is_listed_with_commas(column)
    if at_commas and any(map(_NUMBER_WITH_COMMA.search, texts)) and not are_number_lists(texts):
        return False
    answers = [set(split_choices(text.casefold(), at_commas)) for text in texts]
    lists = [answer for answer in answers if len(answer) > 1]
    if len(lists) < (_LEAST_LISTS_WITH_COMMAS if at_commas else _LEAST_LISTS):
        return False
    if at_commas and len(set(map(len, answers))) == 1:
        return False
    times = Counter(piece for answer in answers for piece in answer)
    recurring = {piece for piece, count in times.items() if count > 1}
    share = np.mean([piece in recurring for answer in lists for piece in answer])
    return bool(share >= _RECURRING and len(recurring) <= _MOST_CHOICES)
