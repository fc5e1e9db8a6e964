"""The user's work on a classifier as a project of its own, and how it passes to the next classifier."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nbdesk.document.document import Document
from nbdesk.document.handover.reviewed import reviewed_as_entries
from nbdesk.document.history import Record
from nbdesk.document.project.file import comment_of, save_project
from nbdesk.document.project.saving import Project
from nbdesk.document.rulings import Ruling
from nbdesk.document.sheet import Sheet
from nbdesk.document.state import State
from nbdesk.model.fitting.fit import class_names, fit
from nbdesk.model.settings import Settings
from nbdesk.notices import Progress, no_progress
from nbdesk.paths import escaped
from nbdesk.table import ColumnId, Item
from nbdesk.table.cells import name_key

Moves = Mapping[ColumnId, ColumnId]
"""The new identity of each column that has another now."""


class Names(NamedTuple):
    """What a classifier is known by, each as a digest, so that they fit into a zip file's comment."""

    title: str
    file: str
    path: str

    @classmethod
    def of(cls, classifier: Document) -> "Names":
        names = (
            name_key(classifier.state.cover.title),
            name_key(Path(classifier.name).stem),
            str(classifier.path),
        )
        return cls(*(hashlib.sha256(escaped(name).encode()).hexdigest() for name in names))

    def shared_with(self, work: Path) -> set[str]:
        """Which of the three names the saved `work` has too."""
        theirs = (comment_of(work) or b"").decode(errors="replace").split()
        return {field for field, own, other in zip(self._fields, self, theirs, strict=False) if own == other}


def save_work(work: Project, names: Names, path: Path, progress: Progress) -> None:
    """Saves the user's work without the model, which stays in the classifier's own file."""
    settings = work.state.settings
    of_columns = Settings(settings.columns, settings.class_column, reading=settings.reading)
    state = replace(work.state, settings=of_columns, handover=None)
    save_project(state, work.item, path, progress, work.pinned, comment=" ".join(names).encode())


def shares_an_input(work: State, classifier: State) -> bool:
    """Whether the two have an input in common. If not, they share a name only by chance."""
    moves = _moves(work, classifier)
    columns = {moves.get(column, column) for column in work.settings.columns}
    return any(column in columns for column in classifier.settings.inputs())


def is_of_same_project(work: State, classifier: State) -> bool:
    return any(column in work.table for column in classifier.settings.columns)


def take_up(classifier: Document, works: list[Document]) -> None:
    """Gives the classifier the history of all the `works`.

    The first, the newest, also gives its sheet and its pinned fields.
    """
    state = classifier.state
    history: list[Record] = []
    for work in works:
        moves = _moves(work.state, state)
        entries = [_moved_record(each, moves) for each in work.state.history] if moves else work.state.history
        history += _not_among(history, entries)
        sheet = work.state.sheet and _moved_sheet(work.state.sheet, moves)
        if work is works[0]:
            state = replace(state, sheet=sheet)
            classifier.pinned = {moves.get(column, column) for column in work.pinned}
            classifier.item = _moved_item(work.item, moves).only(classifier.pinned, blanks=classifier.pinned)
        elif sheet and sheet.rulings:
            history += reviewed_as_entries(fit(state.table, state.settings), state, sheet, no_progress)
    classifier.state = replace(state, history=tuple(sorted(history, key=lambda record: record.time)))


def _not_among(history: list[Record], entries: Sequence[Record]) -> Sequence[Record]:
    """The entries that the history lacks.

    A crash may have left a file whose entries were taken up already.
    """
    known = set(map(_identity, history))
    return [record for record in entries if _identity(record) not in known] if known else entries


def _identity(record: Record) -> tuple[object, ...]:
    return record.time, record.reference, *record.item.cells.values()


def _moves(work: State, classifier: State) -> Moves:
    """Finds the work's columns in the classifier.

    One from the same project has the same identities. One from a new table has only the names.
    """
    names = {column: name for record in work.history for column, name in record.names.items()}
    names |= {column.id: column.name for column in work.table.columns}
    now = classifier.table.attributes
    namesakes = {column: now.find(name) for column, name in names.items() if column not in now}
    moves = {column: new.id for column, new in namesakes.items() if new and new.id not in work.table}
    was = work.settings.class_column
    predicted = classifier.settings.class_column
    if was in namesakes and was not in moves and predicted not in (*work.settings.columns, *moves.values()):
        # The class column has another heading now, and is known by its classes.
        assert was is not None and predicted is not None
        if _has_known_classes(work, classifier):
            moves[was] = predicted
    return moves


def _has_known_classes(work: State, classifier: State) -> bool:
    settings = classifier.settings
    classes = class_names(classifier.table, settings)
    chosen = {record.chosen for record in work.history if record.chosen}
    return all(settings.find_class(each, classes) is not None for each in chosen)


def _moved_item(item: Item, moves: Moves) -> Item:
    return Item(
        {moves.get(column, column): cell for column, cell in item.cells.items()},
        frozenset(moves.get(column, column) for column in item.unknown),
    )


def _moved_ruling(ruling: Ruling, moves: Moves) -> Ruling:
    return replace(ruling, column=moves.get(ruling.column, ruling.column))


def _moved_record(record: Record, moves: Moves) -> Record:
    predicted = record.class_column
    return replace(
        record,
        item=_moved_item(record.item, moves),
        names={moves.get(column, column): name for column, name in record.names.items()},
        ruling=record.ruling and _moved_ruling(record.ruling, moves),
        class_column=None if predicted is None else moves.get(predicted, predicted),
    )


def _moved_sheet(sheet: Sheet, moves: Moves) -> Sheet:
    headings = {moves.get(column, column): heading for column, heading in sheet.binding.headings.items()}
    return replace(
        sheet,
        binding=replace(sheet.binding, headings=headings),
        rulings={_moved_ruling(ruling, moves): rows for ruling, rows in sheet.rulings.items()},
    )
