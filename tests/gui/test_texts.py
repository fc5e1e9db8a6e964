import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QLineEdit


@pytest.fixture
def messages(user):
    user.click("Messages")
    return user


def test_the_sample_is_worked_word_by_word(messages):
    messages.fill({"text": "免费领取 zebra"})
    assert messages.rows("workingTable")[:4] == [
        ["prior", "4/10", "6/10"],
        ["× text “免费”", "(2+1)/(4+2)", "(0+1)/(6+2)"],
        ["× text “领取”", "(2+1)/(4+2)", "(0+1)/(6+2)"],
        ["= numerator", "1/10", "3/320"],
    ]
    shown = messages.field("text").parent().words
    assert shown.words == ("免费", "领取", "zebra")
    assert (shown.leaning("免费")[0], shown.leaning("zebra")) == (0, None)


def test_bernoullis_absent_words_are_one_line(messages):
    messages.fill({"text": "free"})
    messages.tab("Method")
    messages.click("Bernoulli")
    messages.tab("Words")
    messages.wait()
    assert len(messages.rows("workingTable")) == 6
    assert messages.rows("workingTable")[2][0].endswith("absent words")


def test_the_bag_of_words_is_searched_sorted_and_traced(messages):
    assert messages.rows("wordTable")[0][0] in ("免费", "领取")
    messages.window.training.words.order.setCurrentText("A to Z")
    messages.window.training.search.setText("R")
    messages.wait()
    assert [row[0] for row in messages.rows("wordTable")] == ["are", "for", "free", "prize", "report", "your"]
    messages.click_cell(2, 1, messages.find("wordTable"))
    assert messages.cells() == [["Are you free for lunch today", "not spam"]]


def test_word_rules_belong_to_their_project(messages):
    def rules(dialog):
        messages.field("Phrases to keep whole", dialog).setPlainText("free prize")
        messages.field("Stop words", dialog).setPlainText("today")
        messages.click("OK", dialog)

    def words():
        return {row[0] for row in messages.rows("wordTable")} & {"free prize", "prize", "today"}

    messages.answer(rules, "Don't save")
    messages.menu("word_rules")
    assert words() == {"free prize"}
    messages.menu("close")
    messages.click("Messages")
    assert words() == {"prize", "today"}


def test_a_dropped_mail_fills_the_field(messages, tmp_path):
    (tmp_path / "a.eml").write_bytes(b"Date: today\nSubject: Free prize\n\nClick")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "a.eml")])
    messages.field("text").insertFromMimeData(dragged)
    messages.wait()
    assert (messages.field("text").toPlainText(), messages.find("chosenClass").text()) == (
        "Free prize\nClick",
        "spam",
    )


def test_a_filter_is_taught_from_an_empty_table(user):
    user.menu("new_texts")
    for text, name in [("win cash", "spam"), ("lunch today", "ham")]:
        user.fill({"Text": text})
        user.answer(
            lambda dialog, name=name: (dialog.findChild(QLineEdit).setText(name), user.click("OK", dialog))
        )
        user.click("Another class…")
    user.fill({"Text": "cheap loan"})
    user.click("spam")
    assert user.field("Text").toPlainText() == ""
    user.fill({"Text": "a loan"})
    assert (len(user.cells()), user.numerators()) == (3, ["2/15", "1/24"])
