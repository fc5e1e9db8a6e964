"""Knows a sheet that nbdesk itself has handed back, in whichever language it was written."""

from typing import NamedTuple

from nbdesk.table import Table


class Words(NamedTuple):
    predicted: str
    """In results, the first heading after the sheet's own."""
    decider: str
    model: str
    user: str
    """These two stand under the `decider`."""
    of_history: tuple[str, ...]
    """Its headings that have no item's cells under them."""


_LANGUAGES = (
    Words("Predicted class", "Decided by", "model", "user", ("Time", "Reference", "Verdict", "Notices")),
    Words("预测类别", "判定者", "模型", "人工", ("时间", "编号", "结论", "提示")),
)


def words_of(table: Table) -> Words | None:
    """None for any other table."""
    return next((words for words in _LANGUAGES if words.decider in table), None)


def added_headings(table: Table) -> list[str]:
    """Of the columns that nbdesk has put beside the items."""
    if (words := words_of(table)) is None:
        return []
    if words.predicted in table:
        return table.names[table.positions[words.predicted] :]
    return [*words.of_history, words.decider]
