"""Guesses the kind that a column starts with, from its values and its name."""

import re

import numpy as np

from nbdesk.model.kinds import Kind
from nbdesk.model.settings import ColumnSettings
from nbdesk.model.statistics.segmenting import HAN
from nbdesk.table import Column, Reading
from nbdesk.table.cells import is_date, tidy
from nbdesk.table.measures import Measures, measures_of
from nbdesk.table.numbers import parse_number
from nbdesk.table.values import values_of

FEW_WHOLE_NUMBERS = 7
_TINY = 20
"""Below this many rows, values that are all different are still categories."""
_SAMPLE, _NUMBER_SAMPLE = 20_000, 500

_ROW_NUMBER_NAME = re.compile(
    r"id|#|no\.?|nr\.?|index|row|row (no\.?|number)|serial( no\.?)?|序号|编号|序號|編號|行号"
)
_ID_NAME = re.compile(
    r".*(\bid|\bcode|\bno\.|phone|编号|序号|[学工单证账卡]号|号码|编码|代码|电话|手机号?|身份证)"
)
_PERSON_NAME = re.compile(r"(.* )?(sur)?name|.*(姓名|名字|名称)|file|e ?mail address")
_TEXT_NAME = re.compile(
    r"\b(text|message|sms|e?mail|body|subject|content|review|comment|tweet|sentence|headline|title)s?\b"
    r"|文本|内容|正文|短信|邮件|消息|评论|评价|留言|标题|主题|句子"
)
_ROUGH_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W\d_{HAN}]+")
"""A Chinese word has about two characters; counting so spares loading the dictionary."""
_REMARK_NAME = re.compile(r"(remark|note|comment|memo)s?|备注|備註|说明|附注")


def plain_name(name: str) -> str:
    """PassengerId and passenger_id as "passenger id"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_\-\s]+", " ", tidy(name)).strip().casefold()


def guess_kind(column: Column, reading: Reading) -> ColumnSettings:
    kind, guess = _guess(column, reading)
    return ColumnSettings(kind, guess)


def _sample(column: Column) -> Column:
    """The filled cells of a long column, thinned out; a short column as it is."""
    if len(column) <= _SAMPLE and not column.packed:
        return column
    size = _NUMBER_SAMPLE if column.packed else _SAMPLE
    filled = np.arange(len(column)) if column.codes.all() else np.flatnonzero(column.codes)
    sample = column.take(filled[:: len(filled) // size + 1])
    return (
        sample if len(column.texts) < _SAMPLE else Column.of(column.name, sample.cells(), column.decimal_mark)
    )


def _guess(whole: Column, reading: Reading) -> tuple[Kind, str]:
    name, column = plain_name(whole.name), _sample(whole)
    if _ROW_NUMBER_NAME.fullmatch(name):
        return Kind.IGNORE, "id"
    if _REMARK_NAME.fullmatch(name) and np.count_nonzero(whole.codes) <= len(whole) / 2:
        return Kind.IGNORE, "remark"
    if _holds_sentences(column, name):
        return Kind.TEXT, "values"
    values = values_of(column, reading)
    counts = values.counts()
    counts[0] = 0
    present = np.flatnonzero(counts)
    filled, distinct = int(counts.sum()), len(present)
    if not filled:
        return Kind.CATEGORY, "empty"
    mostly_unique = distinct > filled / 2
    if mostly_unique and filled > 2 and _ID_NAME.fullmatch(name):
        return Kind.IGNORE, "id"
    texts = [values.label(value) for value in present[:: distinct // 500 + 1]]
    if np.mean([is_date(text) for text in texts]) >= 0.8:
        return Kind.IGNORE, "date"
    measures = measures_of(column, reading)
    if _is_numeric(column, measures, filled):
        codes = np.mean([bool(re.fullmatch(r"0[0-9]+|[0-9]{11,}", text)) for text in texts]) > 0.5
        if _counts_rows(whole, reading) or (codes and mostly_unique):
            return Kind.IGNORE, "id"
        numbers = np.unique(measures.values[~np.isnan(measures.values)])
        few = len(numbers) <= FEW_WHOLE_NUMBERS and not (numbers % 1).any()
        return (
            (Kind.CATEGORY, "values") if few or codes or _ID_NAME.fullmatch(name) else (Kind.NUMBER, "values")
        )
    if distinct > 0.8 * filled and filled > 2 and _PERSON_NAME.fullmatch(name):
        return Kind.IGNORE, "name"
    if mostly_unique and filled >= _TINY:
        return Kind.IGNORE, "unique"
    return Kind.CATEGORY, "values"


def _holds_sentences(column: Column, name: str) -> bool:
    """Several words in most cells, and few repeats: long answers that recur are categories."""
    used = np.flatnonzero(column.text_counts()[1:]) + 1
    if column.packed or not len(used) or _PERSON_NAME.fullmatch(name):
        return False
    texts = [column.texts.all[code][:500] for code in used[:: len(used) // 300 + 1]]
    words = np.mean([len(_ROUGH_WORD.findall(text)) for text in texts])
    is_named, is_chinese = _TEXT_NAME.search(name), all(re.search(f"[{HAN}]", text) for text in texts[:20])
    filled = np.count_nonzero(column.codes)
    is_varied = len(used) > filled / 2 or len(used) > (8 if is_named else _TINY if words >= 8 else 10 * _TINY)
    return bool(words >= (2 if is_named else 3 if is_chinese and len(used) == filled else 4.5) and is_varied)


def _is_numeric(column: Column, measures: Measures, filled: int) -> bool:
    """Nearly all numbers, or mostly numbers beside a few words such as "unknown" or another unit."""
    numbers = sum(measures.units.values())
    if len(measures.units) > 4 and max(measures.units.values()) < 0.9 * filled:
        return False
    others = [column.texts.all[code] for code in np.unique(column.codes[measures.misfits]).tolist()]
    words = [text for text in others if not parse_number(text)]
    # Many different texts with digits in them are codes; a few words are placeholders.
    codes = sum(any(map(str.isdigit, text)) for text in words)
    return numbers >= 0.8 * filled or (numbers >= 0.5 * filled and codes <= 3 and len(words) <= 8)


def _counts_rows(column: Column, reading: Reading) -> bool:
    """Whole numbers that nearly all follow one another: 1, 2, 3, 5, 6, in any order if there are many."""
    values = measures_of(column, reading).values
    if np.nanmax(values[:100] % 1, initial=0):
        return False
    values = values[~np.isnan(values)]
    if len(values) < 5 or (values[:100] % 1).any() or np.ptp(values) + 1 < len(values):
        return False
    if len(values) < _TINY:
        steps = np.diff(values)
        return bool(
            (values[0] in (0, 1) or values[0] > 1000) and steps.min() >= 1 and np.mean(steps == 1) >= 0.8
        )
    steps = np.diff(np.sort(values))
    return bool(steps.min() >= 1 and np.mean(steps == 1) >= 0.9)
