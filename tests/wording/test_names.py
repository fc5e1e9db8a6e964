import pytest

from nbdesk.language.phrases import quoted
from nbdesk.wording.names import split_names

SPORTS = "Which of these sports do you play? Tick all that apply."
PETS = "Which of these pets have you ever kept?"


@pytest.mark.parametrize(
    ("beginning", "pattern"),
    [
        (SPORTS, "{} - {}"),
        ("How satisfied were you with", "{}: {}"),
        ("Please rate each of the following", "{} [{}]"),
        ("How satisfied were you with the", "{} {}"),
        ("customer_satisfaction_score", "{}_{}"),
        ("您对本店以下各方面是否满意？", "{}（{}）"),
        ("3、您平时通过哪些渠道购物", "{}—{}"),
    ],
)
def test_names_are_split_after_what_they_share(beginning, pattern):
    endings = ["price", "staff (day)", "价格"]
    split = split_names(tuple(pattern.format(beginning, ending) for ending in endings))
    assert list(split.values()) == [(beginning, ending) for ending in endings]


def test_questions_that_start_alike_stay_apart():
    names = (*(f"{SPORTS} - {each}" for each in "abc"), *(f"{PETS} - {each}" for each in "abc"))
    assert [each.beginning for each in split_names(names).values()] == [SPORTS] * 3 + [PETS] * 3


def test_a_question_heads_its_own_follow_up():
    assert list(split_names((PETS, f"{PETS} - Other")).values()) == [(PETS, ""), (PETS, "Other")]


def test_a_minus_sign_is_no_separator():
    names = ("Viscosity of the sample at: -5", "Viscosity of the sample at: 5")
    assert [each.ending for each in split_names(names).values()] == ["-5", "5"]


@pytest.mark.parametrize("names", [("leafspots-halo", "leafspots-marg"), (SPORTS, PETS)])
def test_a_short_beginning_is_not_worth_a_heading(names):
    assert list(split_names(names).values()) == [("", name) for name in names]


def test_a_sentence_keeps_the_end_of_a_long_name():
    assert quoted(f"{SPORTS} - Long-distance running").endswith("Long-distance running”")
