import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# On Windows the offscreen platform has no fonts.
os.environ.setdefault("QT_QPA_PLATFORM", "windows" if sys.platform == "win32" else "offscreen")
os.environ["LANGUAGE"] = "en"

from nbdesk.cli import run
from nbdesk.language.catalogue import set_language
from tests.examples import MELONS, write_csv, write_xlsx

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("NBDESK_HOME", str(tmp_path_factory.mktemp("home")))
    set_language("en")


def skip_unless_in_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture
def public_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        skip_unless_in_ci("the public test data is not beside the checkout")
    return folder


@pytest.fixture
def program():
    """Finds a system program. Its absence skips a test at home, and fails it in CI."""

    def find(name):
        found = shutil.which(name)
        if not found:
            skip_unless_in_ci(f"{name} is not installed")
        return found

    return find


@pytest.fixture
def melons_csv(tmp_path):
    return write_csv(tmp_path / "melons.csv", MELONS)


@pytest.fixture
def melons_xlsx(tmp_path):
    return write_xlsx(tmp_path / "西瓜.xlsx", MELONS)


@pytest.fixture
def cli(capsys):
    """Runs a command that must succeed, and gives its JSON."""

    def call(*arguments):
        status = run([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        assert (status, printed.err) == (0, "")
        return json.loads(printed.out)

    return call


@pytest.fixture
def refused(capsys):
    """Runs a command that must be refused, and gives its one line."""

    def call(*arguments):
        status = run(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
        return printed.err

    return call
