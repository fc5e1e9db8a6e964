"""Tables in the shapes that Weka, Orange and R give them, and with spaces for separators."""

import pytest

from nbdesk.sheets import ImportOptions, read_file, read_pasted
from tests.examples import MELONS, PARCELS, cells, codes, refusal, write_csv, write_xlsx

ARFF = r"""% Parcels, 50% of them returned
@RELATION 'the parcels'

@attribute '重 量' real
@ATTRIBUTE stars integer [1,5]  % few values, but declared as numbers
@attribute zone {1, 2, 3, 4, 5, 6,
    7, 8, 9}
@attribute sent date "yyyy-MM-dd"
@attribute note string
@attribute fate{keep,'send back'}

@data
1.5,1,7,2026-01-01,'it\'s fine, 100% fine',keep
% a comment
2.5, 2, 9, 2026-01-02, "two\nlines", 'send back'
?	1	8	?	Total	keep
{0 4.5, 4 'late, again', 5 'send back'}
{}
"""
ARFF_CELLS = [
    ["重 量", "stars", "zone", "sent", "note", "fate"],
    ["1.5", "1", "7", "2026-01-01", "it's fine, 100% fine", "keep"],
    ["2.5", "2", "9", "2026-01-02", "two\nlines", "send back"],
    ["?", "1", "8", "?", "Total", "keep"],
    ["4.5", "0", "1", "", "late, again", "send back"],
    ["0", "0", "1", "", "", "keep"],
]


def kinds(answer):
    return [column["kind"] for column in answer["columns"]]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_arff_with_its_declared_kinds_and_class(cli, tmp_path, encoding, newline):
    (tmp_path / "t.txt").write_text(ARFF, encoding, newline=newline)
    answer = cli("read", tmp_path / "t.txt")
    assert cells(read_file(tmp_path / "t.txt").table) == ARFF_CELLS
    assert kinds(answer)[:4] == ["number", "number", "category", "ignore"]
    assert (answer["class_column"], codes(answer["notices"])) == ("fate", [])


@pytest.mark.parametrize(
    ("weight", "kind", "notice"), [("3", "count", "count_guessed"), ("0.5", "ignore", "weights_unused")]
)
def test_the_weights_of_arff_rows(cli, tmp_path, weight, kind, notice):
    text = "@relation r\n@attribute class {a,b}\n@attribute x {p,q}\n@data\n"
    text += f"a,p,{{{weight}}}\n{{0 b}}, {{2}}\nb,q"
    (tmp_path / "t.arff").write_text(text)
    answer = cli("read", tmp_path / "t.arff")
    assert answer["rows"] == [["a", "p", weight], ["b", "p", "2"], ["b", "q", "1"]]
    assert (answer["class_column"], kinds(answer)[-1], codes(answer["notices"])) == ("class", kind, [notice])


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("1.5,1,7,", "1.5,1,", "bad_arff_line", 13),
        ("{0 4.5,", "{6 4.5,", "bad_arff_line", 17),
        ("note string", "note relational", "bad_arff_attribute", 9),
    ],
)
def test_a_broken_arff_file_is_refused_by_line(old, new, code, line):
    with refusal(code) as raised:
        read_pasted(ARFF.replace(old, new))
    assert raised.value.notice.args["line"] == line


ORANGE_ROWS = [["keep", "7", "1", "Ann", "x"], ["return", "9", "2", "Bo", "y"]] * 2


@pytest.mark.parametrize("write", [lambda path, rows: write_csv(path, rows, delimiter="\t"), write_xlsx])
@pytest.mark.parametrize(
    "header",
    [
        [
            ["fate", "zone", "stars", "sender", "wrap"],
            ["keep return", "d", "c", "string", "discrete"],
            ["class", "", "", "meta", "i"],
        ],
        [["cD#fate", "D#zone", "C#stars", "mS#sender", "i#wrap"]],
    ],
)
def test_orange_headers_with_their_declared_kinds_and_class(cli, tmp_path, write, header):
    answer = cli("read", write(tmp_path / "t.tab", [*header, *ORANGE_ROWS]))
    assert [column["name"] for column in answer["columns"]] == ["fate", "zone", "stars", "sender", "wrap"]
    assert (answer["rows"], answer["class_column"]) == (ORANGE_ROWS, "fate")
    assert kinds(answer) == ["category", "category", "number", "ignore", "ignore"]


@pytest.mark.parametrize(
    "rows",
    [
        [["cap", "gill", "class"], *[list("cdc"), list("cim"), list("sdc")] * 3],
        [["C#level", "class"], *[["high", "a"], ["low", "b"]] * 3],
    ],
)
def test_letters_and_hashes_in_ordinary_tables_are_not_orange(tmp_path, rows):
    assert cells(read_file(write_csv(tmp_path / "t.tab", rows, delimiter="\t")).table) == rows


def aligned(rows, justify):
    def pad(cell):
        return justify(cell, 12 - sum(not letter.isascii() for letter in cell))

    return "\n".join("".join(map(pad, row)) for row in rows)


