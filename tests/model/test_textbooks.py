"""Worked examples from textbooks, through the command line. The tables and figures are the books'."""

import math

import pytest

from tests.examples import MELON, MELONS, codes, write_csv


def table(**columns):
    """From each column's cells, with spaces between them."""
    return [list(columns), *zip(*(cells.split() for cells in columns.values()), strict=True)]


# 李航, 统计学习方法, table 4.1.
LI_HANG = table(
    X1="1 1 1 1 1 2 2 2 2 2 3 3 3 3 3",
    X2="S M M S S S M M L L L M M L L",
    Y="-1 -1 1 1 -1 -1 -1 1 1 1 1 1 1 1 -1",
)
# 周志华, 机器学习, watermelon data set 3.0.
ZHOU = table(
    色泽="青绿 乌黑 乌黑 青绿 浅白 青绿 乌黑 乌黑 乌黑 青绿 浅白 浅白 青绿 浅白 乌黑 浅白 青绿",
    根蒂="蜷缩 蜷缩 蜷缩 蜷缩 蜷缩 稍蜷 稍蜷 稍蜷 稍蜷 硬挺 硬挺 蜷缩 稍蜷 稍蜷 稍蜷 蜷缩 蜷缩",
    敲声="浊响 沉闷 浊响 沉闷 浊响 浊响 浊响 浊响 沉闷 清脆 清脆 浊响 浊响 沉闷 浊响 浊响 沉闷",
    纹理="清晰 清晰 清晰 清晰 清晰 清晰 稍糊 清晰 稍糊 清晰 模糊 模糊 稍糊 稍糊 清晰 模糊 稍糊",
    脐部="凹陷 凹陷 凹陷 凹陷 凹陷 稍凹 稍凹 稍凹 稍凹 平坦 平坦 平坦 凹陷 凹陷 稍凹 平坦 稍凹",
    触感="硬滑 硬滑 硬滑 硬滑 硬滑 软粘 软粘 硬滑 硬滑 软粘 硬滑 软粘 硬滑 硬滑 软粘 硬滑 硬滑",
    密度=".697 .774 .634 .608 .556 .403 .481 .437 .666 .243 .245 .343 .639 .657 .360 .593 .719",
    含糖率=".460 .376 .264 .318 .215 .237 .149 .211 .091 .267 .057 .099 .161 .198 .370 .042 .103",
    好瓜="是 是 是 是 是 是 是 是 否 否 否 否 否 否 否 否 否",
)
# Witten and Frank, Data Mining, tables 1.2 and 1.3.
OUTLOOK = "sunny sunny overcast rainy rainy rainy overcast sunny sunny rainy sunny overcast overcast rainy"
WINDY = "false true false false false true true false false false true true false true"
PLAY = "no no yes yes yes no yes no yes yes yes yes yes no"
WEATHER = table(
    outlook=OUTLOOK,
    temperature="hot hot hot mild cool cool cool mild cool mild mild mild hot mild",
    humidity="high high high high normal normal normal high normal normal normal high normal high",
    windy=WINDY,
    play=PLAY,
)
MEASURED_WEATHER = table(
    outlook=OUTLOOK,
    temperature="85 80 83 70 68 65 64 72 69 75 75 72 81 71",
    humidity="85 90 86 96 80 70 65 95 70 80 70 90 75 91",
    windy=WINDY,
    play=PLAY,
)
# Manning, Raghavan and Schütze, Introduction to Information Retrieval, table 13.1.
CHINA = [
    ["text", "class"],
    ["Chinese Beijing Chinese", "yes"],
    ["Chinese Chinese Shanghai", "yes"],
    ["Chinese Macao", "yes"],
    ["Tokyo Japan Chinese", "no"],
]
FIFTH_TEXT = {"text": "Chinese Chinese Chinese Tokyo Japan"}
COOL_DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}


@pytest.fixture
def classify(cli, tmp_path):
    def call(rows, item, options=""):
        values = [f"--item={name}={value}" for name, value in item.items()]
        return cli("classify", write_csv(tmp_path / "book.csv", rows), *options.split(), *values)

    return call


@pytest.mark.parametrize(
    ("rows", "item", "options", "chosen", "numerators"),
    [
        (MELONS, MELON, "", "瓜熟", {"瓜熟": "4/45", "瓜生": "1/160"}),
        (MELONS, MELON, "--smoothing 1", "瓜熟", {"瓜熟": "5/64", "瓜生": "4/315"}),
        (MELONS, MELON, "--smoothing 1 --smooth-prior", "瓜熟", {"瓜熟": "175/2304", "瓜生": "5/378"}),
        (MELONS, {"瓜蒂": "脱落", "颜色": "黄色"}, "", "瓜熟", {"瓜熟": "2/5", "瓜生": "1/10"}),
        (MELONS, {"颜色": "浅绿"}, "", None, {"瓜熟": "1/5", "瓜生": "1/5"}),
        (LI_HANG, {"X1": 2, "X2": "S"}, "", "-1", {"1": "1/45", "-1": "1/15"}),
        (LI_HANG, {"X1": 2, "X2": "S"}, "--smoothing 1 --smooth-prior", "-1", {"1": "5/153", "-1": "28/459"}),
        (WEATHER, COOL_DAY, "--smoothing 0", "no", {"yes": "1/189", "no": "18/875"}),
        (WEATHER, {"outlook": "overcast"}, "--smoothing 0", "yes", {"yes": "2/7", "no": "0"}),
        (WEATHER, {"outlook": "overcast"}, "", "yes", {"yes": "15/56", "no": "5/112"}),
        (CHINA, FIFTH_TEXT, "", "yes", {"yes": "81/268912", "no": "8/59049"}),
        (CHINA, FIFTH_TEXT, "--text-model bernoulli", "no", {"yes": "81/15625", "no": "16/729"}),
        (CHINA, FIFTH_TEXT, "--text-model present", "no", {"yes": "3/125", "no": "2/27"}),
    ],
)
def test_a_books_fractions(classify, rows, item, options, chosen, numerators):
    answer = classify(rows, item, options)
    assert answer["chosen"] == chosen
    assert {each["name"]: each["numerator"] for each in answer["classes"]} == numerators


@pytest.mark.parametrize(
    ("rows", "item", "numerators"),
    [
        # Worked out again from the table, since printings of the book differ.
        (ZHOU, dict(zip(ZHOU[0][:-1], ZHOU[1], strict=False)), {"是": 0.0523787, "否": 6.85842e-05}),
        (
            MEASURED_WEATHER,
            COOL_DAY | {"temperature": 66, "humidity": 90},
            {"yes": 3.57871e-05, "no": 0.000136347},
        ),
    ],
)
def test_a_books_densities(classify, rows, item, numerators):
    answer = classify(rows, item, "--smoothing 0")
    found = {each["name"]: math.exp(each["log_numerator"]) for each in answer["classes"]}
    assert found == pytest.approx(numerators, rel=1e-5)


def test_unsmoothed_words_of_both_classes_rule_both_out(classify):
    answer = classify(CHINA, {"text": "Beijing Tokyo"}, "--text-model present --smoothing 0")
    assert answer["status"] == "all_zero"
    assert "zero_count" in codes(answer["notices"])
