"""A seeded random user. NBDESK_STRESS_STEPS makes the run longer, and NBDESK_STRESS_SEED another."""

import gc
import os
import random
import threading
from collections import Counter
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QObject

from tests.examples import loans
from tests.stress.comparisons import compare
from tests.stress.desk import JOBS, Desk
from tests.stress.random_user import RandomUser

STEPS = int(os.environ.get("NBDESK_STRESS_STEPS", "160"))
SEED = int(os.environ.get("NBDESK_STRESS_SEED", "0"))
PER_ROUND = min(STEPS, 1000)
"""In so many steps it does each of the jobs."""
PER_JOB = PER_ROUND // len(JOBS)
PER_REST = min(PER_JOB, 25)


def resident_megabytes():
    """Only Linux says."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmRSS:")[1].split()[0]) >> 10 if status.exists() else None


def objects_with_the_melons(someone):
    """How many of Qt's and of Python's there are, with the same small table open each time."""
    with someone.meaning():
        someone.window.opener.close()
    someone.desk.lay_out()
    someone.open(someone.desk.begin("melons"))
    someone.rest()
    for _turn in range(2):
        gc.collect()
        someone.tidy_up()
    return len(someone.window.findChildren(QObject)), len(gc.get_objects())


def test_random_work_raises_nothing_leaks_nothing_and_rests_true(user, qtbot, tmp_path, monkeypatch):
    rng = random.Random(SEED)
    someone = RandomUser(user, Desk(tmp_path / "desk", rng), rng, monkeypatch)
    jobs = cycle(JOBS)
    compared = Counter()
    sizes = [objects_with_the_melons(someone)]
    with qtbot.captureExceptions() as raised:
        for done in range(1, STEPS + 1):
            with someone.telling_how(raised):
                if done % PER_JOB == 1 or not someone.session.is_open:
                    next(jobs)(someone)
                someone.step()
                if done % PER_REST == 0:
                    someone.rest()
                    compared.update(compare(user, tmp_path))
                if done % PER_ROUND == 0:
                    sizes.append(objects_with_the_melons(someone))
                    print(
                        f"{done} steps: {resident_megabytes()} MB, Qt and Python objects {sizes[-1]}",
                        flush=True,
                    )
    print("Compared:", dict(compared))
    print("Commands never given:", sorted(user.window.menus.actions.keys() - someone.commands))
    assert {"tables", "results", "check", "report"} <= compared.keys()

    of_qt, of_python = zip(*sizes, strict=True)
    # The count varies by a few dozen with the menus and notices that were last shown.
    assert min(of_qt[1:][-3:]) <= of_qt[0] + 50
    # The first rounds import modules and fill caches.
    assert len(sizes) < 10 or of_python[-1] < 1.05 * of_python[len(sizes) // 2]


def test_closing_the_window_stops_a_tuning(user, tmp_path):
    loans(3000).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    threads = set(threading.enumerate())
    user.window.checker.tune()
    tuning = set(threading.enumerate()) - threads
    user.window.close()
    assert tuning and not any(thread.is_alive() for thread in tuning)