GAPPY = [
    [cell.replace("box", "big box").replace("1100", "").replace("深绿", "") for cell in row]
    for row in PARCELS
]
SIGNS = [["a", "b", "class"], *map(list, ["+-+", "---", "-++", "++-"] * 2)]
GAPPY_MELONS = [[cell.replace("深绿", "") for cell in row] for row in MELONS]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\n".join(map(" ".join, MELONS)), MELONS),
        ("\r\n".join("\u3000".join(row) + " " for row in MELONS), MELONS),
        (
            "\n".join(map(" ".join, PARCELS)).replace(".", ","),
            [[c.replace(".", ",") for c in row] for row in PARCELS],
        ),
        ("\n".join(" ".join(f'"{cell}"' for cell in row) for row in GAPPY), GAPPY),
        (aligned(PARCELS, str.rjust), PARCELS),
        (aligned([PARCELS[0], ["-----"] * 4, *PARCELS[1:]], str.ljust), PARCELS),
        ("\n".join(map(" ".join, SIGNS)), SIGNS),
        (aligned(GAPPY, str.ljust), GAPPY),
        (aligned(GAPPY_MELONS, str.ljust), GAPPY_MELONS),
    ],
    ids=[
        "one space",
        "wide spaces",
        "decimal commas",
        "quoted",
        "right-aligned",
        "ruled",
        "dashes as values",
        "blanks and phrases",
        "Chinese blanks",
    ],
)
def test_spaces_separate_or_align_cells(tmp_path, text, rows):
    (tmp_path / "t.txt").write_text(text, "utf-8", newline="")
    assert cells(read_file(tmp_path / "t.txt").table) == cells(read_pasted(text).table) == rows


def test_a_spaced_line_that_lacks_a_cell_is_pointed_out():
    imported = read_pasted("\n".join(map(" ".join, [*MELONS, ["脱落", "青色", "瓜熟"], *MELONS[1:]])))
    assert [each.args for each in imported.notices if each.code == "short_lines"] == [
        {"count": 1, "line": 12}
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["win a prize now", "see you at noon", "call me back soon", "free money for you", "lunch is at one"],
        [
            "I love this film.",
            "I hate this film.",
            "I love this book.",
            "I hate this book.",
            "We love this book.",
        ],
        ["name", "Ann Lee", "Bo Lee", "Ann Ng", "Cy Ng", "Bo Ng"],
        [
            "spam win a prize",
            "ham see you",
            "spam free money for you",
            "ham lunch at one today then",
            "ham ok",
        ],
        ["text", "win a prize", "win a car", "see a film", "see a car", "win a film"],
    ],
)
def test_sentences_are_not_cut_into_columns(tmp_path, lines):
    (tmp_path / "t.txt").write_text("\n".join(lines))
    assert read_file(tmp_path / "t.txt", ImportOptions(header_row=0)).table.columns[0].cells() == lines


@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize("name", ['"{}"', "parcel{}x"])
def test_the_header_that_r_writes_is_one_cell_short(cli, tmp_path, separator, name):
    rows = [PARCELS[0], *([name.format(3 * number), *row] for number, row in enumerate(PARCELS[1:]))]
    (tmp_path / "t.txt").write_text("\n".join(map(separator.join, rows)))
    answer = cli("read", tmp_path / "t.txt")
    assert [column["name"] for column in answer["columns"] if column["kind"] != "ignore"] == PARCELS[0]
    assert ([row[1:] for row in answer["rows"]], "row_names" in codes(answer["notices"])) == (
        PARCELS[1:],
        True,
    )


def test_a_separator_at_the_end_of_each_row_is_not_rs_doing():
    text = "\n".join([",".join(PARCELS[0]), *(",".join(row) + "," for row in PARCELS[1:])])
    assert cells(read_pasted(text).table) == PARCELS


def test_a_header_that_lacks_its_last_name_is_not_shifted():
    rows = [["ID", *MELONS[0][:-1]], *([f"m{number}", *row] for number, row in enumerate(MELONS[1:]))]
    assert read_pasted("\n".join(map(",".join, rows))).table.names == [*rows[0], "E"]


def test_a_value_that_arff_declares_is_not_missing(cli, tmp_path):
    text = "@relation r\n@attribute x {EU, NA}\n@attribute class {a,b}\n@data\nNA,a\nEU,a\n?,a\nNA,b\n"
    (tmp_path / "t.arff").write_text(text)
    answer = cli("classify", tmp_path / "t.arff", "--item", "x=NA", "--smoothing", "0")
    assert [each["numerator"] for each in answer["classes"]] == ["3/8", "1/4"]


def test_whole_weights_in_an_orange_file_are_counts(cli, tmp_path):
    rows = [["x", "y", "w"], list("ddc"), ["", "class", "weight"], *map(list, ["pa2", "qa1", "pb3", "qb1"])]
    assert kinds(cli("read", write_csv(tmp_path / "t.tab", rows, delimiter="\t")))[-1] == "count"


@pytest.mark.parametrize("weights", ["333333", "101101"])
def test_declared_weights_count_even_where_they_would_not_be_guessed(cli, tmp_path, weights):
    rows = [f"{name},{{{weight}}}" for name, weight in zip("aaabbb", weights, strict=True)]
    (tmp_path / "t.arff").write_text("\n".join(["@attribute class {a,b}", "@data", *rows]))
    answer = cli("read", tmp_path / "t.arff")
    assert (kinds(answer)[-1], codes(answer["notices"])) == ("count", ["count_guessed"])
