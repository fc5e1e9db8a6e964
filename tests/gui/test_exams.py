"""Exam questions as a student enters them, and as a teacher shows them."""

import math

import docx
import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from tests.examples import BUSES, MELON, exam_cases, write_csv


def named(name):
    def step(dialog):
        dialog.findChild(QLineEdit).setText(name)
        dialog.accept()

    return step


def add(user, what, name):
    user.answer(named(name))
    next(each for each in user.window.data.typed.menu.actions() if each.text() == what).trigger()
    user.wait()


def type_rows(user, rows, first=0):
    for number, row in enumerate(rows, first):
        if number == user.table.model().rowCount():
            user.menu("add_row")
        for position, text in enumerate(row):
            if text:
                user.edit_cell(number, position, text)


def paste(user, rows):
    QApplication.clipboard().setText("\n".join(map("\t".join, rows)))
    user.click_cell(0, 0)
    user.menu("paste")


def set_amount(user, text):
    field = user.field("Smoothing", user.window.training)
    field.setFocus()
    field.selectAll()
    user.type(text)
    user.press("Return")


@pytest.fixture
def typist(user):
    user.menu("new_typed")
    return user


def test_three_values_are_one_column_whose_last_figure_is_filled_in(typist):
    type_rows(typist, [["", "", "1/2"], ["天气", "晴", "3/5", "0.4"], ["", "阴", "1/5", "0.1"], ["", "雨"]])
    assert typist.field("天气").currentText() == ""
    assert [typist.table.model().look(3, position).stand_in for position in (2, 3)] == ["1/5", "0.5"]
    typist.fill({"天气": "晴"})
    assert typist.rows("workingTable")[1][1:] == ["3/5", "0.4"]
    assert "60.0 %" in typist.text()

    typist.edit_cell(3, 2, "2/5")
    assert "add up to 1.2, not 1" in typist.table.model().look(3, 2).warning
    typist.menu("undo")
    assert "add up to" not in typist.text()


@pytest.mark.parametrize("rows", [BUSES, list(zip(*BUSES, strict=True))])
def test_a_table_is_pasted_either_way_round_and_its_counts_are_smoothed(typist, rows):
    paste(typist, rows)
    assert typist.cells() == BUSES[1:]
    assert typist.find("probabilityTables").isVisible()
    typist.fill({"sky": "snow"})
    assert typist.numerators() == ["1/10", "0"]
    typist.click("Smooth")
    assert typist.numerators() == ["1/10", "7/170"]


def test_columns_and_classes_are_added_renamed_and_deleted(typist):
    add(typist, "A class…", "C")
    add(typist, "A number, by mean and variance", "size")
    type_rows(typist, [["", "", "0.2", "0.3"], [], ["", "", "1", "2", "3"], ["", "", "1", "1", "1"]])
    typist.fill({"size": "2"})
    typist.answer(named("large"))
    typist.column_menu(4, "Rename…")
    assert (typist.classes("workingTable"), typist.find("chosenClass").text()) == (
        ["A", "B", "large"],
        "large",
    )
    for _class in range(2):
        typist.column_menu(2, "Delete the class")
    assert "at least two classes" in typist.text()
    assert typist.classes("dataTable")[2:] == ["B", "large"]


def test_a_table_from_a_pdf_is_cut_at_its_spaces_and_can_be_turned(typist):
    paste(typist, [["sky sun rain"], ["a 3 1"], ["b 2 4"]])
    typist.click("Turn it")
    assert typist.cells() == [["sky", "sun", "3", "2"], ["", "rain", "1", "4"]]


def test_values_that_were_typed_as_evidence_are_one_click_from_a_column(typist):
    type_rows(
        typist,
        [["", "", "0.5"], ["晴", "", "0.6", "0.4"], ["阴", "", "0.3", "0.1"], ["雨", "", "0.1", "0.5"]],
    )
    typist.click("Make them one column")
    typist.fill({"晴 / 阴 / 雨": "晴"})
    assert typist.numerators() == ["0.3", "0.2"]


