"""Seeded damage to the project's own samples: every input opens or gets a clear refusal."""

import io
import math
import os
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbdesk import RESOURCES
from nbdesk.document.remarks import remarks_on
from nbdesk.document.sources.opening import open_document
from nbdesk.model.fitting.fit import fit
from nbdesk.notices import Refusal
from nbdesk.sheets import ImportOptions
from nbdesk.sheets.formats.mail import mails_in
from nbdesk.table import Reading
from nbdesk.table.numbers import parse_fraction, parse_number
from tests.document.test_frozen import FROZEN
from tests.examples import MELONS, ORDERS, PARCELS
from tests.sheets.test_blocks import HOMEWORK, sheet
from tests.sheets.test_mail import MAILS, ROUTING
from tests.sheets.test_shapes import ARFF, GAPPY, ORANGE_ROWS, aligned

ROUNDS = int(os.environ.get("NBDESK_FUZZ_ROUNDS", "200"))
SNIPPETS = [
    *(
        text.encode()
        for text in [
            '"',
            ",",
            ";",
            "\t",
            "\n",
            "\r",
            "\n\n",
            ",,,",
            "合计",
            "Total",
            "Average",
            "\x00",
            "1e999",
            "-",
            "0",
            "9",
            "=?",
            "?=",
            "--b",
            "\n ",
            "<table><td>",
            "null",
            "[]",
            "sep=;\n",
            "，",
            "  ",
            "'",
            "{",
            "}",
        ]
    ),
    b"\xff",
    b"\x81",
]


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20, 200])
        data[start:end] = rng.choice([rng.choice(SNIPPETS), b"", data[start:end] * 2, rng.randbytes(1)])
    return bytes(data)


def opens_or_refuses(path, options=None):
    try:
        state = open_document(path, options).state
        notices = remarks_on(state.table, state.settings)
        # A damaged project may hold any notice at all.
        if state.source and path.suffix != ".nbdesk":
            notices += state.source.notices
        model = fit(state.table, state.settings)
        assert model.explain(state.table.row(0)).status == model.score(state.table).status(0)
    except Refusal as refused:
        notices = [refused.notice]
    for notice in notices:
        assert "another version" not in str(notice)


def test_damaged_sheets(tmp_path):
    rng, samples = (
        random.Random(0),
        [path.read_bytes()[:700] for path in sorted((RESOURCES / "samples").iterdir())],
    )
    for _ in range(ROUNDS):
        (tmp_path / "t.csv").write_bytes(damaged(rng.choice(samples), rng))
        opens_or_refuses(tmp_path / "t.csv")


def test_damaged_shapes_under_any_import_option(tmp_path):
    orange = [["fate", "zone", "stars", "sender", "wrap"], list("ddcsd"), ["class", "", "", "meta", "i"]]
    homework = [sheet((corner, table), *others) for table, corner, others in HOMEWORK.values()]
    tables = [*homework, ORDERS, orange + ORANGE_ROWS, [*PARCELS, ["Total", "9"], ["Mean", "1"]]]
    tabbed = ["\n".join(map("\t".join, rows)) for rows in tables]
    spaced = "\n".join(map(" ".join, MELONS))
    samples = [*tabbed, *[ARFF, aligned(GAPPY, str.ljust), spaced] * 4]
    choices = [
        *[ImportOptions()] * 4,
        ImportOptions(transpose=True),
        ImportOptions(range="B2:D"),
        ImportOptions(range="A1:D7"),
        ImportOptions(range="A3:C9", transpose=True),
        ImportOptions(range="B1:F9", header_row=3),
        ImportOptions(header_row=2, last_row=6),
        ImportOptions(header_row=0, fill_down=("A",)),
    ]
    rng = random.Random(0)
    for _ in range(ROUNDS):
        (tmp_path / "t.txt").write_bytes(damaged(rng.choice(samples).encode(), rng))
        opens_or_refuses(tmp_path / "t.txt", rng.choice(choices))


def test_damaged_projects(tmp_path):
    rng, whole = random.Random(0), (FROZEN / "format-1" / "packed.nbdesk").read_bytes()
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for turn in range(ROUNDS):
        name = rng.choice([*members, *["project.json"] * 9])
        with zipfile.ZipFile(tmp_path / "p.nbdesk", "w") as archive:
            for member, data in (members | {name: damaged(members[name], rng)}).items():
                archive.writestr(member, data)
        if turn % 4 == 0:
            (tmp_path / "p.nbdesk").write_bytes(damaged(whole, rng))
        opens_or_refuses(tmp_path / "p.nbdesk")


def test_damaged_mail():
    rng = random.Random(0)
    for _ in range(ROUNDS):
        try:
            texts = [each.text for each in mails_in(damaged(ROUTING + rng.choice(list(MAILS.values())), rng))]
        except Refusal as refusal:
            assert refusal.notice.code == "not_mail"
        else:
            assert all(text.encode().decode() == text for text in texts)


@settings(max_examples=ROUNDS)
@given(st.text("0123456789.,' -+eE%¥万亿kg()/１²٣", max_size=12), st.sampled_from(".,"))
def test_any_text_is_a_finite_number_or_none(text, mark):
    number = parse_number(text, mark)
    assert number is None or math.isfinite(number.value)
    assert parse_fraction(text) is None or math.isfinite(parse_fraction(text))
    assert Reading().key(text, mark) == Reading().key(f" {text} ", mark)


@pytest.mark.parametrize("text", ["1e-400", "9" * 200, "1" + ",000" * 50])
def test_numbers_beyond_a_float_are_not_numbers(text):
    assert parse_number(text) is None
