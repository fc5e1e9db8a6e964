"""Small tables, and ways to write them to files, for all the tests."""

import csv
import json
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest

from nbdesk.document import Document, State
from nbdesk.document.project.file import save_project
from nbdesk.document.sources.reloading import reloaded
from nbdesk.document.sources.source import read_source, starting_state
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from nbdesk.model.guessing.start import starting_settings
from nbdesk.model.training.options import Options, with_options
from nbdesk.model.tuning.scorecard.learning import learn_tuning
from nbdesk.notices import Refusal, no_progress
from nbdesk.table import Item, Table

MELONS = [
    line.split(",")
    for line in """
    瓜蒂,形状,颜色,类别
    脱落,圆形,深绿,瓜熟  脱落,圆形,浅绿,瓜熟  脱落,圆形,青色,瓜熟  脱落,尖形,深绿,瓜熟  未脱,圆形,浅绿,瓜熟
    未脱,尖形,青色,瓜熟  脱落,尖形,浅绿,瓜生  未脱,圆形,浅绿,瓜生  未脱,尖形,深绿,瓜生  未脱,尖形,青色,瓜生
    """.split()  # noqa: SIM905
]
MELON = {"瓜蒂": "脱落", "形状": "圆形", "颜色": "青色"}
MELON_ITEM = [part for pair in MELON.items() for part in ("--item", "=".join(pair))]

MELON_COSTS = {
    "瓜熟": {"瓜熟": 0, "瓜生": 30},
    "瓜生": {"瓜熟": 4, "瓜生": 0},
    "切开": {"瓜熟": 1.5, "瓜生": 1.5},
}

FRUIT = [
    ["colour", "shape", "weight", "class"],
    ["red", "round", "1.5", "good"],
    ["green", "long", "2.5", "bad"],
    ["red", "long", "3.5", "good"],
    ["green", "round", "4.5", "bad"],
]

PARCELS = [
    ["weight", "price", "wrap", "class"],
    ["1.5", "1200", "box", "keep"],
    ["2.5", "1350", "box", "keep"],
    ["3.5", "980", "bag", "keep"],
    ["2.25", "1100", "box", "keep"],
    ["5.5", "2400", "bag", "return"],
    ["7.5", "2150", "bag", "return"],
    ["6.5", "1990", "box", "return"],
    ["8.25", "3050", "bag", "return"],
]

ORDERS = [
    ["order", "class"],
    ["tea;cake", "yes"],
    ["tea", "yes"],
    ["cake;soup;tea", "yes"],
    ["cake", "yes"],
    ["", "yes"],
    ["soup", "no"],
    ["soup;cake", "no"],
    ["tea", "no"],
]


def frame(rows):
    return pd.DataFrame(rows[1:], columns=rows[0])


def document_of(rows):
    table = Table.of(rows[0], rows[1:])
    return Document(State.of(table, starting_settings(table)), "test")


def cells(table):
    return [table.names, *map(list, table.rows())]


