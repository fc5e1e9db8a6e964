import pytest
from PySide6.QtCore import QEvent, Qt

from nbdesk.gui.app import Desk
from tests.gui.user import User


@pytest.fixture
def user(qtbot, qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    desk = Desk(qapp)
    desk.window.showNormal()
    desk.window.resize(1366, 740)
    someone = User(desk)
    someone.wait()
    yield someone
    desk.window.close_without_asking()
    for owned in (desk.window, desk.appearance):
        owned.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def melons(user, melons_csv):
    user.open(melons_csv)
    return user