PETS = [
    ["Kind", "Furry", "Not furry", "Loud", "Quiet", "Total"],
    ["cat", 50, 10, 20, 40, 60],
    ["dog", 30, 10, 30, 10, 40],
    ["Total", 80, 20, 50, 50, 100],
]


@pytest.mark.parametrize("rows", [PETS, list(map(list, zip(*PETS, strict=True)))], ids=["across", "down"])
def test_a_cross_table_that_is_opened_as_rows_is_two_clicks_from_its_columns(user, tmp_path, rows):
    user.open(write_csv(tmp_path / "pets.csv", rows))
    user.click("Read it as such")
    user.click("Make them one column")
    user.fill({"Furry?": "Furry", "Loud / Quiet": "Quiet"})
    assert user.numerators() == ["1/3", "3/40"]


@pytest.mark.parametrize("rainy", [[3, 2], [2, 3]])
def test_a_cross_table_of_one_column_without_totals_is_one_click_from_a_model(user, tmp_path, rainy):
    rows = [["sky", "walk", "bus"], ["sun", 2, 3], ["cloud", 4, 0], ["rain", *rainy]]
    user.open(write_csv(tmp_path / "ways.csv", rows))
    user.click("Read it as such")
    user.fill({"sky": "sun"})
    assert user.numerators() == ["1/7", "3/14"]


def test_named_rows_of_numbers_with_a_class_are_no_cross_table(user, tmp_path):
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    rows = [[name, 50 + 7 * place, place % 2] for place, name in enumerate(names)]
    user.open(write_csv(tmp_path / "marks.csv", [["name", "Total", "passed"], *rows]))
    assert "This looks like" not in user.text()


def test_a_column_keeps_its_name_when_its_first_row_is_deleted(typist):
    paste(typist, BUSES)
    typist.click_cell(1, 0)
    typist.menu("delete_rows")
    assert typist.cells()[1][:2] == ["sky", "rain"]
    typist.menu("undo")
    assert typist.cells() == BUSES[1:]


def test_figures_that_were_opened_as_rows_are_one_click_from_a_model(user, tmp_path):
    user.open(write_csv(tmp_path / "buses.csv", BUSES))
    user.click("Read it as such")
    user.fill({"sky": "rain"})
    assert user.numerators() == ["3/20", "1/4"]


def test_counts_whose_class_sizes_are_called_total_are_one_click_from_a_model(user, tmp_path):
    rows = [
        ["Column", "Value", "cat", "dog"],
        ["Total", "", 6, 4],
        ["fur", "long", 2, 3],
        ["fur", "short", 4, 1],
    ]
    user.open(write_csv(tmp_path / "pets.csv", rows))
    user.click("Read it as such")
    user.fill({"fur": "long"})
    assert user.numerators() == ["1/5", "3/10"]


def test_a_rare_class_is_enlarged_below_the_areas(typist):
    type_rows(typist, [["", "", "1 %"], ["", "", "0.9", "0.05"]])
    rare, common = (each.width() for each in typist.window.training.rule.diagram.shares())
    assert rare / (rare + common) == pytest.approx(2 / 13)
    assert rare > 30


def test_a_method_is_chosen_by_name(melons):
    melons.fill(MELON)
    melons.tab("Method")
    melons.click("Laplace on the prior too, as in 李航 and 周志华")
    assert melons.rows("workingTable")[0][1] == "(6+1)/(10+2)"
    melons.click("m-estimate, as in Mitchell")
    set_amount(melons, "3")
    assert [row[1] for row in melons.rows("workingTable")[:2]] == ["6/10", "(4+1.5)/(6+3)"]
    set_amount(melons, "much")
    assert "“much”" in melons.text()
    melons.click("No smoothing")
    assert melons.numerators() == ["4/45", "1/160"]


def test_the_convention_that_gives_the_books_number_is_one_click_away(melons):
    melons.fill(MELON)
    melons.menu("book")
    melons.type("0.0760")
    melons.press("Return")
    melons.click("Use it")
    assert melons.numerators()[0] == "175/2304"
    assert "in use" in melons.text()


