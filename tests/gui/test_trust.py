from fractions import Fraction

import pytest

from nbdesk.gui.widgets.figures.figure import factor_figure
from nbdesk.model.factors.factor import Ratio
from tests.examples import MELON, loans


def checked(user):
    user.window.training.tabs.setCurrentIndex(2)
    user.wait(lambda: user.window.checker.check)
    return user


def topic(user, number):
    user.window.training.check.topics.setCurrentRow(number)
    user.wait()


@pytest.fixture
def lender(user, tmp_path):
    loans().to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    return checked(user)


def test_the_check_runs_by_itself_and_its_cells_show_their_rows(lender):
    assert "Right on about" in lender.text()
    first, second = lender.window.session.model.classes
    mistakes = int(lender.rows("confusionMatrix")[1][1])
    lender.click_cell(1, 0, lender.find("confusionMatrix"))
    assert [row[-1] for row in lender.cells()] == [first] * mistakes
    assert f"truly {first}, predicted {second}" in lender.text()


def test_a_warning_has_its_remedy_and_a_column_leaves_in_one_click(lender):
    assert "counted twice" in lender.text()
    lender.click("Ignore it")
    assert "counted twice" not in checked(lender).text()
    topic(lender, 2)
    best = lender.rows("columnRanking")[0][1]
    lender.click_cell(0, 4, lender.find("columnRanking"))
    assert lender.window.session.state.kind_of(best) == "ignore"


def test_a_doubted_row_is_one_click_from_the_editor(lender):
    topic(lender, 3)
    number = int(lender.rows("doubtedRows")[0][0])
    lender.click_cell(0, 3, lender.find("doubtedRows"))
    assert lender.table.currentIndex().row() == number - 1


def test_tuning_is_one_undoable_change_that_says_what_it_did_and_when_it_is_due(lender, tmp_path):
    lender.fill({"left": "0", "right": "1"})
    plain = lender.rows("workingTable")
    lender.click("Tune")
    assert "left & right" in [row[1] for row in checked(lender).rows("tuningTable")]
    tuned = lender.rows("workingTable")
    assert tuned[3][0] == "+ left & right = 0 & 1"
    lender.answer(tmp_path / "p.nbdesk")
    lender.menu("save")
    lender.menu("undo")
    assert lender.rows("workingTable") == plain
    lender.answer("Don't save")
    lender.open(tmp_path / "p.nbdesk")
    assert (lender.rows("workingTable"), "since tuning" in lender.text()) == (tuned, False)
    lender.table.go_to(0, 0, lines=100)
    lender.menu("delete_rows")
    assert (lender.rows("workingTable") != tuned, "since tuning" in lender.text()) == (True, True)


def test_why_shows_signed_reasons(melons):
    melons.fill(MELON | {"颜色": "浅绿"})
    melons.tab("Why")
    bars = dict(melons.window.prediction.body.reasons.bars)
    assert bars["瓜蒂 = 脱落"] == pytest.approx(0.9808, abs=1e-4)
    assert bars["颜色 = 浅绿"] == pytest.approx(-0.4055, abs=1e-4)
    assert "too few" in checked(melons).text(melons.window.training)
    assert "not clearly better" not in melons.text()


def test_a_long_weighted_factor_has_its_smoothing_added_in():
    figure = factor_figure(Ratio(29, 43286, Fraction(1), 17145), power=0.09)
    assert (figure.text, figure.tip) == ("(30/60431)^0.09", "[(29+1)/(43286+17145)]^0.09")
