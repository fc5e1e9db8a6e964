"""Kills a real process at work, and recovers in a real window. NBDESK_KILLS sets how many times."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from nbdesk.document.project.file import open_project
from nbdesk.gui.files.preferences import home

KILLS = int(os.environ.get("NBDESK_KILLS", 5))
ROWS = int(os.environ.get("NBDESK_KILL_ROWS", 20_000))
AIMS = ["edit", "save", "autosave", "zoom", "reload"]
MOST_LOST_SECONDS = 2


class Log:
    """What the worker has said."""

    def __init__(self):
        self.edit_times = []
        self.saved = -1
        self.under_way = {}
        self.durations = {}

    def read(self, line):
        when, *words = line.split()
        match words:
            case ["edited", _number]:
                self.edit_times.append(float(when))
            case ["saved", number]:
                self.saved = int(number)
            case ["begin", name]:
                self.under_way[name] = float(when)
            case ["end", name]:
                self.durations[name] = float(when) - self.under_way.pop(name)
        return words


def work_and_kill(project, aim, rng):
    log = Log()
    command = [sys.executable, "-m", "tests.gui.killed", project, aim]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as worker:
        for awaited in (["ready"], ["begin", aim]):
            while log.read(worker.stdout.readline()) != awaited:
                pass
        time.sleep(rng.uniform(0, log.durations.get(aim, 0)))
        worker.kill()
        killed_at = time.time()
        for line in worker.stdout:
            log.read(line)
    return log, killed_at


def edits_in(state):
    """How many edits the table has. They must be the first so many, each in its own row."""
    cells = state.table.columns[1].cells()
    edits = sum(cell.startswith("edit") for cell in cells)
    assert cells[:edits] == [f"edit {number}" for number in range(edits)]
    return edits


def recovered_edits(user, project):
    user.open(project)
    user.window.recovery.offer_orphans()
    user.wait()
    if "unsaved work" in user.text():
        user.click("Recover")
    edits = edits_in(user.window.session.state)
    # The killed process's copy goes once this window has its own.
    user.wait(lambda: len(list(home().glob("recovery/*.lock"))) == 1)
    user.window.session.open(None)
    return edits


def test_a_kill_loses_no_save_and_at_most_two_seconds_of_edits(user, cli, tmp_path):
    rng = random.Random(0)
    lines = [f"id {n},{rng.choice('xyz')},{rng.random():.4f},{rng.choice('ab')}\n" for n in range(ROWS)]
    source = tmp_path / "t.csv"
    project = tmp_path / "p.nbdesk"
    landed = Counter()
    lost_seconds = []
    for number in range(KILLS):
        source.write_text("".join(["id,note,weight,class\n", *lines]))
        project.unlink(missing_ok=True)
        cli("export", source, "-o", project)
        log, killed_at = work_and_kill(project, AIMS[number % len(AIMS)], rng)
        landed.update(list(log.under_way) or ["between"])

        assert edits_in(open_project(project).state) > log.saved >= 0
        edits = recovered_edits(user, project)
        assert edits > log.saved
        lost_seconds.append(killed_at - min(log.edit_times[edits:], default=killed_at))
        assert sorted(tmp_path.iterdir()) == [project, source]
        assert len(list(home().glob("recovery/*"))) == 1
    print(f"{KILLS} kills, during {dict(landed)}. The most lost: {max(lost_seconds):.2f} s of edits.")
    assert max(lost_seconds) <= MOST_LOST_SECONDS