def test_the_answer_is_revealed_a_step_at_a_time(melons):
    melons.menu("hide_answers")
    melons.fill(MELON)
    melons.menu("book")
    melons.type("0.089")
    melons.press("Return")
    assert "numerator of" not in melons.text()
    melons.tab("Tables")
    lengths = []
    for step in ("priors", "factors", "numerators", "verdict"):
        lengths.append(len(melons.rows("workingTable")))
        assert not any(secret in melons.text() for secret in ("93.4", "4/45", "瓜熟"))
        assert melons.find("probabilityTables").isVisible() == (len(lengths) > 2)
        melons.click(f"Show the {step}")
    assert lengths == [0, 1, 4, 5]
    assert "93.4 %" in melons.text()

    melons.fill({"形状": "尖形"})
    melons.press("Return")
    assert (len(melons.rows("workingTable")), melons.window.session.state.history) == (1, ())
    melons.menu("hide_answers")
    assert melons.find("chosenClass").text() == "瓜熟"


def test_the_question_and_the_key_go_to_word_apart(melons, tmp_path):
    melons.fill(MELON)
    for part in ("question", "key"):
        melons.answer(tmp_path / f"{part}.docx")
        melons.menu(f"export_{part}")
    question, key = (docx.Document(tmp_path / f"{part}.docx") for part in ("question", "key"))
    assert (len(question.tables[0].rows), question.element.xpath("//m:oMath")) == (11, [])
    assert key.paragraphs[-1].text == "So this item belongs to the class “瓜熟”."


def type_figures(user, rows):
    user.menu("new_typed")
    for position, name in enumerate(rows[0][2:], 2):
        if position < 4:
            user.answer(named(name))
            user.column_menu(position, "Rename…")
        else:
            add(user, "A class…", name)
    type_rows(user, rows[1:])


def type_priors(user, priors):
    def step(dialog):
        user.click("Type them", dialog)
        for name, share in priors:
            user.field(name, dialog).setText(share)
        dialog.accept()

    user.answer(step)
    user.menu("priors")


def choose_method(user, options):
    user.tab("Method")
    if "--smoothing" in options:
        set_amount(user, options["--smoothing"])
    if "--m-estimate" in options:
        user.click("m-estimate, as in Mitchell")
        set_amount(user, options["--m-estimate"])
    if "--variance" in options:
        user.click("Over n, as in scikit-learn")


def type_costs(user, path):
    def step(dialog):
        _header, *rows = path.read_text("utf-8-sig").splitlines()
        table = dialog.findChild(QTableView)
        if len(rows) > table.model().rowCount():
            user.click("Add a decision", dialog)
        cells = table.model()
        for number, line in enumerate(rows):
            for position, text in enumerate(line.split(",")):
                cells.setData(cells.index(number, position), text)
        dialog.accept()

    user.answer(step)
    user.menu("costs")


@pytest.mark.parametrize("number", range(10))
def test_an_exam_case_is_entered_by_hand(user, public_data, number):
    case = exam_cases(public_data)[number]
    path = public_data / "exams" / case["file"]
    pairs = list(zip(case["options"], [*case["options"][1:], ""], strict=True))
    options = dict(pairs)
    if "--given" in options:
        type_figures(user, [line.split(",") for line in path.read_text("utf-8-sig").splitlines()])
    else:
        user.open(path)
    if "--transpose" in options:
        user.click("Turn it")
    if "--prior" in options:
        type_priors(user, [value.split("=") for option, value in pairs if option == "--prior"])
    if "--costs" in options:
        type_costs(user, public_data / "exams" / options["--costs"])
    choose_method(user, options)
    user.fill(case["item"])

    working = user.window.session.working
    assert user.find("chosenClass").text() == case["chosen"]
    for name, numerator in case.get("numerators", {}).items():
        assert str(working.numerators[name]) == numerator
    for name, decimal in case.get("decimals", {}).items():
        assert math.exp(working.log_numerators[name]) == pytest.approx(decimal)
