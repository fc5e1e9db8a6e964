"""Runs nbdesk and its peer side by side on Linux, and prints the tables of docs/performance.md."""

import json
import subprocess
import sys
import time

import jieba
import pandas as pd

from nbdesk.document.sources.opening import open_document
from nbdesk.model.fitting.fit import fit
from nbdesk.sheets import read_file
from tests.benchmarks import files, peer


def best(action, runs=3):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def python(*arguments):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True
    ).stdout


def window(path, *options):
    return json.loads(python("-m", "tests.benchmarks.window", path, *options))


def line(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def compare(work, ours, theirs, target):
    line(
        work,
        f"{ours:.2f} s",
        f"{theirs:.2f} s",
        f"{theirs / ours:.2g}×",
        f"{target:g}×",
        "met" if theirs / ours >= target else "missed",
    )


def fresh(table):
    """The same cells with nothing remembered about them."""
    return table.take(slice(None))


def trained(path):
    state = open_document(path).state
    return fit(state.table, state.settings)


def against_the_peer(big):
    line("Work", "nbdesk", "Peer", "Faster by", "Target", "")
    line(*["---"] * 6)
    ours, theirs = (
        best(lambda: python("-m", "nbdesk", "evaluate", big)),
        best(lambda: python("-m", "tests.benchmarks.peer", big), 2),
    )
    compare("CSV file to ten-fold accuracy, whole process", ours, theirs, 4)
    state, (codes, numbers, y) = open_document(big).state, peer.arrays(peer.read(big))
    compare(
        "Training, table in memory",
        best(lambda: fit(fresh(state.table), state.settings)),
        best(lambda: peer.fit(codes, numbers, y)),
        5,
    )
    model, models = fit(state.table, state.settings), peer.fit(codes, numbers, y)
    compare(
        "Scoring every row",
        best(lambda: model.score(fresh(state.table))),
        best(lambda: peer.posteriors(models, codes, numbers)),
        1.5,
    )
    compare(
        "CSV file to tables on screen, against `read_csv` alone",
        min(window(big)["open"] for _ in range(2)),
        best(lambda: peer.read(big)),
        0.5,
    )
    book, texts = files.xlsx(), files.texts()
    # Both sides have loaded their dictionary before they are timed.
    jieba.initialize()
    compare(
        "A 100,000-row xlsx",
        best(lambda: read_file(book), 2),
        best(lambda: pd.read_excel(book, engine="openpyxl"), 1),
        5,
    )
    compare(
        "100,000 Chinese texts, file to model",
        best(lambda: trained(texts), 2),
        best(lambda: peer.fit_texts(texts), 1),
        3,
    )


def growth():
    line(
        "Rows",
        "Open",
        "Offer",
        "Tune",
        "Cell edit: median, slowest",
        "Cell edit, tuned",
        "Peak memory above the empty app",
        "Longest stall",
    )
    line(*["---"] * 8)
    for rows in (100_000, 300_000, 1_000_000):
        path = files.csv(rows)
        own = window(path, "--everything")
        edits = f"{1000 * own['edit']:.0f} ms, {1000 * own['slowest edit']:.0f} ms"
        memory = f"{own['memory'] / 2**20:.0f} MiB, {own['memory'] / path.stat().st_size:.1f}× the CSV"
        worst = max(own["stalls"], key=own["stalls"].get)
        line(
            f"{rows:,}",
            f"{own['open']:.2f} s",
            f"{own['offer']:.1f} s",
            f"{own['tune']:.1f} s",
            edits,
            f"{1000 * own['tuned edit']:.0f} ms",
            memory,
            f"{1000 * own['stalls'][worst]:.0f} ms, {worst}",
        )


def results():
    line("Read and classify", "Longest stall: sorting", "Filtering", "A key in the review, until redrawn")
    line(*["---"] * 4)
    own = window(files.with_ids(100_000), "--results")
    times = own["stalls"]["sorting results"], own["stalls"]["filtering results"], own["review key"]
    line(f"{own['classify']:.1f} s", *(f"{1000 * each:.0f} ms" for each in times))


def other_shapes():
    line("Table", "Open", "Fill the whole form", "Cell edit", "Search the tables")
    line(*["---"] * 5)
    for name, path in (files.shapes() | {"10,000 mails in folders": files.mail()}).items():
        own = window(path)
        line(
            name,
            f"{own['open']:.1f} s",
            *(f"{1000 * own[work]:.0f} ms" for work in ("form", "edit", "search")),
        )


if __name__ == "__main__":
    for table in (lambda: against_the_peer(files.csv(1_000_000)), growth, results, other_shapes):
        table()
        print()
