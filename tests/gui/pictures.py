"""Takes the pictures for the guide and the README. Run it as a module, on a screen of 1366×768."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_wine

from nbdesk import RESOURCES
from nbdesk.gui.app import show_window
from nbdesk.gui.files.preferences import settings
from nbdesk.gui.files.samples import SAMPLES
from nbdesk.language import _
from tests.gui.user import User

MESSAGE = "Claim your free lunch voucher 点击链接免费领取"
WINE_HEADINGS = {
    "en": "Cultivar, Alcohol, Malic acid, Ash, Alkalinity, Magnesium, Phenols, Flavanoids, Other phenols, "
    "Proanthocyanins, Colour, Hue, OD280/OD315, Proline",
    "zh_CN": "品种, 酒精, 苹果酸, 灰分, 灰分碱度, 镁, 总酚, 类黄酮, 非类黄酮酚, "
    "原花青素, 色度, 色调, OD280/OD315, 脯氨酸",
}
WINE_CLASSES = {"en": ("Grape A", "Grape B", "Grape C"), "zh_CN": ("品种甲", "品种乙", "品种丙")}
WINE_FILES = {"en": "wines.csv", "zh_CN": "葡萄酒.csv"}


def write_wines(folder, language):
    """The 178 wines of M. Forina and others, from the UCI repository, as scikit-learn ships them."""
    wines = load_wine(as_frame=True)
    table = wines.data
    table.insert(0, "cultivar", [WINE_CLASSES[language][index] for index in wines.target])
    table.columns = WINE_HEADINGS[language].split(", ")
    path = folder / WINE_FILES[language]
    # Shuffled, so that the rows in sight are of every class.
    table.sample(frac=1, random_state=27).to_csv(path, index=False, float_format="%g")
    return path


def use_third_row(user):
    user.wait(lambda: user.window.checker.check)
    user.click_cell(2, 0)
    user.menu("use_row")


def save(user, name):
    user.settle()
    picture = user.window.grab().toImage()
    picture = picture.convertToFormat(QImage.Format.Format_RGB888, Qt.ImageConversionFlag.ThresholdDither)
    picture.save(str(RESOURCES / "help" / f"{name}.png"))


def take(app, folder, language):
    settings().setValue("language", language)
    user = User(show_window(app))
    window = user.window
    window.showNormal()
    window.setGeometry(0, 0, 1280, 720)
    samples = {sample.stem: sample for sample in SAMPLES}

    window.opener.open_sample(samples["melons"])
    use_third_row(user)
    save(user, f"melons.{language}")

    window.opener.open_sample(samples["messages"])
    use_third_row(user)
    user.fill({window.session.model.inputs[0].name: MESSAGE})
    save(user, f"messages.{language}")

    user.open(write_wines(folder, language))
    use_third_row(user)
    user.tab(_("Check"))
    user.tab(_("Why"))
    save(user, f"wines.{language}")
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NBDESK_HOME"] = home
        application = QApplication([])
        for code in ("en", "zh_CN"):
            take(application, Path(home), code)
