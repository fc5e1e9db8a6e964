"""Tells a column of sentences from a column of long category names."""

import re

import numpy as np

from nbdesk.model.statistics.segmenting import HAN
from nbdesk.table.column import Column

_SAMPLED_TEXTS = 300
_SAMPLED_CHARACTERS = 500
_TEXTS_FOR_LANGUAGE = 20

# The mean number of words that makes a sentence.
_WORDS_IF_NAMED_AS_TEXT = 2
_WORDS_IF_CHINESE_AND_UNIQUE = 3
_WORDS = 4.5
_WORDS_OF_NO_NAME = 4

# The number of different texts that is too many for categories.
_DISTINCT_IF_NAMED_AS_TEXT = 8
_DISTINCT_IF_LONG = 20
_DISTINCT = 200
_WORDS_OF_LONG_TEXT = 8

_TEXT_NAME = re.compile(
    r"\b(text|message|sms|e?mail|body|subject|content|review|comment|tweet|sentence|headline|title)s?\b"
    r"|文本|内容|正文|短信|邮件|消息|评论|评价|留言|标题|主题|句子"
)
_ROUGH_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W\d_{HAN}]+")
"""A Chinese word has about two characters; counting so spares loading the dictionary."""


def holds_sentences(column: Column, name: str) -> bool:
    """Several words in most cells, and few repeats: long answers that recur are categories."""
    codes = np.flatnonzero(column.text_counts()[1:]) + 1
    if column.packed or not len(codes):
        return False
    sampled = codes[:: len(codes) // _SAMPLED_TEXTS + 1]
    texts = [column.texts.all[code][:_SAMPLED_CHARACTERS] for code in sampled]
    words = float(np.mean([len(_ROUGH_WORD.findall(text)) for text in texts]))
    distinct = len(codes)
    filled = np.count_nonzero(column.codes)

    is_named_as_text = bool(_TEXT_NAME.search(name))
    is_chinese = all(re.search(f"[{HAN}]", text) for text in texts[:_TEXTS_FOR_LANGUAGE])
    is_long_enough = words >= _least_words(is_named_as_text, is_chinese and distinct == filled)
    is_varied = distinct > filled / 2 or distinct > _most_categories(is_named_as_text, words)
    return bool(is_long_enough and is_varied)


def is_sentence(text: str) -> bool:
    """Whether one text has too many words to be a column's name."""
    return len(_ROUGH_WORD.findall(text[:_SAMPLED_CHARACTERS].replace("_", ""))) >= _WORDS_OF_NO_NAME


def _least_words(is_named_as_text: bool, is_chinese_and_unique: bool) -> float:
    if is_named_as_text:
        return _WORDS_IF_NAMED_AS_TEXT
    return _WORDS_IF_CHINESE_AND_UNIQUE if is_chinese_and_unique else _WORDS


def _most_categories(is_named_as_text: bool, words: float) -> int:
    if is_named_as_text:
        return _DISTINCT_IF_NAMED_AS_TEXT
    return _DISTINCT_IF_LONG if words >= _WORDS_OF_LONG_TEXT else _DISTINCT
