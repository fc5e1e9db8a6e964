"""Costs in the window: typed, shown in the working, and carried into Results and history."""

import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from nbdesk.gui.session import session
from nbdesk.wording.checking import summary
from tests.cli.test_costs import COSTS
from tests.examples import MELON, write_csv
from tests.gui.reading import clipped
from tests.gui.test_trust import checked, topic
from tests.model.test_verdict import churners


def open_costs(user, tmp_path):
    def choose(dialog):
        user.answer(write_csv(tmp_path / "costs.csv", COSTS))
        user.click("Open a file…", dialog)
        user.click("OK", dialog)

    user.answer(choose)
    user.menu("costs")


def test_typed_costs_with_a_third_decision_show_their_sums(melons):
    def fill(dialog):
        dialog.activateWindow()
        assert QTest.qWaitForWindowActive(dialog)
        table = dialog.findChild(QTableView)
        melons.click("Add a decision", dialog)
        QTest.keyClicks(table.indexWidget(table.currentIndex()), "cut it")
        table.setCurrentIndex(table.model().index(0, 1))
        QApplication.clipboard().setText("0\t30\n4\t0\n1.5\t")
        QTest.keySequence(table, "Ctrl+V")
        melons.click("OK", dialog)
        assert "“cut it” when the class is “瓜生”" in melons.text(dialog)
        table.setCurrentIndex(table.model().index(2, 2))
        QTest.keyClicks(table, "1")
        QTest.keyClicks(table.indexWidget(table.currentIndex()), ".5")
        melons.click("OK", dialog)
        assert not dialog.isVisible()

    melons.fill(MELON)
    melons.answer(fill)
    melons.menu("costs")
    assert melons.find("chosenClass").text() == "cut it"
    assert "瓜熟\n0 × 0.9343 + 30 × 0.06569\n≈ 1.971" in melons.text(melons.find("expectedCosts"))
    assert "because its expected cost is least: 1.5 < 1.971" in melons.text()
    melons.answer("Use no costs")
    melons.menu("costs")
    assert (melons.find("chosenClass").text(), melons.find("expectedCosts").isVisible()) == ("瓜熟", False)


def test_a_decision_that_is_no_class_is_counted_in_results_but_never_confirmed(melons, tmp_path):
    open_costs(melons, tmp_path)
    melons.classify(
        write_csv(tmp_path / "new.csv", [list(MELON), ["未脱", "尖形", "深绿"], list(MELON.values())])
    )
    melons.click("切开  1")
    assert melons.listed("Class", "Probability", "Expected cost") == [["切开", "", "1.5"]]
    melons.confirm(0)
    assert not melons.window.session.state.sheet.rulings
    melons.window.results.review.choose("瓜熟")
    melons.menu("add_reviewed")
    assert melons.cells()[-1] == [*MELON.values(), "瓜熟"]


def test_the_history_keeps_the_decision_when_the_costs_are_gone(melons, tmp_path):
    open_costs(melons, tmp_path)
    melons.fill(MELON)
    melons.menu("record")
    melons.answer("Use no costs")
    melons.menu("costs")
    assert melons.listed("Verdict", "Notices", view="historyTable") == [["切开", "least expected cost: 1.5"]]


@pytest.fixture
def retainer(user, tmp_path):
    churners(1000, rare=0.25).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    topic(checked(user), 4)
    return user


def page_of(user):
    return user.window.training.check.costs.cut_off


