"""What the Check tab judges on, its charts and lists, and the model report."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from nbdesk.gui.widgets import theme
from tests.cli.test_judging import drawn
from tests.examples import loans, write_xlsx
from tests.gui.test_trust import checked, topic


@pytest.fixture
def analyst(user, tmp_path):
    drawn(400, 1).to_csv(tmp_path / "training.csv", index=False)
    drawn(150, 2).assign(note=range(150)).to_csv(tmp_path / "test.csv", index=False)
    user.open(tmp_path / "training.csv")
    return checked(user)


def judge_on(user, typed=None, file=None, then=()):
    def fill(dialog):
        for name, text in (typed or {}).items():
            field = user.field(name, dialog)
            field.selectAll()
            QTest.keyClicks(field, text)
        if file:
            user.answer(file)
            user.click("Choose a file…", dialog)
        user.click("OK", dialog)

    user.answer(fill, *then)
    QTest.mouseClick(user.find("judgedOn"), Qt.MouseButton.LeftButton)
    user.wait()
    return checked(user)


def matrix(user):
    """True class × answer, as `evaluate` has it."""
    answers = [[int(cell) for cell in row[1:]] for row in user.rows("confusionMatrix")[:3]]
    return [list(counts) for counts in zip(*answers, strict=True)]


def of_command(cli, *options):
    return [row[:3] for row in cli("evaluate", *options)["confusion"]]


def test_a_held_out_share_is_the_commands_and_can_be_undone(analyst, cli, tmp_path):
    by_folds = matrix(analyst)
    judge_on(analyst, {"Held-out share": "40", "Seed": "5"})
    assert matrix(analyst) == of_command(cli, tmp_path / "training.csv", "--holdout=40", "--seed=5")
    assert "Tested on 40 % of the rows (160, seed 5)" in analyst.text()
    analyst.menu("undo")
    assert matrix(checked(analyst)) == by_folds


def test_a_share_that_cannot_be_meant_keeps_the_question_open(analyst):
    def fill(dialog):
        analyst.field("Held-out share", dialog).selectAll()
        QTest.keyClicks(analyst.field("Held-out share", dialog), "0.4")
        analyst.click("OK", dialog)
        assert "from 1 to 99" in analyst.text(dialog)
        assert dialog.height() >= dialog.heightForWidth(dialog.width())
        dialog.reject()

    analyst.answer(fill)
    analyst.menu("judge_on")
    assert not analyst.window.session.document.is_modified


def test_a_test_files_counts_lead_to_its_own_rows(analyst, cli, tmp_path):
    judge_on(analyst, file=tmp_path / "test.csv")
    counts = matrix(analyst)
    assert counts == of_command(cli, tmp_path / "training.csv", "--test", tmp_path / "test.csv")
    analyst.click_cell(1, 0, analyst.find("confusionMatrix"))
    assert analyst.listed("label", "Class") == [["0", "1"]] * counts[0][1]


def test_the_test_rows_are_saved_with_the_project(analyst, tmp_path):
    counts = matrix(judge_on(analyst, file=tmp_path / "test.csv"))
    analyst.answer(tmp_path / "p.nbdesk")
    analyst.menu("save")
    (tmp_path / "test.csv").unlink()
    analyst.menu("close")
    analyst.open(tmp_path / "p.nbdesk")
    assert matrix(checked(analyst)) == counts


def test_of_a_workbook_the_sheet_is_asked_for(analyst, tmp_path):
    first, second = ([list(each), *each.to_numpy().tolist()] for each in (drawn(50, 3), drawn(70, 4)))
    book = write_xlsx(tmp_path / "b.xlsx", second, before={"Test set": first})

    def choose(dialog):
        assert analyst.field("Sheet", dialog).currentText() == "Test set"
        analyst.field("Sheet", dialog).setCurrentText("data")
        dialog.accept()

    assert sum(map(sum, matrix(judge_on(analyst, file=book, then=[choose])))) == 70


def test_a_file_without_classes_is_refused_and_changes_nothing(analyst, tmp_path):
    drawn(50, 3).drop(columns="label").to_csv(tmp_path / "new.csv", index=False)
    judge_on(analyst, file=tmp_path / "new.csv")
    assert "needs a column “label”" in analyst.text()
    assert analyst.window.session.state.test is None


def test_a_test_file_that_no_longer_fits_says_so_in_place_of_the_verdict(analyst, tmp_path):
    drawn(50, 3).drop(columns="a").to_csv(tmp_path / "short.csv", index=False)
    judge_on(analyst, file=tmp_path / "short.csv")
    analyst.window.data._choose_class_named("a")
    analyst.wait(lambda: analyst.window.checker.refusal)
    assert "needs a column “a”" in analyst.window.training.check.summary.text()


def test_the_classes_sort_by_a_figure_and_lead_to_their_rows(analyst):
    analyst.tab("By class")
    table = analyst.find("classFigures")
    header = table.horizontalHeader()
    QTest.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(2) + 20, 9)
    )
    recalls = [float(row[3].split()[0]) for row in analyst.rows(table)]
    assert recalls == sorted(recalls) != sorted(recalls, reverse=True)
    _number, name, rows, *_figures = analyst.rows(table)[0]
    analyst.click_cell(0, 1, table)
    assert [row[-1] for row in analyst.cells()] == [name] * int(rows)


def test_the_commonest_confusion_comes_first_and_leads_to_its_rows(analyst):
    counts = matrix(analyst)
    most = max(counts[truth][answer] for truth in range(3) for answer in range(3) if truth != answer)
    analyst.tab("Confusions")
    _number, truth, answer, rows, _share = analyst.rows("commonestConfusions")[0]
    assert int(rows) == counts[int(truth)][int(answer)] == most
    analyst.click_cell(0, 2, analyst.find("commonestConfusions"))
    assert [row[-1] for row in analyst.cells()] == [truth] * most


def test_a_chart_is_of_the_chosen_class_and_is_copied_and_saved(analyst, tmp_path):
    topic(analyst, 1)
    page = analyst.window.training.check.charts
    page.name.setCurrentText("1")
    analyst.tab("Lift")
    assert "In the top tenth, “1” is" in analyst.text(page)
    analyst.click("Copy the chart", page)
    analyst.answer(tmp_path / "lift.png")
    analyst.click("Save the chart…", page)
    saved = QImage(str(tmp_path / "lift.png"))
    assert saved.size() == QApplication.clipboard().image().size()
    assert QColor("#0b63b0") in [saved.pixelColor(saved.width() // 2, y) for y in range(saved.height())]


def test_a_good_models_roc_curve_is_drawn_above_the_diagonal(user, tmp_path):
    loans().to_csv(tmp_path / "loans.csv", index=False)
    user.open(tmp_path / "loans.csv")
    topic(checked(user), 1)
    view = user.window.training.check.charts.view
    image = view.grab().toImage()
    x, on_diagonal = view.drawing(view.chart).place((0.4, 0.4))
    inked = [
        y for y in range(image.height()) if image.pixelColor(int(x), y) == QColor(theme.colours().accent)
    ]
    assert inked
    assert max(inked) < on_diagonal - 5


def test_the_model_report_has_the_windows_figures_whatever_the_form_holds(analyst, tmp_path):
    judge_on(analyst, {"Held-out share": "40"})
    analyst.fill({"a": "1"})
    analyst.answer(tmp_path / "report.md")
    analyst.menu("model_report")
    report = (tmp_path / "report.md").read_text("utf-8").replace("**", "")
    assert analyst.window.training.check.summary.text() in report
    assert "| 0 | {} | {} | {} |".format(*(counts[0] for counts in matrix(analyst))) in report
