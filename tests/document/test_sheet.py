"""Getting a sheet's rows in: how its columns are matched, and what is said of it as a whole."""

import pytest

from nbdesk.document.batch.binding import proposed_by_values
from nbdesk.document.batch.reading import read_new_rows, read_sheet
from nbdesk.document.batch.results import classify_sheet
from nbdesk.model.fitting.fit import fit
from nbdesk.notices import no_progress
from nbdesk.sheets import ImportOptions
from tests.examples import MELON, MELONS, TEXTS, cells, codes, crates, document_of, write_csv, write_months


def model_of(rows):
    state = document_of(rows).state
    return fit(state.table, state.settings)


def classified(training, origin):
    state = document_of(training).state
    model = fit(state.table, state.settings)
    return classify_sheet(model, state, read_sheet(model, origin, ImportOptions()))


def chosen(results):
    return [results.predictions.chosen(row) for row in range(len(results.rows))]


@pytest.mark.parametrize(
    ("pasted", "lines"),
    [
        ("free prize", ["free prize"]),
        ("win,now\nlunch,noon\nsee,you", ["win,now", "lunch,noon", "see,you"]),
        ('"free" prize\r\n\r\nTotal 5\r\nnote: lunch\r\n', ['"free" prize', "Total 5", "note: lunch"]),
        ("Message\nfree prize\nlunch", ["free prize", "lunch"]),
    ],
)
def test_pasted_lines_are_one_item_each(pasted, lines):
    assert classified(TEXTS, pasted).rows["message"].cells() == lines


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_pasted_table_is_still_a_table(separator):
    pasted = "id,message\n1,free prize\n2,lunch at noon\n".replace(",", separator)
    assert chosen(classified(TEXTS, pasted)) == ["spam", "ham"]


NEW_TEXTS = ["call now to win a free prize today", "shall we move the meeting, or have lunch at noon"]


@pytest.mark.parametrize(
    "rows", [[["body"], *zip(NEW_TEXTS)], [["no.", "body"], *enumerate(NEW_TEXTS)], list(zip(NEW_TEXTS))]
)
def test_a_lone_text_matches_a_lone_text_and_says_so(cli, tmp_path, rows):
    answer = cli(
        "classify", write_csv(tmp_path / "t.csv", TEXTS), "--rows", write_csv(tmp_path / "n.csv", rows)
    )
    assert [item["chosen"] for item in answer["items"]] == ["spam", "ham"]
    assert "text_matched" in codes(answer["notices"])


def test_a_text_file_has_an_item_on_each_line(tmp_path):
    lines = ["you win a prize, so call us now", "lunch is at noon, see you there", "free cash, call"]
    (tmp_path / "n.txt").write_text("\n".join(lines))
    assert classified(TEXTS, tmp_path / "n.txt").rows.columns[0].cells() == lines


@pytest.mark.parametrize("rows", [[["one", "other"], NEW_TEXTS, NEW_TEXTS[::-1]], [["x"], ["1.5"], ["2.5"]]])
def test_two_texts_or_none_are_not_guessed_at(refused, tmp_path, rows):
    new = write_csv(tmp_path / "n.csv", rows)
    assert "No column in common" in refused("classify", write_csv(tmp_path / "t.csv", TEXTS), "--rows", new)


def test_rows_without_a_header_keep_their_first_and_get_a_proposal_by_their_values():
    model = model_of(MELONS)
    sheet = read_sheet(model, "青色\t脱落\t圆形\n浅绿\t未脱\t尖形\n", ImportOptions())
    assert cells(sheet.table)[1:] == [["青色", "脱落", "圆形"], ["浅绿", "未脱", "尖形"]]
    proposed = proposed_by_values(model, sheet.table, sheet.binding)
    positions = {model.attributes[own].name: sheet.table.positions[name] for own, name in proposed.items()}
    assert positions == {"颜色": 0, "瓜蒂": 1, "形状": 2}


def test_of_a_workbook_the_sheet_without_classes_is_the_one_to_classify(tmp_path):
    sheet = read_new_rows(model_of(MELONS), write_months(tmp_path / "log.xlsx"), no_progress)
    assert (sheet.name, len(sheet.table)) == ("log.xlsx · 待判", 2)


def test_the_training_sheet_is_said_to_be_that_and_has_no_score_for_a_person(melons_csv):
    results = classified(MELONS, melons_csv)
    assert codes(results.fair_notices) == ["all_rows_trained_on"]
    assert codes(results.notices) == ["all_rows_trained_on", "batch_score"]


def test_rows_that_were_trained_on_are_counted_and_left_out_of_the_score(tmp_path):
    results = classified(crates(0, 30), write_csv(tmp_path / "n.csv", crates(20, 15)))
    assert results.is_trained_on.tolist() == [True] * 10 + [False] * 5
    assert [(each.code, each.args["count"]) for each in results.notices] == [
        ("rows_trained_on", 10),
        ("batch_score", 5),
    ]


@pytest.mark.parametrize("copies", [1, 20])
def test_rows_that_are_equal_by_chance_were_not_trained_on(tmp_path, copies):
    new = write_csv(tmp_path / "n.csv", [MELONS[0], *MELONS[:4:-1]])
    assert not classified([MELONS[0], *MELONS[1:] * copies], new).is_trained_on.any()


def test_a_notice_that_every_row_has_is_said_once(tmp_path):
    rows = [list(MELON), ["脱落", "方形", "青色"], ["未脱", "方形", "黄色"]]
    results = classified(MELONS, write_csv(tmp_path / "n.csv", rows))
    assert [each.args["value"] for each in results.shared.notices] == ["方形"]
    assert [[each.args["value"] for each in results.row_notices(row)] for row in (0, 1)] == [[], ["黄色"]]


def test_a_column_that_is_new_in_every_row_is_said_once(tmp_path):
    rows = [list(MELON), ["脱落", "方形", "青色"], ["脱落", "扁形", "深绿"]]
    results = classified(MELONS, write_csv(tmp_path / "n.csv", rows))
    assert [(each.code, each.args["column"]) for each in results.shared.notices] == [("column_idle", "形状")]
    assert results.row_notices(0) == results.row_notices(1) == []


def test_the_id_is_found_wherever_it_stands(tmp_path):
    new = write_csv(tmp_path / "n.csv", [row[::-1] for row in crates(50, 6, has_class=False)])
    assert classified(crates(0, 30), new).id_heading == "ID"


def test_as_many_twins_as_the_table_has_itself_are_chance(tmp_path):
    def rows(numbers):
        return [
            ["x", "y", "class"],
            *([f"v{each // 20}", f"w{each % 20}", "ab"[each % 2]] for each in numbers),
        ]

    training = rows([*range(200), *range(10)])
    for twins, expected in ((8, 0), (60, 60)):
        new = write_csv(tmp_path / "n.csv", rows([*range(300, 400 - twins), *range(50, 50 + twins)]))
        assert classified(training, new).is_trained_on.sum() == expected


def test_a_placeholder_is_no_true_class(tmp_path):
    header, *rows = crates(99, 4)
    new = [[*row[:3], own] for row, own in zip(rows, ["A", "TBD", "-", "rotten"], strict=True)]
    results = classified(crates(0, 30), write_csv(tmp_path / "n.csv", [header, *new]))
    assert [results.known_class(row) for row in range(4)] == ["A", None, None, "rotten"]
