"""The source and the project are edited at random, while the test keeps track of which row is which.

Whatever is typed on either side is a text that occurs nowhere else, so it can be looked for afterwards.
"""

import os
import random
from collections import Counter
from itertools import count

import numpy as np
import pytest

from nbdesk.document.edits import cells as editing
from nbdesk.document.edits import columns
from nbdesk.document.edits.basic import DeleteRows
from nbdesk.document.sources.opening import open_document
from nbdesk.sheets import ImportOptions
from tests.examples import cells, reload, write_csv

RUNS = int(os.environ.get("NBDESK_RELOADS", 100))
COLUMNS = ["a", "b", "c", "d"]


class Story:
    """A row is a dictionary of cells by the first name of their column, under a number that no file shows."""

    def __init__(self, seed, shape, path):
        self.rng = random.Random(seed)
        self.shape = shape
        self.path = path
        self.serial = count()
        self.headings = {name: name for name in (COLUMNS if shape in ("few", "many") else ["no", *COLUMNS])}
        values = 30 if shape == "many" else 3
        self.old = {
            number: {"no": f"n{number}"} | {name: f"{name}{self.rng.randrange(values)}" for name in COLUMNS}
            for number in range(self.rng.randint(6, 40))
        }
        self.file = {number: dict(row) for number, row in self.old.items()}
        self.write()
        self.document = open_document(path, ImportOptions(header_row=1, last_row=1000))
        self.own_rows = list(self.old)
        self.own_columns = list(self.headings)
        self.typed = {}
        """The text that the user typed, by row and column."""

    def word(self, side):
        return f"{side}{next(self.serial)}x"

    def write(self):
        for position, row in enumerate(self.file.values() if self.shape == "numbered" else ()):
            row["no"] = str(position + 1)
        lines = [[row.get(name, "") for name in self.headings] for row in self.file.values()]
        write_csv(self.path, [list(self.headings.values()), *lines])

    def type(self, row, column):
        self.typed[row, column] = self.word("own")
        name = self.document.state.table.names[self.own_columns.index(column)]
        self.document.do(
            "", editing.fill(np.array([self.own_rows.index(row)]), [name], self.typed[row, column])
        )

    def edit_project(self):
        rng = self.rng
        position = rng.randrange(len(self.own_rows))
        names = self.document.state.table.names
        match rng.choice(["cell"] * 4 + ["add", "add", "delete", "column", "rename", "move"]):
            case "cell":
                self.type(self.own_rows[position], rng.choice([c for c in self.own_columns if c != "no"]))
            case "add":
                self.document.do("", editing.insert_blank_rows(position + 1, 1))
                self.own_rows.insert(position + 1, row := self.word("added"))
                for column in self.own_columns:
                    self.type(row, column)
            case "delete" if len(self.own_rows) > 3:
                self.document.do("", DeleteRows(np.array([position])))
                row = self.own_rows.pop(position)
                self.typed = {cell: text for cell, text in self.typed.items() if cell[0] != row}
            case "column":
                self.own_columns.append(name := self.word("mine"))
                self.document.do("", columns.insert_columns(len(names), [name]))
            case "rename":
                self.document.do("", columns.rename_column(rng.choice(names), self.word("name")))
            case "move":
                self.document.do("", columns.move_column(names[-1], 0))
                self.own_columns.insert(0, self.own_columns.pop())

    def edit_file(self):
        rng = self.rng
        rows = list(self.file.items())
        position = rng.randrange(len(rows))
        column = rng.choice([name for name in self.headings if name != "no"])
        added = [row for row in self.own_rows if row not in self.old and row not in self.file]
        match rng.choice(
            ["cell"] * 4 + ["add", "add", "delete", "delete", "sort", "copy", "heading", "column"]
        ):
            case "cell" if rows[position][0] in self.old:
                rows[position][1][column] = self.word("file")
            case "add":
                rows.insert(position, (self.word("new"), {name: self.word("file") for name in self.headings}))
            case "delete" if len(rows) > 4:
                del rows[position]
            case "sort":
                rows.sort(key=lambda row: row[1].get(column, ""))
            case "copy" if added:
                rows.append((added[0], {c: text for (row, c), text in self.typed.items() if row == added[0]}))
            case "heading":
                self.headings[column] = rng.choice([column.upper(), self.word("heading")])
            case "column" if len(self.headings) > 4 and rng.random() < 0.5:
                del self.headings[column]
            case "column":
                name = self.word("theirs")
                self.headings[name] = name
        self.file = dict(rows)


@pytest.mark.parametrize("shape", ["ids", "numbered", "many", "few"])
def test_no_typed_cell_is_lost_or_moved_silently_and_no_row_is_doubled(tmp_path, shape):
    fates = Counter()
    for seed in range(RUNS):
        story = Story(seed, shape, tmp_path / "t.csv")
        for change in (story.edit_project, story.edit_file):
            for _ in range(story.rng.randint(1, 7)):
                change()
        story.write()
        before = story.document.state.table
        losses = reload(story.document)
        fates += check_typed_cells(story, before, losses, seed)
        check_rows(story, losses, seed)
    # Naming every cell would pass too, and would be of no use.
    assert fates["carried"] > 3 * fates["named"] > 0


def check_typed_cells(story, before, losses, seed):
    after = story.document.state.table
    named_rows = {loss.args["row"] for loss in losses if loss.code in ("row_guessed", "edited_row_gone")}
    named_cells = {(loss.args["row"], loss.args["column"]) for loss in losses if loss.code == "cell_replaced"}
    named_columns = {name for loss in losses for name in loss.args.get("columns", ())}
    fates = Counter()
    for (row, column), text in story.typed.items():
        position = story.own_rows.index(row)
        own = before.columns[story.own_columns.index(column)]
        if position in named_rows or (position, own.name) in named_cells or own.name in named_columns:
            fates["named"] += 1
            continue
        assert after[own.id].cells().count(text) == 1, seed
        found = set(after.row(after[own.id].cells().index(text)).values())
        if row in story.old:
            assert row in story.file, seed
            untyped = [name for name in story.headings if name != "no" and (row, name) not in story.typed]
            assert {story.file[row].get(name, "") for name in untyped} <= found, seed
            assert story.shape != "ids" or story.file[row]["no"] in found, seed
        fates["carried"] += 1
    return fates


def check_rows(story, losses, seed):
    state = story.document.state
    typed = Counter(
        text for row in cells(state.table)[1:] for text in row if text.startswith(("own", "file"))
    )
    assert set(typed.values()) <= {1}, seed
    assert len(set(state.row_ids.tolist())) == len(state.table), seed
    deleted = set(story.old) - set(story.own_rows)
    expected = (set(story.file) - deleted) | (set(story.own_rows) - set(story.old))
    # A deleted row that the file changed beyond recognition is a new row.
    changed = [row for row in deleted if row in story.file and story.file[row] != story.old[row]]
    doubtful = sum(loss.args["count"] for loss in losses if loss.code == "deletion_guessed")
    returning = sum(loss.code == "deleted_row_returns" for loss in losses)
    assert (
        len(expected) - doubtful <= len(state.table) <= len(expected) + len(changed) + doubtful + returning
    ), seed
