import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextDocument, QTextOption
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from nbdesk import RESOURCES
from nbdesk.gui.desktop import qt_variables, switch_interval
from nbdesk.gui.files.samples import SAMPLES
from nbdesk.gui.panes.training.rule.area import AreaDiagram
from nbdesk.gui.shell.help import Guide
from tests.examples import MELON, MELONS, loans, write_csv
from tests.gui.test_trust import checked, topic


def test_switching_to_chinese_keeps_the_work_and_leaves_no_english(melons):
    melons.fill(MELON)
    melons.edit_cell(0, 0, "未脱")
    melons.choose_look("language", "zh_CN")
    assert melons.rows("workingTable")[-3] == ["= 分子", "1/15", "1/160"]
    buttons = [button.text() for button in melons.window.findChildren(QAbstractButton)]
    menus = [action.text() for action in melons.window.menus.actions.values()]
    english = set(re.findall(r"[A-Za-z]{3,}", " ".join([melons.text(), *buttons, *menus])))
    assert english <= {"melons", "csv", "nbdesk", "Word", "Excel", "scikit", "learn", "Mitchell"}
    melons.press("Ctrl+Z")
    assert melons.cells() == MELONS[1:]


def test_the_file_dialog_is_chinese_too(user):
    user.choose_look("language", "zh_CN")
    seen = user.answer(QDialog.reject)
    user.menu("open")
    assert "查找范围" in seen[0]
    assert not re.search("[A-Za-z]{2}", seen[0])


def test_zoom_enlarges_the_text_and_the_window_still_fits(melons, melons_csv):
    before = melons.table.font().pointSizeF()
    melons.window.results.loader.open(melons_csv)
    melons.wait()
    melons.choose_look("zoom", "1.25")
    assert len(melons.rows("resultsTable")) == 10
    assert melons.table.font().pointSizeF() == pytest.approx(1.25 * before)
    assert melons.window.minimumSizeHint().width() <= 1366


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_f1_opens_the_guide_with_its_pictures(user, language):
    user.choose_look("language", language)
    user.press("F1")
    page = user.window.findChild(Guide).page
    pictures = re.findall(r'<img src="([^"]+)"', page.toHtml())
    assert len(pictures) == 3
    assert all(page.loadResource(QTextDocument.ResourceType.ImageResource, name) for name in pictures)


def test_whatever_takes_the_focus_has_a_name(melons):
    for widget in melons.window.findChildren(QWidget):
        is_control = isinstance(
            widget, QAbstractButton | QComboBox | QLineEdit | QAbstractItemView
        ) and not isinstance(widget, QHeaderView)
        if (
            is_control
            and widget.isVisible()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not widget.focusProxy()
        ):
            assert widget.accessibleName() or widget.text(), widget


def test_tab_goes_through_the_form_in_order_and_on_to_the_reference(melons):
    melons.fill(MELON)
    melons.press("Ctrl+3")
    visited = []
    for _ in range(4):
        visited.append(QApplication.focusWidget().accessibleName())
        melons.press("Tab")
    assert visited == [*MELON, "Reference"]


def test_no_two_commands_share_a_key(user):
    keys = [
        keys.toString(QKeySequence.SequenceFormat.PortableText)
        for action in user.window.menus.actions.values()
        for keys in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 30


def test_undo_in_a_field_is_the_fields_own(melons):
    melons.edit_cell(0, 0, "未脱")
    melons.fill(MELON)
    melons.window.prediction.recorder.reference.setFocus()
    melons.type("七")
    melons.press("Ctrl+Z")
    assert (melons.window.prediction.recorder.reference.text(), melons.cells()[0][0]) == ("", "未脱")


@pytest.mark.parametrize(
    ("environment", "input_method"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "ibus"),
        ({"XMODIFIERS": "@im=fcitx"}, "ibus"),
        ({"QT_IM_MODULE": "xim", "XMODIFIERS": "@im=fcitx5"}, "ibus"),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}, None),
        ({}, None),
    ],
)
def test_only_fcitx_is_reached_through_ibus(environment, input_method):
    assert qt_variables(environment).get("QT_IM_MODULE") == input_method


def test_windows_is_never_told_to_wait_less_than_a_millisecond(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert int(1000 * switch_interval()) >= 1


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_the_window_fits_a_laptop_at_150_per_cent(user, language, sample):
    user.choose_look("language", language)
    user.window.opener.open_sample(sample)
    user.wait()
    user.wait()
    assert user.window.minimumSizeHint().width() <= 910
    assert user.window.minimumSizeHint().height() <= 450


def test_a_screen_reader_is_told_what_the_curves_show(user, tmp_path):
    user.open(
        write_csv(
            tmp_path / "t.csv", [["w", "class"], *[[w, "a"] for w in (1.5, 2.5, 3.5)], [7.5, "b"], [9.5, "b"]]
        )
    )
    tables = user.find("probabilityTables").model()
    spoken = tables.index(tables.rowCount() - 1, 0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "A bell curve that peaks at 2.5, and lies mostly between 0.5 and 4.5."


def test_a_screen_reader_is_told_the_points_of_the_sureness_plot(user, tmp_path):
    loans(300).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    topic(checked(user), 1)
    user.tab("Calibration")
    spoken = user.window.training.check.charts.view.accessibleDescription()
    assert sum(map(int, re.findall(r"% right \((\d+) rows?\)", spoken))) == 300


def test_a_screen_reader_is_told_the_areas(user):
    user.menu("new_typed")
    user.edit_cell(0, 2, "0.5")
    user.edit_cell(1, 2, "0.8")
    user.edit_cell(1, 3, "0.4")
    spoken = user.window.findChild(AreaDiagram).accessibleDescription()
    assert spoken == "A: 0.5 × 0.8 = 0.4; B: 0.5 × 0.4 = 0.2"


def test_a_text_without_spaces_is_wrapped_anywhere_which_is_quick(user):
    user.open(RESOURCES / "samples" / "messages.en.csv")
    field = user.field("text")
    modes = []
    for text in ("a few words", "a" * 200_000):
        QApplication.clipboard().setText(text)
        field.paste()
        modes.append(field.wordWrapMode())
    assert modes == [QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere, QTextOption.WrapMode.WrapAnywhere]
