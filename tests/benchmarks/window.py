"""Times the real window on one file, in a process of its own, and prints the figures as JSON."""

import argparse
import json
import os
import re
import statistics
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import pandas as pd
import psutil
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from nbdesk.gui import app as program
from nbdesk.gui.grid.row_view import RowView
from nbdesk.gui.jobs import Job
from nbdesk.table import Item


def peak_memory():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    return 1024 * int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1])


class Stopwatch:
    def __init__(self, window):
        self.window, self.stalls = window, {}

    def time(self, name, action, jobs=None):
        """Runs the event loop until the jobs are done, noting the longest that it went without a turn."""
        jobs, loop = jobs or self.window.findChildren(Job), QEventLoop()
        timer = QTimer(interval=3, timerType=Qt.TimerType.PreciseTimer)
        start = last = time.perf_counter()

        def tick():
            nonlocal last
            now = time.perf_counter()
            self.stalls[name], last = max(self.stalls.get(name, 0), now - last), now
            if not any(job.is_busy for job in jobs):
                loop.quit()

        action()
        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        timer.stop()
        QApplication.processEvents()
        return time.perf_counter() - start

    def rest(self):
        self.window.checker.settling.stop()
        self.window.checker.checking.shut_down()
        self.window.checker.offering.withdraw()


def edit_times(watch, cells, panes, first_row):
    """Of cells in the first column and the last two, each given another row's text."""
    times = []
    for row, position in enumerate([0, cells.columnCount() - 2, cells.columnCount() - 1] * 8, first_row):
        texts = (cells.text(other, position) for other in reversed(range(cells.rowCount())))
        text = next(each for each in texts if each != cells.text(row, position))
        times.append(watch.time("editing", partial(cells.setData, cells.index(row, position), text), panes))
    return times


def time_results(watch, path):
    """With the file's own rows as the sheet. The grid is repainted meanwhile, as if it were scrolled."""
    results = watch.window.results
    figures = {"classify": watch.time("reading results", partial(results.loader.open, path))}
    watch.rest()
    scrolling = QTimer(interval=250)
    scrolling.timeout.connect(results.view.viewport().update)
    scrolling.start()
    containing = partial(RowView.filtered, column=results.cells.columns[6], description="", test=has_a_one)
    watch.time("filtering results", partial(results.grid.arrange, containing))
    watch.time("filtering results", results.grid.show_all)
    for column in results.cells.columns[:9]:
        watch.time("sorting results", partial(results.grid.sort, column.key, True))
    for count in results.counts.findChildren(QPushButton)[1:4]:
        watch.time("filtering results", count.click)
    watch.time("filtering results", results.grid.show_all)
    scrolling.stop()
    watch.time("sorting results", results.review.begin)
    keys = [watch.time("reviewing results", results.review.confirm) for _key in range(9)]
    return figures | {"review key": statistics.median(keys)}


def has_a_one(column):
    return column.cells().matching(lambda text: "1" in text)


def time_edits(watch, panes):
    window = watch.window
    repaints = [timeit.timeit(window.repaint, number=1) for _repaint in range(15)]
    edits = edit_times(watch, window.data.cells, panes, first_row=0)
    watch.rest()
    search = watch.time("searching", lambda: window.training.search.setText("12"), panes)
    window.training.search.clear()
    return {
        "repaint": statistics.median(repaints),
        "edit": statistics.median(edits),
        "slowest edit": max(edits),
        "search": search,
    }


def time_every_job(watch, panes):
    window = watch.window
    session = window.session
    names = session.state.table.names
    model = session.model
    window.recovery.follow()
    watch.time("autosaving", window.recovery.keep)
    watch.time("checking", window.checker.settling.timeout.emit)
    watch.rest()
    figures = {"offer": watch.time("trying to tune", window.checker.offering.idling.timeout.emit)}
    watch.rest()
    figures["tune"] = watch.time("tuning", window.checker.tune)
    figures["tuned edit"] = statistics.median(edit_times(watch, window.data.cells, panes, first_row=30))
    watch.rest()
    for name in (names[0], names[-2]):
        watch.time("sorting", partial(window.data.grid.sort, session.state.table[name].id, True))
    watch.time("filtering", lambda: session.rows_wanted.emit(model.rows.behind(model.tables[0], 1, 0), ""))
    watch.time("saving", lambda: window.saver.save_to(Path(os.environ["NBDESK_HOME"]) / "saved.nbdesk"))
    return figures


def time_classifier(watch, panes, sheet):
    """Items are filled in and recorded one after another, and then a whole sheet is classified."""
    session = watch.window.session
    fills = []
    records = []
    for row in pd.read_csv(sheet, nrows=9, dtype=str).drop(columns="ID").to_dict("records"):
        item = Item.typed(session.state.table.attributes, row)
        fills.append(watch.time("form", partial(session.set_item, item), panes))
        records.append(watch.time("recording", watch.window.menus.actions["record"].trigger, panes))
    assert len(session.state.history) == len(records)
    return {
        "form": statistics.median(fills),
        "record": statistics.median(records),
        "classify": watch.time("classifying", partial(watch.window.results.loader.open, sheet)),
    }


def measure(options):
    app = QApplication([])
    window = program.prepare(app)
    window.showNormal()
    window.resize(1366, 768)
    watch = Stopwatch(window)
    session = window.session
    watch.time("starting", lambda: time.sleep(1.5))
    del watch.stalls["starting"]
    empty = psutil.Process().memory_info().rss
    panes = [
        window.opener.job,
        session.training,
        session.explaining,
        *window.training.words.findChildren(Job),
    ]
    figures = {"open": watch.time("opening", lambda: window.opener.open(options.file), panes)}
    watch.rest()
    if options.classify:
        figures |= time_classifier(watch, panes, options.classify)
    else:
        item = Item.typed(session.state.table.attributes, session.state.table.row(5))
        figures["form"] = watch.time("form", lambda: session.set_item(item), panes)
        figures |= time_edits(watch, panes)
    if options.everything:
        figures |= time_every_job(watch, panes)
    figures["memory"] = peak_memory() - empty
    if options.results:
        figures |= time_results(watch, options.file)
    session.open(None)
    window.close()
    return figures | {"stalls": watch.stalls}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    parser.add_argument("--everything", action="store_true", help="also check, tune, sort, filter and save")
    parser.add_argument("--results", action="store_true", help="also classify and review its own rows")
    parser.add_argument("--classify", type=Path, help="the sheet to give a classifier")
    with tempfile.TemporaryDirectory() as home:
        os.environ["NBDESK_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        print(json.dumps(measure(parser.parse_args())))
