"""The offer to tune, and the scorecard in the window."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from nbdesk.document import offer
from tests.examples import applicants, loans, save_model, tuned_applicants, write_csv


@pytest.fixture
def lender(user, tmp_path):
    loans(300).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    return user


@pytest.fixture
def clerk(user, tmp_path):
    user.open(save_model(tuned_applicants(), tmp_path / "p.nbdesk"))
    return user


def offered(user):
    user.wait(lambda: user.window.checker.offering.offer)
    return user.text(user.window.prediction.offer)


def checked_accuracy(user):
    user.wait(lambda: user.window.checker.check)
    return f"{100 * user.window.checker.check.outcome.accuracy:.1f} %"


def number(text):
    return float(text.replace("−", "-"))


def lines(user):
    """The working's points, by heading."""
    return {heading: points for heading, points, _other in user.rows("workingTable")[:-3]}


def test_the_offer_quotes_the_checks_before_and_after_and_is_taken_in_one_click(lender):
    text = offered(lender)
    before = checked_accuracy(lender)
    lender.click("Tune", lender.window.prediction)
    lender.wait()
    assert (before in text, checked_accuracy(lender) in text) == (True, True)
    assert lender.window.training.tabs.tabText(lender.window.training.tabs.currentIndex()) == "Scorecard"
    assert not lender.window.prediction.offer.isVisible()
    assert lender.find("predictionForm").isAncestorOf(QApplication.focusWidget())


def test_a_short_table_of_counts_gets_no_offer(user, tmp_path):
    rows = [
        ["sky", "count", "walk"],
        ["sun", 90, "y"],
        ["sun", 10, "n"],
        ["rain", 25, "y"],
        ["rain", 70, "n"],
    ]
    user.open(write_csv(tmp_path / "counts.csv", rows))
    offering = user.window.checker.offering
    checked_accuracy(user)
    offering.idling.start(0)
    user.wait(lambda: not offering.idling.isActive())
    assert (user.window.session.model.row_count, offering.offer) == (195, None)


def test_an_edit_withdraws_the_offer(lender):
    offered(lender)
    lender.edit_cell(0, 4, "3.3")
    assert not lender.window.prediction.offer.isVisible()


def test_a_large_table_is_tried_on_a_sample_and_then_tuned_whole(user, tmp_path, monkeypatch):
    monkeypatch.setattr(offer, "_BUDGET", replace(offer._BUDGET, least_rows=200, most_rows=200))
    loans(400).to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    assert "sample" in offered(user)
    user.click("Tune", user.window.prediction)
    user.wait()
    assert user.window.session.settings.tuning.rows == 400


def test_whoever_went_back_to_the_plain_model_is_not_asked_again(clerk):
    clerk.menu("untune")
    checked_accuracy(clerk)
    assert not clerk.window.checker.offering.idling.isActive()


def test_the_card_has_points_beside_counts_strongest_first(clerk):
    view = clerk.window.training.tables
    headings = [row[0] for row in clerk.rows(view)]
    assert (headings[0], headings[1].split()[0]) == ("Prior", "income")
    row = headings.index("referee friend")
    table = applicants().query("referee == 'friend' and `class` == 'refused'")
    points, counts = view.model().index(row, 0).data().split("  ")
    clerk.fill({"referee": "friend"})
    assert (points, counts) == (lines(clerk)["+ referee = friend"], f"{len(table)}/280")


def test_the_working_adds_up_and_why_has_the_same_points(clerk):
    clerk.fill({"income": "61", "home": "owns", "town": "Aston", "referee": "friend"})
    shown = lines(clerk)
    total = number(shown.pop("= total points"))
    assert sum(map(number, shown.values())) == pytest.approx(total, abs=0.05 * len(shown))
    clerk.tab("Why")
    why = clerk.window.prediction.body.reasons.accessibleDescription()
    assert all(f"{heading.removeprefix('+ ')} {points}" in why for heading, points in shown.items())


def test_a_useless_column_leaves_the_form_until_the_model_is_plain_again(clerk):
    def fields():
        return [column.name for column in clerk.find("predictionForm").fields]

    assert "counter" not in fields()
    clerk.menu("untune")
    assert "counter" in fields()


def test_blank_is_a_choice_only_where_it_scores(clerk):
    def choices(name):
        return [clerk.field(name).itemText(index) for index in range(clerk.field(name).count())]

    assert ("(blank)" in choices("referee"), "(blank)" in choices("home")) == (True, False)
    assert [row[0] for row in clerk.rows("workingTable")] == ["prior"]
    clerk.fill({"referee": "(blank)"})
    clerk.click("income is blank")
    assert list(lines(clerk))[1:3] == ["+ income = (blank)", "+ referee = (blank)"]


def test_typing_a_number_takes_back_its_blank(clerk):
    clerk.click("income is blank")
    clerk.fill({"income": "30"})
    assert not clerk.field("income is blank").isChecked()
    assert "+ income = 30" in lines(clerk)


def test_a_row_is_used_with_its_blanks(clerk):
    clerk.click_cell(list(applicants()["referee"]).index(""), 0)
    clerk.menu("use_row")
    assert "+ referee = (blank)" in lines(clerk)


def test_the_card_is_exported_whatever_the_form_holds(clerk, tmp_path):
    clerk.fill({"income": "61"})
    clerk.answer(tmp_path / "card.html")
    clerk.menu("export_card")
    clerk.wait(lambda: (tmp_path / "card.html").exists())
    assert "From the total to the probability" in (tmp_path / "card.html").read_text("utf-8")


def test_the_history_tells_a_blank_from_no_answer(clerk):
    for item in ({"home": "owns", "referee": "(blank)"}, {"home": "owns"}):
        clerk.fill(item)
        clerk.click("Record")
    assert clerk.listed("referee", view="historyTable") == [[""], ["(blank)"]]


def test_the_scores_from_tuning_give_way_when_the_check_is_of_other_rows(clerk):
    clerk.window.training.tabs.setCurrentIndex(2)
    clerk.window.training.check.topics.setCurrentRow(5)
    assert checked_accuracy(clerk) in clerk.text(clerk.window.training)
    clerk.table.go_to(0, 0, lines=680)
    clerk.menu("delete_rows")
    checked_accuracy(clerk)
    assert "it went from" not in clerk.text(clerk.window.training)


def test_a_doubt_about_the_plain_model_goes_as_soon_as_it_is_tuned(user, tmp_path):
    table = loans(200)[["left", "right"]]
    table.assign(same=table["left"] == table["right"]).to_csv(tmp_path / "same.csv", index=False)
    user.open(tmp_path / "same.csv")
    offered(user)
    assert user.window.checker.doubts
    user.click("Tune", user.window.prediction)
    assert not user.window.checker.doubts
