"""The files that the random user works with, and the jobs that it starts from."""

import re
import shutil

from nbdesk.gui.files.samples import SAMPLES
from tests.document.test_frozen import FROZEN
from tests.examples import (
    BUSES,
    MELON_COSTS,
    MELONS,
    ORDERS,
    applicants,
    crates,
    messages,
    survey,
    write_csv,
    write_months,
)

_LARGEST_SOURCE = 100_000
"""Bytes. Otherwise a file might double with each round of export and paste."""


class Desk:
    def __init__(self, folder, rng):
        self.folder = folder
        self._rng = rng
        self._companions = []
        """The files that go with the job in hand."""
        self.lay_out()

    def lay_out(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        self.restore()

    def restore(self):
        """The user exports over the files and edits them, until some make no model."""
        tables = {
            "melons": MELONS,
            "crates": crates(0, 60),
            "crates new": crates(55, 12, has_class=False),
            "crates test": crates(100, 20),
            "orders": ORDERS,
            "survey": survey(56),
            "buses": BUSES,
            "buses new": [["sky", "queue"], ["sun", "5"], ["snow", "8"], ["fog", ""]],
            "counts": [
                ["sky", "late", "count"],
                *([*row[1:3], "7"] for row in BUSES[2:5]),
                ["sun", "2", "4"],
            ],
            "months costs": [
                ["", *MELON_COSTS["切开"]],
                *([each, *own.values()] for each, own in MELON_COSTS.items()),
            ],
        }
        for name, rows in tables.items():
            write_csv(self.folder / f"{name}.csv", rows)
        for name, make in {"applicants": applicants, "messages": messages}.items():
            make(90).to_csv(self.folder / f"{name}.csv", index=False)
            make(15, seed=1).to_csv(self.folder / f"{name} new.csv", index=False)
        write_csv(self.folder / "months new.csv", MELONS[:6])
        write_months(self.folder / "months.xlsx")
        for number, (text, name) in enumerate(messages(8).to_numpy()):
            (self.folder / "mail" / name).mkdir(parents=True, exist_ok=True)
            (self.folder / "mail" / name / f"{number}.txt").write_text(text, "utf-8")

    def begin(self, stem):
        self._companions = sorted(self.folder.glob(f"{stem}*"))
        return next(path for path in self._companions if path.stem == stem)

    def to_open(self):
        others = sorted(path for path in self.folder.iterdir() if path.is_file())
        return self._rng.choice(self._rng.choice([others, *[self._companions or others] * 3]))

    def to_save(self, filters):
        suffix = self._rng.choice(re.findall(r"\*(\.\w+)", filters))
        is_source = suffix == ".csv" and self._companions and self._rng.random() < 0.2
        if is_source and (path := self._rng.choice(self._companions)).suffix == suffix:
            return path
        path = self.folder / f"saved {self._rng.randrange(2)}{suffix}"
        if suffix in (".csv", ".nbdesk"):
            self._companions.append(path)
        return path

    def edit_elsewhere(self, path):
        """As a colleague would, in Excel."""
        if path.suffix != ".csv" or not path.exists() or path.stat().st_size > _LARGEST_SOURCE:
            return
        lines = path.read_bytes().splitlines(keepends=True)
        line = self._rng.randrange(len(lines))
        other = self._rng.choice(lines[1:] or lines)
        lines[line : line + 1] = self._rng.choice(
            [
                [],
                [lines[line], other],
                [lines[line].replace(b"e", b"E", 1)],
                [lines[line].replace(b"1", b"2")],
            ]
        )
        path.write_bytes(b"".join(lines or [b"a\n"]))


def grading(someone):
    someone.open(someone.desk.begin("crates"))
    someone.classify(someone.desk.folder / "crates new.csv")


def months(someone):
    someone.open(someone.desk.begin("months"))
    someone.add_sheet("八月")


def scoring(someone):
    someone.open(someone.desk.begin("applicants"))
    someone.window.checker.tune()


def exam(someone):
    someone.desk.begin("buses")
    someone.open(someone.desk.folder / "buses.csv")
    someone.window.opener.reopen_as_typed()


def handed_over(someone):
    someone.desk.restore()
    stem = someone.rng.choice(["crates", "applicants", "messages"])
    someone.open(someone.desk.begin(stem))
    someone.hand_over()
    someone.classify(someone.desk.folder / f"{stem} new.csv")


def taken_back(someone):
    """The classifier's user corrects some rows, and its author adds them to the table."""
    someone.desk.restore()
    folder = someone.desk.folder
    someone.open(someone.desk.begin("crates"))
    someone.hand_over()
    someone.classify(folder / "crates new.csv")
    someone.correct(["A", "C", "D"])
    with someone.meaning(folder / "crates reviewed.csv"):
        someone.window.exchange.export_reviewed()
    someone.open(someone.desk.begin("crates"))
    someone.classify(folder / "crates reviewed.csv")


def anything_else(someone):
    rng = someone.rng
    sort = rng.choice(["table", "table", "sample", "project"])
    if sort == "table":
        someone.open(
            someone.desk.begin(rng.choice(["messages", "survey", "orders", "counts", "mail", "melons"]))
        )
    elif sort == "sample":
        with someone.meaning():
            someone.window.opener.open_sample(rng.choice(SAMPLES))
    else:
        shutil.copy(rng.choice(sorted(FROZEN.glob("*/*.nbdesk"))), someone.desk.folder / "old.nbdesk")
        someone.open(someone.desk.begin("old"))


JOBS = [grading, exam, handed_over, months, taken_back, scoring, anything_else, anything_else]
