"""Start-up and a cell edit on a real screen, for comparing one system with another.

python -m tests.benchmarks.desktop start COMMAND...
python -m tests.benchmarks.desktop edit
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.files import FOLDER, frame

RUNS = 5


def windows(title):
    command = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def _launch(command, title):
    began = time.perf_counter()
    # Python under Wine needs pipes for its standard streams.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while not windows(title):
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.01)
        seconds = time.perf_counter() - began
        process.kill()
    while windows(title):
        time.sleep(0.1)
    return seconds


def seconds_to_window(command, title="^nbdesk$"):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, NBDESK_HOME=home):
        # The first run fills the disk cache.
        return statistics.median([_launch(command, title) for _ in range(RUNS + 1)][1:])


def frozen_programs():
    """nbdesk, and a Qt window with nothing in it."""
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=ERROR"]
    build += ["--distpath", FOLDER / "dist", "--workpath", FOLDER / "work"]
    empty = Path(__file__).with_name("empty_window.py")
    subprocess.run([*build, Path(__file__).parents[2] / "build.spec"], check=True)
    subprocess.run([*build, "--specpath", FOLDER, empty], check=True)
    return FOLDER / "dist/nbdesk/nbdesk", FOLDER / "dist/empty_window/empty_window"


def start(_folder, *command):
    print(f"Launch to window: {seconds_to_window(command):.2f} s")


def edit(folder):
    for rows in (1000, 100_000):
        frame(rows).to_csv(folder / "t.csv", index=False)
        command = [sys.executable, "-m", "tests.benchmarks.window", folder / "t.csv"]
        runs = [json.loads(subprocess.check_output(command))["edit"] for _ in range(3)]
        print(f"Cell edit, {rows:,} rows: {1000 * statistics.median(runs):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"start": start, "edit": edit}[sys.argv[1]](Path(scratch), *sys.argv[2:])
