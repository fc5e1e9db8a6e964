"""Takes the pictures for the guide and the README. Run it as a module, on a screen of 1366×768."""

import os
import tempfile

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from nbdesk import RESOURCES
from nbdesk.gui.app import show_window
from nbdesk.gui.files.preferences import settings
from nbdesk.gui.files.samples import SAMPLES
from tests.gui.user import User

MESSAGE = "Claim your free lunch voucher 点击链接免费领取"


def take(app, language):
    settings().setValue("language", language)
    user = User(show_window(app))
    window = user.window
    window.showNormal()
    window.setGeometry(0, 0, 1280, 720)
    for sample, name in zip(SAMPLES, ("melons", "check", "messages"), strict=False):
        window.opener.open_sample(sample)
        user.wait(lambda: window.checker.check)
        user.click_cell(2, 0)
        user.menu("use_row")
        if name == "check":
            window.training.tabs.setCurrentIndex(2)
        if name == "messages":
            user.fill({window.session.model.inputs[0].name: MESSAGE})
        for _ in range(3):
            user.wait()
        picture = (
            window.grab()
            .toImage()
            .convertToFormat(QImage.Format.Format_RGB888, Qt.ImageConversionFlag.ThresholdDither)
        )
        picture.save(str(RESOURCES / "help" / f"{name}.{language}.png"))
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NBDESK_HOME"] = home
        application = QApplication([])
        for code in ("en", "zh_CN"):
            take(application, code)