def enter(user, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    user.press("Return")


def counts(user):
    """Caught, missed and wrongly flagged, by the confusion matrix."""
    leaves = user.classes("confusionMatrix").index("leaves")
    rows = [[int(cell) for cell in row[1:]] for row in user.rows("confusionMatrix")[:2]]
    return rows[leaves][leaves], rows[1 - leaves][leaves], rows[leaves][1 - leaves]


def test_both_costs_can_be_typed_while_the_first_is_still_being_counted(retainer, monkeypatch):
    typed = threading.Event()
    take_snapshot = session.take_snapshot

    def slowly(*arguments):
        typed.wait(30)
        return take_snapshot(*arguments)

    monkeypatch.setattr(session, "take_snapshot", slowly)
    page = page_of(retainer)
    page.miss.setFocus()
    QTest.keyClicks(page.miss, "500\t")
    assert page.false_alarm.isEnabled()
    QTest.keyClicks(page.false_alarm, "100\t")
    typed.set()
    retainer.wait()
    assert (page.miss.text(), page.false_alarm.text()) == ("500", "100")


def test_costs_a_cut_off_and_the_top_are_one_rule(retainer):
    page = page_of(retainer)
    enter(retainer, page.miss, "$4")
    caught, missed, wrong = by_costs = counts(retainer)
    assert (page.cut_off.text(), page.top.text()) == ("20", str(caught + wrong))
    assert f"{caught} caught, {missed} missed, {wrong} wrongly flagged." in retainer.text()
    assert f"cost {(4 * missed + wrong) / 1000:.3g} a row" in retainer.text()
    assert "So it is flagged from 20 %." in summary(page._outcome)
    enter(retainer, page.cut_off, "60 %")
    assert counts(retainer)[0] < caught
    enter(retainer, page.top, str(caught + wrong))
    assert (counts(retainer), page.miss.text()) == (by_costs, "4")


def test_the_best_cut_off_costs_no_more_than_any_that_is_clicked(retainer):
    page = page_of(retainer)
    enter(retainer, page.miss, "4")
    paid = []
    for share in (0.1, 0.3):
        x, y = page.view.drawing(page.view.chart).place((share, 0))
        QTest.mouseClick(page.view, Qt.MouseButton.LeftButton, pos=QPoint(round(x), round(y) - 20))
        retainer.wait()
        assert page.cut_off.text() == f"{100 * share:.0f}"
        paid.append(4 * counts(retainer)[1] + counts(retainer)[2])
    retainer.click(page._cheapest_link.text())
    assert 4 * counts(retainer)[1] + counts(retainer)[2] < min(paid)


def test_the_top_of_the_sheet_in_results_is_flagged_there(retainer, tmp_path):
    churners(300, seed=5).drop(columns="class").assign(id=range(300)).to_csv(
        tmp_path / "new.csv", index=False
    )
    retainer.classify(tmp_path / "new.csv")
    page = page_of(retainer)
    enter(retainer, page.top, "20")
    assert retainer.listed("Class").count(["leaves"]) == int(page.top.text()) == pytest.approx(20, abs=1)


def test_a_cut_off_owns_up_in_the_form_and_reset_ends_it(retainer):
    retainer.fill({"usage": "0"})
    enter(retainer, page_of(retainer).cut_off, "1")
    assert (retainer.find("chosenClass").text(), "The threshold decided" in retainer.text()) == (
        "leaves",
        True,
    )
    retainer.click("Reset")
    assert retainer.find("chosenClass").text() == "stays"


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("miss", "-2", "above 0"),
        ("miss", "5k", "above 0"),
        ("cut_off", "0.3", "30 % or 0.3 %?"),
        ("cut_off", "100", "between 0 and 100"),
        ("top", "1001", "from 1 to 1,000"),
    ],
)
def test_what_sets_no_rule_is_refused(retainer, field, text, cause):
    enter(retainer, getattr(page_of(retainer), field), text)
    assert cause in retainer.text()
    assert not retainer.window.session.document.is_modified


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("size", [(920, 600), (1366, 708)])
def test_the_cut_off_page_fits_the_window_as_it_is(user, tmp_path, language, size):
    user.choose_look("language", language)
    churners().to_csv(tmp_path / "churn.csv", index=False)
    user.open(tmp_path / "churn.csv")
    user.window.resize(*size)
    user.window.training.tabs.setCurrentIndex(2)
    user.wait(lambda: user.window.checker.check)
    check = user.window.training.check
    check.topics.setCurrentRow(4)
    user.settle()
    assert (clipped(user.window.training), user.window.size().toTuple()) == ([], size)
    assert check.costs.cut_off.view.width() >= 190


def open_overconfident(user, tmp_path):
    table = churners(1000, rare=0.25)
    table.assign(again=table["usage"], thrice=table["usage"]).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    topic(checked(user), 4)


def test_the_offer_to_tune_speaks_of_the_cost_under_costs(user, tmp_path):
    open_overconfident(user, tmp_path)
    enter(user, page_of(user).miss, "9")
    offering = user.window.checker.offering
    user.wait(lambda: offering.notice)
    _caught, missed, wrong = counts(user)
    assert offering.notice.args["before"] == pytest.approx((9 * missed + wrong) / 1000)
    assert "Tuning would lower the cost" in user.text()


def test_a_threshold_that_flags_nothing_is_dropped_in_one_click_and_the_costs_stay(user, tmp_path):
    open_overconfident(user, tmp_path)
    enter(user, page_of(user).miss, "9")
    enter(user, page_of(user).cut_off, "99.9")
    user.window.checker.tune()
    user.wait(lambda: "none of the checked rows" in user.text())
    user.click("Drop the threshold")
    settings = user.window.session.settings
    assert (settings.threshold, bool(settings.costs)) == (None, True)


def test_a_tuned_model_offers_no_exam_question(user, tmp_path):
    open_overconfident(user, tmp_path)
    question = user.window.menus.actions["export_question"]
    assert question.isVisible()
    user.menu("tune")
    assert not question.isVisible()


def test_tuning_says_that_a_threshold_no_longer_flags_what_it_did(user, tmp_path):
    open_overconfident(user, tmp_path)
    enter(user, page_of(user).cut_off, "99.9")
    assert "none of the checked rows" not in user.text()
    user.window.checker.tune()
    user.wait(lambda: user.window.session.settings.tuning and user.window.checker.check)
    assert "the threshold of 99.9 % now flags other rows" in user.text()
    assert "none of the checked rows is classified as “leaves”" in user.text()
