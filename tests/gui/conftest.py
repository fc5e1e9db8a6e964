import pytest
from PySide6.QtCore import QEvent, Qt

from nbdesk.gui.app import show_window
from tests.examples import survey, write_csv
from tests.gui.user import User


@pytest.fixture
def user(qtbot, qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window = show_window(qapp)
    window.showNormal()
    window.resize(1366, 740)
    someone = User(window)
    someone.wait()
    yield someone
    someone.leave()
    # The offscreen clipboard outlives Python, and would crash at exit in freeing what was copied.
    qapp.clipboard().clear()
    for owned in (window, window.appearance):
        owned.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def melons(user, melons_csv):
    user.open(melons_csv)
    return user


@pytest.fixture
def surveyor(user, tmp_path):
    user.open(write_csv(tmp_path / "survey.csv", survey()))
    user.find("classColumn").setCurrentText("team")
    user.wait()
    return user
