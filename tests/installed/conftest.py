import os
import sys

import pytest

from tests.installed.screen import Screen


def installed_as(variable):
    if variable not in os.environ:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{variable} names no installed program")
    return os.environ[variable]


@pytest.fixture(params=["NBDESK_PROGRAM", "NBDESK_FROM_WHEEL", "NBDESK_FROM_GIT"])
def installed(request):
    return installed_as(request.param)


@pytest.fixture(params=["source", "package"])
def nbdesk_command(request):
    return [sys.executable, "-m", "nbdesk"] if request.param == "source" else [installed_as("NBDESK_PROGRAM")]


@pytest.fixture
def screen(program, tmp_path):
    with Screen(program, tmp_path) as screen:
        screen.switch_on()
        yield screen
        screen.assert_no_crash()