def codes(notices):
    return [notice["code"] if isinstance(notice, dict) else notice.code for notice in notices]


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def write_xlsx(path, rows, merges=(), before=None):
    """`before` gives the rows of other sheets, which come first."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in {**(before or {}), "data": rows}.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append([None if cell == "" else cell for cell in line])
    for merge in merges:
        sheet.merge_cells(merge)
    book.save(path)
    return path


def write_months(path, **changed):
    """The melons as a log: two months with their columns in different orders, and a sheet to classify."""
    august = [["八月抽检"], *(row[::-1] for row in [MELONS[0], *MELONS[7:]]), ["合计", "4"]]
    to_classify = [MELONS[0], [*MELON.values(), ""], ["未脱", "尖形", "深绿", ""]]
    sheets = {"说明": [["每月一张表"]], "七月": MELONS[:7], "八月": august, "待判": to_classify}
    return write_xlsx(path, [], before=sheets | changed)


def loans(rows=600, seed=0):
    """Hard for plain naive Bayes: a copied column, a lumpy number, and two that matter only together."""
    rng = np.random.default_rng(seed)
    left, right, hint, size = (
        rng.integers(0, 2, rows),
        rng.integers(0, 2, rows),
        rng.integers(0, 2, rows),
        rng.uniform(0, 4, rows),
    )
    is_bad = 3 * (left ^ right) + 2 * hint + 3 * (size.astype(int) % 2) + rng.normal(0, 1, rows) > 4
    columns = {
        "left": left,
        "right": right,
        "hint": hint,
        "echo": np.array(["no", "yes"])[hint],
        "size": size.round(2),
    }
    return pd.DataFrame(columns | {"class": np.where(is_bad, "bad", "good")})


SPORTS = "Which of these sports did you play at school, or in a club? Please tick all that apply."
COMMUTE = "How do you usually get to your place of work, on a day when the weather is neither good nor bad?"
BY_BICYCLE = "By bicycle, although I take the bus when I have something heavy to carry"
TEAMS = [f"department_of_{name}_and_related_matters" for name in ("rivers", "roads", "parks", "schools")]
TEAMS += ["Libraries", "Museums", "Harbour"]


def survey(rows=210, seed=0):
    """Made up: long questions, a long answer, and seven classes. Only `floor` and `age` tell the team."""
    random = np.random.default_rng(seed)
    sports = ["Tennis", "Rowing", "Long-distance running across open country", "Chess"]
    header = [COMMUTE, *(f"{SPORTS} - {each}" for each in sports), "pet", "drink", "age", "floor", "team"]
    lines = []
    for row in range(rows):
        team = row % len(TEAMS)
        commute = BY_BICYCLE if row == 2 else random.choice([BY_BICYCLE, "On foot", "By car"])
        ticks = [each if random.random() < 0.5 else "" for each in sports]
        habits = random.choice(["cat", "dog"]), random.choice(["tea", "coffee"])
        age = round(30 + 2 * team + random.normal(0, 6), 1)
        floor = "ABCDEFG"[team if random.random() < 0.8 else random.integers(7)]
        lines.append([commute, *ticks, *habits, age, floor, TEAMS[team]])
    return [header, *lines]


def applicants(rows=800, seed=0, classes=("refused", "granted")):
    """For every part of a scorecard: a slope, a pair, telling blanks, choices and a useless column."""
    rng = np.random.default_rng(seed)
    income = rng.uniform(10, 90, rows).round(1)
    has_income = rng.random(rows) < 0.85
    home = rng.choice(["owns", "rents"], rows)
    town = rng.choice(["Aston", "Brill"], rows)
    referee = rng.choice(["employer", "friend", ""], rows)
    papers = rng.random((rows, 3)) < 0.6
    merit = (
        np.where(has_income, (income - 50) / 8, -3)
        + 3 * ((home == "owns") ^ (town == "Aston"))
        + 2 * (referee == "employer")
        - 3 * (referee == "")
        + 2.5 * papers[:, 0]
        + rng.normal(0, 1, rows)
    )
    ends = np.quantile(merit, np.linspace(0.35, 0.7, len(classes) - 1))
    return pd.DataFrame(
        {
            "income": np.where(has_income, income.astype(str), ""),
            "home": home,
            "town": town,
            "referee": referee,
            "papers": [";".join(np.array(["payslip", "passport", "lease"])[has]) or "visa" for has in papers],
            "counter": np.resize(["left", "right"], rows)[np.argsort(np.argsort(merit))],
            "class": np.array(classes)[np.searchsorted(ends, merit)],
        }
    )


def messages(rows=200, seed=0):
    """Made up of a few words that lean each way, and a number that no other message has."""
    rng = np.random.default_rng(seed)
    words = {
        "spam": ["win", "free", "call now", "the prize", "today", "免费领取"],
        "ham": ["lunch", "the meeting", "call", "today", "see you", "明天开会"],
    }
    classes = rng.choice(["ham", "spam"], rows)
    texts = [
        " ".join([*rng.choice(words[name], 4), rng.choice(words["ham"] + words["spam"]), f"no{seed}x{row}"])
        for row, name in enumerate(classes)
    ]
    return pd.DataFrame({"message": texts, "class": classes})


@cache
def tuned_applicants(classes=("refused", "granted")):
    return train(applicants(classes=classes), tune=True)


def scored(table, **options):
    """A scorecard, without the cross-validation that asks whether it helps."""
    plain = train(table, "class", **options)
    tuning = learn_tuning(plain.table, plain.settings, plain.labels, no_progress)
    return fit(plain.table, replace(plain.settings, tuning=tuning))


def save_model(model, path):
    save_project(State.of(model.table, model.settings), Item(), path)
    return path


def contents_of(path):
    """All that a file holds, unpacked, in lower case."""
    parts = [path.read_bytes()]
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            parts = [archive.comment, *map(archive.read, archive.namelist())]
    return b"\n".join(parts).decode(errors="replace").lower()


@contextmanager
def refusal(code):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert raised.value.notice.code == code


def ids(table, *names):
    return [table[name].id for name in names]


def item_of(table, texts):
    return Item.typed(table.attributes, {name: str(text) for name, text in texts.items()})


def texts_of(table, item):
    return {table[column].name: cell.text for column, cell in item.cells.items()}


def rebuilt(table):
    """The same cells, with nothing remembered about them."""
    return Table(tuple(column.holding(column.cells()) for column in table.columns))


def with_choices(model, **options):
    return fit(model.table, with_options(model.table, model.settings, Options(**options)))


def with_columns(model, names, **changes):
    return fit(model.table, model.settings.with_columns(ids(model.table, *names), **changes))


def reload(document):
    """Gives what was named beforehand."""
    source = document.state.source
    fresh = starting_state(*read_source(source.path, source.options, no_progress))
    merged = reloaded(document.state, fresh, keep_guesses=True)
    document.do("", merged.edit)
    return merged.losses


def crates(first, count, has_class=True):
    """Numbered rows whose grade follows their size, and mostly their skin."""
    rows = [["ID", "size", "skin", "grade"]]
    for number in range(first, first + count):
        grade = number % 3
        skin = ["smooth", "dull", "spotted"][(grade + (number % 7 == 0)) % 3]
        size = f"{90 - 10 * grade + number * 37 % 130 / 10:.1f}"
        rows.append([f"C{number:04}", size, skin, "ABC"[grade] * has_class])
    return rows


TEXTS = [
    ["message", "class"],
    ["win a free prize now, call today", "spam"],
    ["claim your free voucher, call now", "spam"],
    ["you win cash if you call this number", "spam"],
    ["see you at lunch, if that suits", "ham"],
    ["the meeting moved to noon today", "ham"],
    ["shall we have lunch after the meeting", "ham"],
]


# Made up: the figures of twenty buses, as a book would print them.
BUSES = [
    ["column", "value", "late", "on time"],
    ["prior", "", "6", "14"],
    ["sky", "sun", "1", "9"],
    ["", "rain", "3", "5"],
    ["", "snow", "2", "0"],
    ["queue", "mean", "9", "4"],
    ["", "variance", "4", "2.25"],
]
# Made up: six melons with a measurement each.
WEIGHED = [
    ["色泽", "重量", "好瓜"],
    *(["青绿", "4", "是"], ["青绿", "5", "是"], ["浅白", "9", "是"]),
    *(["浅白", "2", "否"], ["浅白", "3", "否"], ["青绿", "4", "否"]),
]


def exam_cases(public_data):
    return json.loads((public_data / "exams/cases.json").read_text("utf-8"))
