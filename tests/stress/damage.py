"""Seeded damage to bytes, to a table's cells and to JSON. NBDESK_FUZZ_ROUNDS asks for more of it."""

import copy
import os
import random

ROUNDS = int(os.environ.get("NBDESK_FUZZ_ROUNDS", "20"))
SEED = int(os.environ.get("NBDESK_FUZZ_SEED", "0"))

_SNIPPETS = [
    *['"', "'", ",", ",,,", ";", "，", "\t", "\n", "\r", "\n\n", "\n ", "  ", "\x00", "sep=;\n"],
    *["合计", "Total", "Average", "1e999", "-", "0", "9", "null", "[]", "{", "}", "%", "?", "\\"],
    *["=?", "?=", "--b", "@data\n", "@attribute x real\n", "{0 1}"],
    *["<table><td>", "<tr>", "</table>", '<td colspan="9" rowspan="4">'],
]
_CELLS = [
    *[
        "",
        "",
        "?",
        "0",
        "1",
        "-1",
        "0.5",
        "1,5",
        "1/0",
        "1/3",
        "150%",
        "1e308",
        "1e-99",
        "1e99",
        "9" * 30,
        "¥5",
        "nan",
    ],
    *["prior", "mean", "variance", "sd", "Total", "class", "user", "model", "P(a|b)", "=1+1", "a\nb", "瓜熟"],
]
_NUMBERS = [0, -1, 1, 2, 1000, 2**31, 2**62 - 1, 2**64, 0.5, -0.5, 1e-320, 1e308, -1e308]
_TEXTS = [
    "",
    " ",
    "x",
    "0",
    "-1",
    "1/0",
    "1e999",
    "NaN",
    "{}",
    "{0}",
    "\x00",
    "number",
    "text",
    "count",
    "ranges",
]
_OTHER_TYPES = [None, None, None, True, 0, "", [], {}]


def rounds(share=1):
    """A generator of its own for each round, so that a failure names what to run again."""
    for number in range(max(round(ROUNDS * share), 1)):
        yield random.Random(f"{SEED} {number}")


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20, 200])
        snippet = rng.choice(_SNIPPETS).encode()
        data[start:end] = rng.choice([snippet, snippet, b"", data[start:end] * 2, rng.randbytes(1)])
    return bytes(data)


def damaged_rows(rows, rng):
    """As a person spoils a table: by retyping, copying and deleting cells, rows and columns."""
    width = max(map(len, rows))
    rows = [[*map(str, row), *[""] * (width - len(row))] for row in rows]
    for _ in range(rng.randint(1, 4)):
        row = rng.choice(rows)
        position = rng.randrange(len(row))
        match rng.choice(["retype", "retype", "retype", "copy", "copy", "row", "column", "turn"]):
            case "retype":
                row[position] = rng.choice(_CELLS)
            case "copy":
                row[position] = rng.choice(rng.choice(rows))
            case "row":
                rows = _with_one_more_or_less(rows, rng)
            case "column":
                rows = _turned(_with_one_more_or_less(_turned(rows), rng))
            case "turn" if rng.random() < 0.3:
                rows = _turned(rows)
    return rows


def spoiled_body(rows, rng):
    """With the same columns, one of which may have become all but constant."""
    rows = [list(row) for row in rows]
    position = rng.randrange(len(rows[0]))
    text = rng.choice(_CELLS)
    for row in rng.sample(rows, rng.choice([0, len(rows) // 2, len(rows) - 1, len(rows)])):
        row[position] = text
    for row in rng.choices(rows, k=rng.randrange(4)):
        row[rng.randrange(len(row))] = rng.choice(_CELLS)
    return rows


def _turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def _with_one_more_or_less(lines, rng):
    at = rng.randrange(len(lines))
    own = lines[at]
    instead = rng.choice([[], [own, list(own)], [[""] * len(own)]])
    return [*lines[:at], *instead, *lines[at + 1 :]] or lines


def damaged_json(whole, rng):
    """With what was done. Most changes keep the type, since the schema stops any other at once."""
    whole = copy.deepcopy(whole)
    done = []
    for _ in range(rng.choice([1, 1, 2])):
        places = _places(whole)
        # By field, or a long list of words would draw all the damage.
        holder, key, path = rng.choice(places[rng.choice(list(places))])
        value = holder[key]
        if isinstance(holder, list) and rng.random() < 0.3:
            holder[key : key + 1] = rng.choice([[], [value, copy.deepcopy(value)]])
            done.append(f"{path} has {len(holder)} beside it")
        elif rng.random() < 0.1:
            del holder[key]
            done.append(f"{path} is gone")
        else:
            holder[key] = copy.deepcopy(_other_than(value, places, rng))
            done.append(f"{path} = {holder[key]!r:.80}")
    return whole, done


def _places(whole):
    places = {}

    def visit(holder, path):
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            is_field = isinstance(key, str) and key.isidentifier() and len(holder) < 30
            own = f"{path}.{key}" if is_field else f"{path}[]"
            places.setdefault(own, []).append((holder, key, own))
            if isinstance(value, dict | list):
                visit(value, own)

    visit(whole, "")
    return places


def _other_than(value, places, rng):
    holders = (rng.choice(each) for each in places.values())
    alike = [holder[key] for holder, key, _path in holders if type(holder[key]) is type(value)]
    if rng.random() < 0.15:
        return rng.choice(_OTHER_TYPES)
    match value:
        case bool():
            return not value
        case int() | float():
            return rng.choice(rng.choice([_NUMBERS, alike or _NUMBERS]))
        case str():
            return rng.choice(rng.choice([_TEXTS, alike or _TEXTS]))
        case list():
            return rng.choice([[], value[::-1], value * 2, *alike[:1]])
        case dict():
            return rng.choice([{}, dict(zip(value, reversed(value.values()), strict=True)), *alike[:1]])
    return rng.choice([*_NUMBERS, *_TEXTS, [1], [2, 1]])
