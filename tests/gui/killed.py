"""Works in a real window until it is killed, printing each thing that it begins and ends.

Edit n writes "edit n" into row n. It saves once, zooms and reloads, and then goes on editing for longer
than may be lost. After that it prints "ready", and does again what the kill is aimed at.
"""

import sys
import threading
import time
from itertools import count
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from nbdesk.gui.app import prepare
from nbdesk.gui.files import recovery

UNSAVED_SECONDS = 2.5
printing = threading.Lock()


def say(*words):
    with printing:
        print(time.time(), *words, flush=True)


def announce_autosaves():
    write = recovery._Copy.write

    def announced(*arguments):
        say("begin autosave")
        try:
            write(*arguments)
        finally:
            say("end autosave")

    recovery._Copy.write = announced


class Worker:
    """Each step is a generator, which yields whenever the window should have a turn."""

    def __init__(self, window):
        self.window = window
        self.numbers = count()
        self.latest = -1
        self.zoom_step = 1

    def edit(self):
        self.latest = next(self.numbers)
        cells = self.window.data.cells
        cells.setData(cells.index(self.latest, 1), f"edit {self.latest}")
        say("edited", self.latest)
        yield

    def save(self):
        saved = self.latest
        self.window.saver.save(lambda: say("saved", saved))
        while self.window.saver.job.is_busy:
            yield

    def zoom(self):
        old = self.window.data
        self.window.appearance.zoom(self.zoom_step)
        self.zoom_step *= -1
        while self.window.data is old:
            yield

    def reload(self):
        with self.window.session.state.source.path.open("a") as source:
            source.write(f"new {time.time()},x,1.5,a\n")
        self.window.reloader.reload()
        while self.window.reloader.job.is_busy:
            yield

    def do(self, name):
        say("begin", name)
        yield from getattr(self, name)()
        say("end", name)

    def work(self, aim):
        for name in ("edit", "save"):
            yield from self.do(name)
        saved_at = time.time()
        for name in ("edit", "zoom", "edit", "reload"):
            yield from self.do(name)
        while time.time() < saved_at + UNSAVED_SECONDS:
            yield from self.do("edit")
        say("ready")
        while True:
            yield from self.do("edit" if aim == "autosave" else aim)
            yield from self.do("edit")


def main(project, aim):
    announce_autosaves()
    app = QApplication([])
    window = prepare(app)
    window.appearance.choose("zoom", "1")
    window.opener.open(Path(project))
    window.opener.job.finish()
    steps = Worker(window).work(aim)
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: next(steps))
    timer.start()
    app.exec()


if __name__ == "__main__":
    main(*sys.argv[1:])
