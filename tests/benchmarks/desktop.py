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

from tests.benchmarks.files import frame

RUNS = 5


def windows():
    command = ["xdotool", "search", "--onlyvisible", "--name", "^nbdesk$"]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def seconds_to_window(command):
    began = time.perf_counter()
    # Python under Wine needs pipes for its standard streams.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while not windows():
            time.sleep(0.03)
        seconds = time.perf_counter() - began
        process.kill()
    while windows():
        time.sleep(0.1)
    return seconds


def start(folder, *command):
    os.environ["NBDESK_HOME"] = str(folder)
    # The first run fills the disk cache.
    times = [seconds_to_window(command) for _ in range(RUNS + 1)][1:]
    print(f"Launch to window: {statistics.median(times):.2f} s")


def edit(folder):
    for rows in (1000, 100_000):
        frame(rows).to_csv(folder / "t.csv", index=False)
        command = [sys.executable, "-m", "tests.benchmarks.window", folder / "t.csv"]
        runs = [json.loads(subprocess.check_output(command))["edit"] for _ in range(3)]
        print(f"Cell edit, {rows:,} rows: {1000 * statistics.median(runs):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"start": start, "edit": edit}[sys.argv[1]](Path(scratch), *sys.argv[2:])
