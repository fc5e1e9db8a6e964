"""The notices that hold for every row of a sheet, which are said once."""

from dataclasses import asdict, dataclass

import numpy as np

from nbdesk.model.predictions import Predictions
from nbdesk.notices import Notice, Progress
from nbdesk.notices.verdicts import column_idle
from nbdesk.table import Table


@dataclass(frozen=True)
class SharedNotices:
    notices: tuple[Notice, ...] = ()
    idle_columns: tuple[str, ...] = ()
    """The columns that give no row a factor. One notice stands for all that the rows have about each."""

    def covers(self, notice: Notice) -> bool:
        return notice in self.notices or notice.args.get("column") in self.idle_columns


def shared_notices(predictions: Predictions, rows: Table, progress: Progress) -> SharedNotices:
    """The columns of `rows` have the model's names."""
    if len(predictions) < 2:
        return SharedNotices()
    shared = _of_every_row(predictions, rows, progress)
    said = {notice.args.get("column") for notice in shared}
    examples = {
        column: example
        for column in predictions.idle_columns
        if column not in said and column in rows and (example := _example(predictions, rows, column))
    }
    shared += [column_idle(column=column, example=asdict(example)) for column, example in examples.items()]
    return SharedNotices(tuple(shared), tuple(examples))


def _of_every_row(predictions: Predictions, rows: Table, progress: Progress) -> list[Notice]:
    if not predictions.has_notices.all():
        return []
    first = predictions.own_notices(0)
    # What is said of a cell holds for every cell like it, so those rows need not be asked.
    certain = [each for each in first if _is_constant(rows, each.args.get("column"))]
    undecided = [each for each in first if each not in certain]
    for row in range(1, len(predictions)):
        if not undecided:
            break
        progress(row / len(predictions))
        own = predictions.own_notices(row)
        undecided = [each for each in undecided if each in own]
    return [each for each in first if each in certain or each in undecided]


def _is_constant(rows: Table, name: str | None) -> bool:
    if name is None or name not in rows:
        return False
    codes = rows[name].unpacked().codes
    return bool((codes == codes[0]).all())


def _example(predictions: Predictions, rows: Table, column: str) -> Notice | None:
    """The first row's notice about a column, if every row has something in that column."""
    if not (np.all(rows[column].codes) and predictions.has_notices.all()):
        return None
    return next((each for each in predictions.own_notices(0) if each.args.get("column") == column), None)
