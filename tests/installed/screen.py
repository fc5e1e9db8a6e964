"""A desktop of the test's own: an X server with a window manager, worked by xdotool."""

import os
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

_NOT_INHERITED = ("QT_QPA_PLATFORM", "QT_IM_MODULE", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS")


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Screen(ExitStack):
    def __init__(self, program, folder):
        super().__init__()
        self.program = program
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self.environment |= {"LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": str(folder / "config")}
        self._windows = []

    def switch_on(self):
        command = [self.program("Xvfb"), "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
        server = self.start(command, stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self.start([self.program("openbox")])
        wait_until(lambda: self.run("xdotool", "get_num_desktops", check=False))

    def start(self, command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        """The program runs until the test ends."""
        process = subprocess.Popen(
            command, env=self.environment, cwd=self.folder, stdout=stdout, stderr=stderr, text=True
        )
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, name, *arguments, check=True):
        command = [self.program(name), *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=60)
        assert not (check and done.returncode), done.stderr
        return done.stdout

    def start_nbdesk(self, command):
        errors = self.folder / f"errors {len(self._windows)}.txt"
        with errors.open("w") as file:
            self._windows.append((self.start(command, stderr=file), errors))

    def assert_no_crash(self):
        for process, errors in self._windows:
            assert process.poll() is None
            assert "Traceback" not in errors.read_text("utf-8")
        assert not (Path(self.environment["NBDESK_HOME"]) / "nbdesk.log").exists()

    def wait_for(self, title):
        """Brings the window with that title to the front."""
        # A search fails if any window closes while it looks.
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        window = wait_until(lambda: self.run(*search, check=False)).split()[0]
        self.run("xdotool", "windowactivate", "--sync", window)
        time.sleep(1)

    def press(self, *keys):
        self.run("xdotool", "key", "--delay", "200", *keys)

    def type(self, text):
        """At the pace of a quick typist."""
        self.run("xdotool", "type", "--delay", "60", text)
