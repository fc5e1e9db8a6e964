"""A desktop of the test's own: an X server with a window manager, worked by xdotool."""

import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import psutil

_NOT_INHERITED = ("QT_QPA_PLATFORM", "QT_IM_MODULE", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS")


def wait_until(holds, seconds=60, instead=str):
    """`instead` describes how things stand when the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, instead()
        time.sleep(0.05)
    return found


def _activity(process):
    return process.status(), process.cpu_times()


class Screen(ExitStack):
    def __init__(self, program, folder):
        super().__init__()
        self.program = program
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self.environment |= {"LC_ALL": "C.UTF-8", "XDG_CONFIG_HOME": str(folder / "config")}
        self._windows = []
        self._processes = []

    def switch_on(self):
        # -r: on a busy machine a key is released late, and must not repeat meanwhile.
        options = ["-displayfd", "1", "-noreset", "-r", "-screen", "0", "1366x768x24"]
        server = self.start([self.program("Xvfb"), *options], stdout=subprocess.PIPE)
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
        self._processes.append(psutil.Process(process.pid))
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

    def _visible(self, *conditions):
        # A search fails if any window closes while it looks.
        return self.run("xdotool", "search", "--onlyvisible", *conditions, check=False).split()

    def _titles(self):
        return self.run(
            "xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname", "%@", check=False
        )

    def wait_for(self, title):
        """Brings the window with that title to the front."""
        window = wait_until(lambda: self._visible("--name", title), instead=self._titles)[0]
        self.run("xdotool", "windowactivate", "--sync", window)
        time.sleep(1)

    def wait_for_rest(self):
        """Until every program has caught up with the keys."""

        def is_at_rest():
            before = list(map(_activity, self._processes))
            time.sleep(0.1)
            after = list(map(_activity, self._processes))
            return before == after and all(status == psutil.STATUS_SLEEPING for status, _times in after)

        wait_until(is_at_rest)

    @contextmanager
    def stalled(self):
        """Keys pile up meanwhile, as they do when the window is busy."""
        self.wait_for_rest()
        process, _errors = self._windows[-1]
        window = psutil.Process(process.pid)
        window.suspend()
        try:
            yield
        finally:
            window.resume()
        self.wait_for_rest()

    def open_menus(self, *keys):
        """Waits for each menu: a submenu that opens before its parent is shown gets no keys from Qt."""
        process, _errors = self._windows[-1]
        own = partial(self._visible, "--pid", str(process.pid))
        for key in keys:
            before = set(wait_until(own))
            self.press(key)
            wait_until(lambda before=before: set(own()) - before, instead=self._titles)

    def press(self, *keys):
        self.run("xdotool", "key", "--delay", "200", *keys)

    def type(self, text):
        """At the pace of a quick typist."""
        self.run("xdotool", "type", "--delay", "60", text)
