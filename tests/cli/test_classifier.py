"""A classifier on the command line and in Python: its answers, and what its file holds."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from nbdesk import classifier
from nbdesk.document.edits.basic import DeleteRows, Replace
from nbdesk.document.history import Record
from nbdesk.document.project.file import open_project, save_project
from nbdesk.document.project.statistics import SORT_OF_KIND
from nbdesk.document.sources.opening import open_document
from nbdesk.document.tuning import tune_document
from nbdesk.language.catalogue import set_language
from nbdesk.model import train
from nbdesk.model.fitting.fit import fit
from nbdesk.model.kinds import Kind
from tests.document.test_frozen import approximately
from tests.examples import (
    MELON,
    MELON_ITEM,
    applicants,
    codes,
    contents_of,
    item_of,
    messages,
    refusal,
    save_model,
    write_csv,
)
from tests.model.test_handover import MODELS, new_rows


@pytest.fixture
def melon_classifier(cli, melons_csv, tmp_path):
    cli("export", melons_csv, "-o", tmp_path / "ripeness.nbdesk", "--no-rows")
    return tmp_path / "ripeness.nbdesk"


def test_every_kind_that_is_counted_can_be_stored():
    assert set(SORT_OF_KIND) == {kind for kind in Kind if kind.is_input}


@pytest.mark.parametrize("name", MODELS)
def test_a_classifier_answers_as_its_project_does(name, cli, tmp_path):
    model = MODELS[name]()
    project = save_model(model, tmp_path / "project.nbdesk")
    cli("export", project, "-o", tmp_path / "c.nbdesk", "--no-rows", "--holdout", "30")
    rows = new_rows(model).drop(columns="class").head(25)
    rows.to_csv(tmp_path / "new.csv", index=False)
    item = [f"--item={column}={value}" for column, value in rows.iloc[0].items()]

    def answers(path):
        listed = cli("classify", path, "--rows", tmp_path / "new.csv")["items"]
        return [{**each, "notices": None} for each in (*listed, cli("classify", path, *item))]

    assert answers(tmp_path / "c.nbdesk") == approximately(answers(project))


def test_the_melon_needs_no_rows(cli, melon_classifier):
    answer = cli("classify", melon_classifier, *MELON_ITEM)
    assert [each["numerator"] for each in answer["classes"]] == ["4/45", "1/160"]
    read = cli("read", melon_classifier)
    assert (read["rows"], read["notices"][0]["message"]) == (
        [],
        "This is the classifier “ripeness”. It holds no rows.",
    )


def test_a_column_in_which_a_class_has_no_number_is_stored(tmp_path):
    rows = pd.DataFrame({"x": [1.5, 2.5, None, None], "y": list("pqqq"), "class": list("aabb")})
    model = train(rows, kinds={"x": "number"})
    classifier.save(model, tmp_path / "c.nbdesk")
    item = {"x": 2, "y": "q"}
    assert classifier.load(tmp_path / "c.nbdesk").explain(item).numerators == model.explain(item).numerators


def test_typed_figures_can_be_handed_over(cli, tmp_path):
    given = write_csv(
        tmp_path / "g.csv", [["", "ill", "well"], ["prior", "1/100", "99/100"], ["test", "0.9", "0.1"]]
    )
    cli("export", given, "--given", "-o", tmp_path / "c.nbdesk", "--no-rows")
    answer = cli("classify", tmp_path / "c.nbdesk", "--item", "test=observed")
    assert [each["numerator"] for each in answer["classes"]] == ["9/1000", "99/1000"]
    assert open_project(tmp_path / "c.nbdesk").state.is_classifier


def test_the_file_holds_no_row_history_source_or_path(cli, tmp_path):
    rows = applicants(300).assign(
        letter=messages(300)["message"],
        name=[f"Person{row}" for row in range(300)],
        **{"class": lambda table: table["class"].replace("refused", "oldclassname")},
    )
    rows.loc[0, ["town", "letter", "papers"]] = ["Deletedville", "deletedword call now", "deletedpaper"]
    rows.loc[1:8, ["town", "letter"]] = ["Deletedville", "deletedword win"]
    rows.loc[9, ["town", "letter", "class"]] = ["Unlabelledton", "unlabelledword", ""]
    rows.loc[10, ["town", "letter", "income"]] = ["Raretown", "zebra yak xerus walrus", "43.21"]
    (tmp_path / "secretfolder").mkdir()
    rows.to_csv(source := tmp_path / "secretfolder" / "secretfile.csv", index=False)

    document = open_document(source)
    document.do("", Replace(settings=tune_document(document.state).settings))
    assert document.state.settings.scorecard
    document.do("", DeleteRows(np.arange(9)))
    state = document.state
    classes = state.class_column
    renamed = classes.holding(text.replace("oldclassname", "refused") for text in classes.cells())
    table = replace(state.table, columns=tuple(renamed if e is classes else e for e in state.table.columns))
    state = replace(
        state, table=table, settings=state.settings.with_classes_renamed({"oldclassname": "refused"})
    )
    model = fit(state.table, state.settings)
    item = item_of(state.table, {"town": "Historyburg"})
    state = replace(state, history=(Record.of(model, item, model.working_of(item), "secretreference"),))
    save_project(
        state, item_of(state.table, {"town": "Formington"}), project := tmp_path / "secretproject.nbdesk"
    )

    cli("export", project, "-o", tmp_path / "c.nbdesk", "--no-rows", "--holdout", "30")
    private = ["deleted", "unlabelled", "person1", "secret", "historyburg", "formington", "oldclassname"]
    private += ["43.21", "zebra yak xerus", tmp_path.name.lower()]
    assert [each for each in private if each in contents_of(project)] == private
    assert [each for each in private if each in contents_of(tmp_path / "c.nbdesk")] == []
    assert "raretown" in contents_of(tmp_path / "c.nbdesk")
    assert open_project(tmp_path / "c.nbdesk").state.settings.tuning.witnesses == {}


def test_the_file_does_not_grow_with_the_rows(tmp_path):
    for count in (1000, 20_000):
        classifier.save(train(applicants(count)), tmp_path / f"{count}.nbdesk")
    assert (tmp_path / "20000.nbdesk").stat().st_size < 1.05 * (tmp_path / "1000.nbdesk").stat().st_size


def test_the_export_says_what_it_reveals(cli, melons_csv, tmp_path):
    notices = cli("export", melons_csv, "-o", tmp_path / "c.nbdesk", "--no-rows")["notices"]
    assert codes(notices) == ["classifier_reveals", "rare_revealed", "small_class_revealed"]
    assert "It holds 7 values, with their counts in each class." in notices[0]["message"]


def test_the_verdict_is_the_checks_and_reads_in_the_users_language(cli, tmp_path):
    applicants().to_csv(table := tmp_path / "a.csv", index=False)
    cli("export", table, "-o", tmp_path / "c.nbdesk", "--no-rows", "--title", "Loans", "--note", "Ask me.")
    state = open_project(tmp_path / "c.nbdesk").state
    assert (state.cover.title, state.cover.note) == ("Loans", "Ask me.")
    assert str(state.handover.verdict[0]) == cli("evaluate", table)["summary"]
    set_language("zh_CN")
    assert "每 100 个新样本" in str(state.handover.verdict[0])


def test_a_handed_back_workbook_has_the_verdict_unless_an_option_has_outdated_it(cli, tmp_path):
    applicants().to_csv(table := tmp_path / "a.csv", index=False)
    cli("export", table, "-o", tmp_path / "c.nbdesk", "--no-rows")

    def summary(*options):
        cli("classify", tmp_path / "c.nbdesk", "--rows", table, "-o", tmp_path / "out.xlsx", *options)
        return str(list(openpyxl.load_workbook(tmp_path / "out.xlsx")["Summary"].values))

    assert "Right on about" in summary()
    assert "Right on about" not in summary("--threshold", "granted=0.01")


def test_a_useless_model_stays_doubted(cli, tmp_path):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"x": rng.choice(list("pq"), 200), "class": rng.choice(list("aab"), 200)})
    classifier.save(train(rows), tmp_path / "c.nbdesk")
    assert "no_better_than_baseline" in codes(cli("classify", tmp_path / "c.nbdesk", "--item=x=p")["notices"])
    assert "no_better_than_baseline" in codes(
        classifier.load(tmp_path / "c.nbdesk").explain({"x": "p"}).notices
    )


@pytest.mark.parametrize(
    "command",
    [
        ["evaluate"],
        ["evaluate", "--folds", "3"],
        ["classify", *MELON_ITEM, "--tune"],
        ["classify", *MELON_ITEM, "--class", "颜色"],
        ["classify", *MELON_ITEM, "--kind", "颜色=text"],
        ["classify", *MELON_ITEM, "--book", "0.1"],
        ["export", "-o", "rows.csv"],
        ["export", "-o", "rows.xlsx", "--data"],
        ["export", "-o", "q.html", "--question", *MELON_ITEM],
    ],
    ids=" ".join,
)
def test_what_needs_rows_is_refused_by_cause(command, refused, melon_classifier, monkeypatch):
    monkeypatch.chdir(melon_classifier.parent)
    assert "needs the training rows, and a classifier has none" in refused(
        command[0], melon_classifier, *command[1:]
    )


def test_a_classifier_is_no_sheet_to_classify(refused, melons_csv, melon_classifier):
    assert "a classifier has none" in refused("classify", melons_csv, "--rows", melon_classifier)


@pytest.mark.parametrize("name", ["w.html", "w.xlsx", "w.docx", "again.nbdesk"])
@pytest.mark.parametrize("model", ["plain", "scorecard"])
def test_what_needs_no_rows_is_exported(name, model, cli, tmp_path):
    project = save_model(MODELS[model](), tmp_path / "p.nbdesk")
    cli("export", project, "-o", tmp_path / "c.nbdesk", "--no-rows", "--holdout", "30")
    for item in ([], ["--item", "income=50", "--item", "home=owns"]):
        cli("export", tmp_path / "c.nbdesk", "-o", tmp_path / name, *item)
        assert "owns" in contents_of(tmp_path / name)


def test_a_classifier_never_takes_the_place_of_a_project(cli, refused, tmp_path):
    project = save_model(train(applicants(100)), tmp_path / "p.nbdesk")
    other = save_model(train(applicants(50)), tmp_path / "other.nbdesk")
    assert "is one of the files being read" in refused("export", project, "-o", project, "--no-rows")
    assert "project_set_aside" in codes(cli("export", project, "-o", other, "--no-rows")["notices"])
    assert len(open_project(tmp_path / "other (replaced).nbdesk").state.table) == 50
    assert "file_replaced" in codes(cli("export", project, "-o", other, "--no-rows")["notices"])


def test_options_that_go_only_together_are_refused(refused, melons_csv, tmp_path):
    assert "writes a .nbdesk" in refused("export", melons_csv, "-o", tmp_path / "c.xlsx", "--no-rows")
    assert "go with --no-rows" in refused("export", melons_csv, "-o", tmp_path / "c.nbdesk", "--title", "x")


def test_python_loads_what_the_command_wrote_and_can_save_it_again(melon_classifier, tmp_path):
    model = classifier.load(str(melon_classifier))
    assert classifier.save(model, tmp_path / "again.nbdesk") == []
    again = classifier.load(tmp_path / "again.nbdesk")
    assert again.explain(MELON).chosen == again.classify(pd.DataFrame([MELON])).chosen(0) == "瓜熟"


def test_python_refuses_by_cause(melons_csv, melon_classifier, tmp_path):
    with refusal("no_classifier"):
        classifier.load(melons_csv)
    with refusal("no_such_file"):
        classifier.load(tmp_path / "gone.nbdesk")
    with refusal("unknown_format"):
        classifier.save(classifier.load(melon_classifier), tmp_path / "c.pkl")
    with refusal("wrong_type"):
        classifier.save(tmp_path / "c.nbdesk", tmp_path / "c.nbdesk")


def shorten_a_table(members, _project):
    np.save(data := io.BytesIO(), np.arange(3))
    members["counts/0.npy"] = data.getvalue()


def change_a_kind(_members, project):
    next(iter(project["settings"]["columns"].values()))["kind"] = "text"


def lose_a_column(_members, project):
    project["classifier"]["statistics"]["columns"].popitem()


def add_a_class(_members, project):
    project["classifier"]["statistics"]["classes"].append("more")


def lose_rows_with_choices(_members, project):
    (papers,) = list(project["classifier"]["statistics"]["columns"].values())[4]
    papers["counts"]["texts"][0] = 1


def flatten_a_curve(_members, project):
    (income,), *_others = project["classifier"]["statistics"]["columns"].values()
    income["squares"][0] = 0


@pytest.mark.parametrize(
    "damage",
    [shorten_a_table, change_a_kind, lose_a_column, add_a_class, lose_rows_with_choices, flatten_a_curve],
)
def test_statistics_that_do_not_fit_are_refused(damage, tmp_path):
    classifier.save(train(applicants()), path := tmp_path / "c.nbdesk")
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    damage(members, project := json.loads(members["project.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"project.json": json.dumps(project)}).items():
            archive.writestr(name, data)
    with refusal("damaged"):
        classifier.load(path)
