"""Runs nbdesk and its peer side by side on Linux, and prints the tables of docs/performance.md."""

import argparse
import compileall
import json
import subprocess
import sys
import timeit
from functools import cache
from pathlib import Path

import jieba
import pandas as pd

import nbdesk
from nbdesk.document.sources.opening import open_document
from nbdesk.model.fitting.fit import fit
from nbdesk.sheets import read_file
from tests.benchmarks import desktop, files, peer
from tests.benchmarks.figures import Figure, longest_stall, milliseconds, seconds, table, times

MILLION = 1_000_000


def best(action, tries=3):
    return min(timeit.repeat(action, "gc.enable()", repeat=tries, number=1))


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def window(path, *options):
    return json.loads(python("-m", "tests.benchmarks.window", path, *options))


def fresh(cells):
    """The same cells with nothing remembered about them."""
    return cells.take(slice(None))


def trained(path):
    state = open_document(path).state
    return fit(state.table, state.settings)


def faster(work, ours, theirs, target, tries):
    ours = best(ours, tries)
    theirs = best(theirs, tries)
    return {
        "Work": work,
        "nbdesk": seconds(ours),
        "Peer": seconds(theirs),
        "Faster by": times(theirs / ours, least=target),
        "Target": f"{target:g}×",
    }


def against_the_peer():
    big = files.csv(MILLION)
    yield faster(
        "CSV file to ten-fold accuracy, whole process",
        lambda: python("-m", "nbdesk", "evaluate", big),
        lambda: python("-m", "tests.benchmarks.peer", big),
        target=7,
        tries=2,
    )
    state = open_document(big).state
    codes, numbers, y = peer.arrays(peer.read(big))
    yield faster(
        "Training, table in memory",
        lambda: fit(fresh(state.table), state.settings),
        lambda: peer.fit(codes, numbers, y),
        target=5,
        tries=3,
    )
    model = fit(state.table, state.settings)
    models = peer.fit(codes, numbers, y)
    yield faster(
        "Scoring every row",
        lambda: model.score(fresh(state.table)),
        lambda: peer.posteriors(models, codes, numbers),
        target=1.5,
        tries=3,
    )
    book = files.xlsx()
    yield faster(
        "A 100,000-row xlsx",
        lambda: read_file(book),
        lambda: pd.read_excel(book, engine="openpyxl"),
        target=9,
        tries=1,
    )
    texts = files.texts()
    jieba.initialize()
    yield faster(
        "100,000 Chinese texts, file to model",
        lambda: trained(texts),
        lambda: peer.fit_texts(texts),
        target=3,
        tries=1,
    )


frozen_programs = cache(desktop.frozen_programs)


def within(work, ours, floor, floor_time, target=None):
    """For work that cannot be quicker than something simpler."""
    return {
        "Work": work,
        "nbdesk": seconds(ours),
        "Against": floor,
        "Which takes": seconds(floor_time),
        "Ratio": times(ours / floor_time, most=target) if target else times(ours / floor_time),
        "Target": f"{target:g}×" if target else "",
    }


def against_the_floor():
    big = files.csv(MILLION)
    opening = min(window(big)["open"] for _try in range(3))
    yield within("CSV file to tables on screen", opening, "`read_csv`", best(lambda: peer.read(big)), 1.8)
    program, empty = frozen_programs()
    floor = "an empty Qt window", desktop.seconds_to_window([empty], "^empty$")
    yield within("Launch to the welcome page, frozen", desktop.seconds_to_window([program]), *floor, 2)
    melons = nbdesk.RESOURCES / "samples" / "melons.en.csv"
    with_file = desktop.seconds_to_window([program, melons], "^melons")
    yield within("Launch with the melons, until they are open", with_file, *floor)


def edits():
    short = window(files.csv(1000))

    def row(name, own, floor, floor_time, target):
        return {
            "Table": name,
            "Cell edit": milliseconds(own["edit"]),
            "Slowest": milliseconds(own["slowest edit"]),
            "Against": floor,
            "Ratio": times(own["edit"] / floor_time, most=target),
            "Target": f"{target:g}×",
        }

    yield row("1,000 rows", short, "a bare repaint", short["repaint"], 3)
    for rows in (100_000, 300_000, MILLION):
        yield row(f"{rows:,} rows", window(files.csv(rows)), "1,000 rows", short["edit"], 1.5)
    yield row("2,000 columns", window(files.shapes()["2,000 columns"]), "1,000 rows", short["edit"], 3)


def growth():
    for rows in (100_000, MILLION):
        path = files.csv(rows)
        own = window(path, "--everything")
        share = times(own["memory"] / path.stat().st_size)
        yield {
            "Rows": f"{rows:,}",
            "Offer": seconds(own["offer"]),
            "Tune": seconds(own["tune"]),
            "Cell edit, tuned": milliseconds(own["tuned edit"]),
            "Peak memory above the empty app": Figure(own["memory"] / 2**20, " MiB", 0),
            "Against the CSV": share._replace(most=3),
            "Longest stall": longest_stall(own["stalls"]),
        }


def other_shapes():
    for name, path in (files.shapes() | {"10,000 mails in folders": files.mail()}).items():
        own = window(path)
        yield {
            "Table": name,
            "Open": seconds(own["open"]),
            "Fill the whole form": milliseconds(own["form"]),
            "Search the tables": milliseconds(own["search"]),
            "Longest stall": longest_stall(own["stalls"]),
        }


def results():
    own = window(files.with_ids(100_000), "--results")
    stalls = own["stalls"]
    yield {
        "Read and classify": seconds(own["classify"]),
        "A key in the review, until redrawn": milliseconds(own["review key"]),
        "Longest stall": longest_stall({job: stalls[job] for job in stalls if job.endswith("results")}),
    }


def classifier():
    own = window(files.classifier(MILLION), "--classify", files.with_ids(100_000))
    yield {
        "Open": seconds(own["open"]),
        "Fill the whole form": milliseconds(own["form"]),
        "Record": milliseconds(own["record"]),
        "Read and classify the sheet": seconds(own["classify"]),
        "Longest stall": longest_stall(own["stalls"]),
    }


TABLES = {
    each.__name__: each
    for each in (against_the_peer, against_the_floor, edits, growth, other_shapes, results, classifier)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    options = parser.parse_args()
    # An installed nbdesk is compiled, as the peer is. A checkout may not be, if Python is told not to write.
    compileall.compile_dir(Path(nbdesk.__file__).parent, quiet=1)
    for name in options.only:
        print(table([list(TABLES[name]()) for _run in range(options.runs)]), flush=True)
