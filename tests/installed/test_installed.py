"""The program as users get it. `.ci/run` builds and installs it, and names it in NBDESK_PROGRAM."""

import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import nbdesk
from tests.examples import MELON_ITEM, MELONS, loans, write_csv

SAMPLES = nbdesk.RESOURCES / "samples"


@pytest.fixture(params=["NBDESK_PROGRAM", "NBDESK_FROM_WHEEL", "NBDESK_FROM_GIT"])
def installed(request):
    if request.param not in os.environ:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{request.param} names no installed program")
    return os.environ[request.param]


frozen_only = pytest.mark.parametrize("installed", ["NBDESK_PROGRAM"], indirect=True)


@pytest.fixture
def run(installed, tmp_path):
    def call(*arguments, language="en"):
        done = subprocess.run(
            [installed, *arguments, "--json"],
            cwd=tmp_path,
            env=os.environ | {"LANGUAGE": language},
            capture_output=True,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)

    return call


@pytest.fixture
def screen(program):
    """The environment of a real X server."""
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x768x24"], stdout=subprocess.PIPE, text=True
    ) as server:
        environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
        yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}", "LC_ALL": "C.UTF-8"}
        server.terminate()


@contextmanager
def window_of(command, environment, xdotool, folder):
    def wait_for(title):
        found = subprocess.run(
            [xdotool, "search", "--sync", "--onlyvisible", "--name", title],
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        subprocess.run(
            [xdotool, "windowfocus", "--sync", found.stdout.split()[0]], env=environment, check=True
        )
        time.sleep(1)

    def press(*keys):
        subprocess.run([xdotool, "key", "--delay", "200", *keys], env=environment, check=True)

    with subprocess.Popen(command, env=environment, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield wait_for, press
            assert process.poll() is None
        finally:
            process.kill()
        assert "Traceback" not in process.stderr.read()
    assert not (Path(environment["NBDESK_HOME"]) / "nbdesk.log").exists()


def test_the_melon_is_classified_in_chinese(run, melons_xlsx):
    answer = run("classify", melons_xlsx, *MELON_ITEM[:4], "--item", "颜色=黄色", language="zh_CN")
    assert answer["classes"][0]["numerator"] == "4/15"
    assert "训练" in answer["notices"][0]["message"]
    assert run("classify", melons_xlsx, *MELON_ITEM)["classes"][0]["numerator"] == "4/45"


def test_the_window_opens_a_workbook_a_sample_with_plots_and_the_guide(
    installed, screen, program, melons_xlsx, tmp_path
):
    with window_of(
        [installed, melons_xlsx], screen | {"LANGUAGE": "zh_CN"}, program("xdotool"), tmp_path
    ) as (wait_for, press):
        wait_for("西瓜.xlsx")
        press("alt+f", "m", "Down", "Return")
        wait_for("苹果")
        press("F1")
        wait_for("nbdesk 指南")


@frozen_only
@pytest.mark.parametrize("suffix", ["xls", "xlsm", "ods", "html"])
def test_every_format_opens(run, program, melons_xlsx, tmp_path, suffix):
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    subprocess.run(
        [program("soffice"), profile, "--headless", "--convert-to", suffix, melons_xlsx],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    assert run("read", melons_xlsx.with_suffix(f".{suffix}"))["rows"] == MELONS[1:]


@frozen_only
def test_xlsb_opens(run, public_data):
    assert len(run("read", public_data / "files/TestBook.xlsb", "--sheet", "My SecondTab")["rows"]) == 12


@frozen_only
def test_encodings_words_tuning_and_every_export_work(run, tmp_path):
    gbk = write_csv(tmp_path / "gbk.csv", MELONS, "gbk")
    for name in ("p.nbdesk", "w.xlsx", "t.csv", "s.html", "s.md", "s.pdf"):
        run("export", gbk, *MELON_ITEM, "-o", name)
        assert (tmp_path / name).stat().st_size > 300
    assert run("read", "p.nbdesk")["rows"] == MELONS[1:]
    assert run("classify", SAMPLES / "messages.en.csv", "--item", "text=免费领取大奖")["chosen"] == "spam"
    assert run("evaluate", SAMPLES / "messages.en.csv")["folds"] == 10
    loans().to_csv(tmp_path / "loans.csv", index=False)
    assert run("evaluate", "loans.csv", "--tune")["tuned"]


@frozen_only
@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_desktop_entry_starts_it_and_the_licences_are_there(
    installed, screen, program, melons_csv, tmp_path
):
    entry = Path("/usr/share/applications/nbdesk.desktop")
    subprocess.run([program("desktop-file-validate"), entry], check=True)
    command = dict(line.split("=", 1) for line in entry.read_text("utf-8").splitlines()[1:])["Exec"]
    command = [str(melons_csv) if part == "%f" else part for part in shlex.split(command)]
    with window_of(command, screen | {"PATH": "/usr/bin"}, program("xdotool"), tmp_path) as (
        wait_for,
        _press,
    ):
        wait_for("melons.csv")
    licences = {
        path.name.split("-")[0].lower() for path in (Path(installed).resolve().parent / "licences").iterdir()
    }
    assert {"lgpl", "python.txt", "numpy", "pandas", "scipy", "rjieba", "chardet"} <= licences
