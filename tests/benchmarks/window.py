"""Times the real window on one file, in a process of its own, and prints the figures as JSON."""

import json
import os
import re
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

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
    for row, position in enumerate([0, cells.columnCount() - 2, cells.columnCount() - 1] * 4, first_row):
        texts = (cells.text(other, position) for other in reversed(range(cells.rowCount())))
        text = next(each for each in texts if each != cells.text(row, position))
        times.append(watch.time("editing", partial(cells.setData, cells.index(row, position), text), panes))
    return times


def time_results(watch, path):
    """With the file's own rows as the sheet. The grid is repainted meanwhile, as if it were scrolled."""
    results = watch.window.results
    figures = {"classify": watch.time("classifying", partial(results.loader.open, path))}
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
    keys = [watch.time("reviewing", results.review.confirm) for _key in range(9)]
    return figures | {"review key": statistics.median(keys)}


def has_a_one(column):
    return column.cells().matching(lambda text: "1" in text)


def measure(path, everything, with_results):
    app = QApplication([])
    window = program.prepare(app)
    watch, session, cells = Stopwatch(window), window.session, window.data.cells
    watch.time("starting", lambda: time.sleep(1.5))
    empty = psutil.Process().memory_info().rss
    panes = [
        window.opener.job,
        session.training,
        session.explaining,
        *window.training.words.findChildren(Job),
    ]
    figures = {"open": watch.time("opening", lambda: window.opener.open(path), panes)}
    watch.rest()
    item = Item.typed(session.state.table.attributes, session.state.table.row(5))
    figures["form"] = watch.time("form", lambda: session.set_item(item), panes)
    edits = edit_times(watch, cells, panes, first_row=0)
    figures |= {"edit": statistics.median(edits), "slowest edit": max(edits)}
    watch.rest()
    figures["search"] = watch.time("searching", lambda: window.training.search.setText("12"), panes)
    window.training.search.clear()
    if everything:
        names, model = session.state.table.names, session.model
        window.recovery.follow()
        watch.time("autosaving", window.recovery.keep)
        watch.time("checking", window.checker.settling.timeout.emit)
        watch.rest()
        figures["offer"] = watch.time("trying to tune", window.checker.offering.idling.timeout.emit)
        watch.rest()
        figures["tune"] = watch.time("tuning", window.checker.tune)
        figures["tuned edit"] = statistics.median(edit_times(watch, cells, panes, first_row=20))
        watch.rest()
        for name in (names[0], names[-2]):
            watch.time("sorting", partial(window.data.grid.sort, session.state.table[name].id, True))
        watch.time(
            "filtering", lambda: session.rows_wanted.emit(model.rows.behind(model.tables[0], 1, 0), "")
        )
        watch.time("saving", lambda: window.saver.save_to(Path(os.environ["NBDESK_HOME"]) / "saved.nbdesk"))
    memory = peak_memory() - empty
    if with_results:
        figures |= time_results(watch, path)
    figures["memory"] = memory
    del watch.stalls["starting"]
    window.session.open(None)
    window.close()
    return figures | {"stalls": watch.stalls}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NBDESK_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        print(json.dumps(measure(Path(sys.argv[1]), "--everything" in sys.argv, "--results" in sys.argv)))
