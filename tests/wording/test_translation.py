import re

import polib
import pytest

from nbdesk.cli import run
from tests.examples import MELON_ITEM
from tests.wording.catalogue import CHINESE, messages

ENTRIES = {
    entry.msgid: entry.msgstr or entry.msgstr_plural.get(0, "")
    for entry in polib.pofile(str(CHINESE))
    if not entry.fuzzy
}


def test_every_message_is_translated_and_no_other():
    assert {one for one, text in ENTRIES.items() if text} == set(messages())


def test_a_translation_has_the_blanks_of_its_original():
    for one, many in messages().items():
        assert set(re.findall(r"{\w+}", ENTRIES[one])) == set(re.findall(r"{\w+}", many or one)), one


@pytest.mark.parametrize(
    "term", ["先验概率", "条件概率", "联合概率", "全概率", "后验概率", "分子", "拉普拉斯平滑"]
)
def test_a_chinese_report_uses_the_textbooks_terms(melons_csv, tmp_path, monkeypatch, term):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert (
        run(["export", str(melons_csv), *MELON_ITEM, "--smoothing", "1", "-o", str(tmp_path / "s.md")]) == 0
    )
    assert term in (tmp_path / "s.md").read_text("utf-8")
