"""The benchmark's files, made from a fixed seed and kept in build/benchmark."""

import base64
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from nbdesk.reports.exports import TABLE_FORMATS
from nbdesk.table.frames import table_from_frame

FOLDER = Path(__file__).parents[2] / "build" / "benchmark"
COLOURS = np.array(["深绿", "浅绿", "青色", "圆形", "尖形", "脱落"])
CATEGORIES, NUMBERS = [f"特征{n}" for n in range(14)], [f"测量{n}" for n in range(6)]


def made(name, write):
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (FOLDER / name).exists():
        write(FOLDER / f"unfinished {name}")
        (FOLDER / f"unfinished {name}").rename(FOLDER / name)
    return FOLDER / name


def frame(rows, classes=3):
    rng = np.random.default_rng(0)
    y = rng.integers(0, classes, rows)
    columns = {
        name: COLOURS[(rng.integers(0, 6, rows) + y * (rng.random(rows) < 0.2) * 2) // 2 % 6]
        for name in CATEGORIES
    }
    columns |= {name: (rng.normal(50, 10, rows) + 4 * y).round(8) for name in NUMBERS}
    return pd.DataFrame(columns | {"类别": np.char.add("等级", y.astype(str))})


def csv(rows):
    return made(f"{rows}.csv", lambda path: frame(rows).to_csv(path, index=False, float_format="%.8f"))


def with_ids(rows):
    def write(path):
        table = frame(rows)
        table.insert(0, "ID", [f"K{number * 7919 % rows:07}" for number in range(rows)])
        table.to_csv(path, index=False)

    return made(f"{rows} with IDs.csv", write)


def classifier(rows):
    """Exported afresh, since its format is that of the present code."""
    path = FOLDER / "classifier.nbdesk"
    command = [sys.executable, "-m", "nbdesk", "export", csv(rows), "--no-rows", "-o", path]
    subprocess.run(command, check=True, capture_output=True)
    return path


def xlsx():
    return made("100000.xlsx", lambda path: TABLE_FORMATS.write(table_from_frame(frame(100_000)), path))


def sentences(count, length):
    """Words from jieba's dictionary, as often as it says they occur; the second class shuns every fifth."""
    import jieba

    rng = np.random.default_rng(0)
    entries = [
        line.split() for line in Path(jieba.__file__).with_name("dict.txt").read_text("utf-8").splitlines()
    ]
    words, weights = (
        np.array([entry[0] for entry in entries]),
        np.array([float(entry[1]) for entry in entries]),
    )
    drawn = rng.choice(len(words), (count, length), p=weights / weights.sum())
    for number, row in enumerate(drawn):
        is_spam = number % 10 < 3
        kept = words[row if is_spam else row[row % 5 > 0]].tolist()
        yield (
            "，".join("".join(kept[start : start + 7]) for start in range(0, len(kept), 7)) + "。",
            "spam" if is_spam else "ham",
        )


def texts():
    return made(
        "texts.csv",
        lambda path: pd.DataFrame(sentences(100_000, 24), columns=["text", "class"]).to_csv(
            path, index=False
        ),
    )


def mail():
    def write(folder):
        for number, (text, name) in enumerate(sentences(10_000, 300)):
            data, subject = text.encode("gb18030"), base64.b64encode(text[:12].encode("gb18030"))
            body = [
                b"Content-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64\n\n"
                + base64.encodebytes(data),
                b"Content-Type: text/html; charset=utf-8\n\n<html><p>" + text.encode(),
                b'Content-Type: multipart/mixed; boundary="none"\n\n' + data,
            ][number % 3]
            (folder / name).mkdir(parents=True, exist_ok=True)
            (folder / name / f"{number}.eml").write_bytes(
                b"From: a@example.com\nSubject: =?gb2312?B?%b?=\n%b" % (subject, body)
            )

    return made("mail", write)


def shapes():
    """Tables that are large in some other way than their length."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, 3, 300_000)
    tables = {
        "2,000 columns": lambda: (
            pd.DataFrame(COLOURS[rng.integers(0, 3, (1000, 2000))]).add_prefix("c").assign(label=y[:1000])
        ),
        "200 classes": lambda: frame(50_000, 200),
        "100,000 values": lambda: pd.DataFrame(
            {
                "shop": np.char.add("店", (np.arange(300_000) % 100_000).astype(str)),
                "size": COLOURS[y],
                "label": y,
            }
        ),
        "200,000 words": lambda: pd.DataFrame(
            {
                "text": [" ".join(f"word{n}" for n in row) for row in rng.integers(0, 210_000, (40_000, 20))],
                "label": y[:40_000],
            }
        ),
    }
    return {
        name: made(f"{name}.csv", lambda path, make=make: make().to_csv(path, index=False))
        for name, make in tables.items()
    }
