import base64
import os
import quopri

import pytest

from nbdesk.document.sources.source import stamp_of
from nbdesk.sheets import read_file
from nbdesk.sheets.formats.mail import mails_in
from tests.examples import codes

ROUTING = b"Received: from relay.example\r\nDate: Mon, 1 Jan 2024 10:00:00 +0800\r\nFrom: a@example.com\r\n"
BODY = "朱镕基先生您好，本公司现有各类发票可以优惠代开，欢迎来电咨询。"
SUBJECT = b"Subject: =?gb2312?B?" + base64.b64encode("优惠".encode("gbk")) + b"?=\r\n"
PLAIN = b"Content-Type: text/plain; charset=utf-8\r\n\r\n" + BODY.encode()
FILE = b"Content-Type: text/plain\r\nContent-Disposition: attachment; filename=a.txt\r\n\r\nsecret"
PAGE = (
    b"Content-Type: text/html; charset=utf-8\r\n\r\n<style>p{}</style><script>x()</script><p>"
    + f"<b>{BODY[:3]}</b>{BODY[3:]}".encode()
)


def parts(sort, *bodies, declared=b"b"):
    return b'Content-Type: multipart/%b; boundary="%b"\r\n\r\n--b\r\n%b\r\n--b--' % (
        sort,
        declared,
        b"\r\n--b\r\n".join(bodies),
    )


MAILS = {
    "GB2312 label on GBK bytes": SUBJECT
    + b"Content-Type: text/plain; charset=GB2312\r\n\r\n"
    + BODY.encode("gbk"),
    "base64": SUBJECT + b"Content-Transfer-Encoding: base64\r\n\r\n" + base64.encodebytes(BODY.encode()),
    "quoted-printable": SUBJECT
    + b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    + quopri.encodestring(BODY.encode()),
    "no charset anywhere": f"Subject: 优惠\r\n\r\n{BODY}".encode("gbk"),
    "a made-up charset": SUBJECT
    + b"Content-Type: text/plain; charset=DEFAULT_CHARSET\r\n\r\n"
    + BODY.encode("gbk"),
    "a broken header line": b"oops\r\n" + SUBJECT + PLAIN,
    "HTML only": SUBJECT + PAGE,
    "alternatives": SUBJECT + parts(b"alternative", PLAIN, PAGE),
    "an attachment": SUBJECT + parts(b"mixed", PLAIN, FILE),
    "multipart with no parts": SUBJECT
    + b'Content-Type: multipart/related; boundary="x"\r\n\r\n'
    + BODY.encode("gbk"),
    "the wrong boundary": SUBJECT + parts(b"mixed", PLAIN, FILE, declared=b"other"),
}


def texts_in(*arguments):
    return [mail.text for mail in mails_in(*arguments)]


@pytest.mark.parametrize("case", MAILS)
def test_a_mail_gives_its_subject_and_body_and_nothing_else(case):
    assert texts_in(ROUTING + MAILS[case]) == [f"优惠\n{BODY}"]


def test_an_mbox_is_split_between_mails_but_not_at_a_sentence_that_starts_with_from():
    mail = b"From a@example.com Mon Jan  1 10:00:00 2024\nSubject: %b\n\nFrom here on\n\n"
    assert texts_in(mail % b"one" + mail % b"two") == ["one\nFrom here on", "two\nFrom here on"]


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_mail_saved_as_text_loses_its_envelope(encoding):
    assert texts_in(
        f"发件人: 张三\n发送时间: 2024年1月1日\n主题: 优惠\n\n{BODY}".encode(encoding), ".txt"
    ) == [f"优惠\n{BODY}"]


def test_a_text_that_starts_like_a_header_is_kept_whole():
    assert texts_in(b"To: all staff\nWe meet on Friday", ".txt") == ["To: all staff\nWe meet on Friday"]


def test_a_folder_becomes_a_table_and_what_cannot_be_read_is_listed(tmp_path, cli):
    files = {
        "ham/2024/note.txt": "明天开会，请大家准时到会议室".encode("gbk"),
        "ham/.DS_Store": b"\0\0",
        "ham/outlook.msg": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        "spam/001": ROUTING + MAILS["base64"],
        "spam/photo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "unsorted.eml": ROUTING + b"\r\nhello",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    answer = cli("read", tmp_path)
    assert [list(each.values()) for each in answer["columns"]] == [
        ["file", "ignore"],
        ["text", "text"],
        ["class", "category"],
    ]
    assert [(row[0], row[1][:4], row[2]) for row in answer["rows"]] == [
        ("unsorted.eml", "hell", ""),
        ("ham/2024/note.txt", "明天开会", "ham"),
        ("spam/001", "优惠\n朱", "spam"),
    ]
    assert codes(answer["notices"]) == ["unread_files", "unread_outlook", "unread_file"]
    assert "outlook.msg" in answer["notices"][1]["message"]
    assert cli("classify", tmp_path, "--item", "text=欢迎来电")["chosen"] == "spam"


def test_the_sms_collection_has_all_its_rows(cli, public_data):
    answer = cli("read", public_data / "texts/SMSSpamCollection")
    assert (len(answer["rows"]), answer["class_column"], answer["columns"][1]["kind"]) == (5574, "A", "text")


def test_a_text_that_starts_like_a_binary_file_is_read():
    assert texts_in(b"BMW for sale, as good as new", ".txt") == ["BMW for sale, as good as new"]


def read_texts(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("some words")
    imported = read_file(folder)
    return {name: label for name, _text, label in imported.table.rows()}, codes(imported.notices)


@pytest.mark.parametrize(
    ("classes", "others", "notices"),
    [
        (
            {"set/v2/a/1.txt": "a", "set/v2/b/1.txt": "b"},
            ["about.txt"],
            ["folder_entered", "sidecars_skipped"],
        ),
        (
            {"a/1.txt": "a", "b/1.eml": "b", "new.txt": ""},
            ["README.md", "a/1.json", "b/1.lab", "b/cmds"],
            ["sidecars_skipped"],
        ),
        ({"a/1.xml": "a", "b/1.xml": "b"}, [], []),
        ({"a/1.txt": "a", "new.txt": ""}, [], []),
        (
            {"news-train/a/1.txt": "a", "news-train/b/1.txt": "b", "news-test/a/1.txt": "a"},
            ["news-train/urls.txt"],
            ["splits_joined", "sidecars_skipped"],
        ),
        ({"训练集/好/1.txt": "好", "训练集/差/1.txt": "差", "测试集/1.txt": ""}, [], ["splits_joined"]),
        ({"train/1.txt": "train", "bus/1.txt": "bus"}, [], []),
        ({f"lot{lot}/{name}/1.txt": name for lot in "12" for name in "ab"}, [], ["splits_joined"]),
        ({f"C{name}/{year}/1.txt": f"C{name}" for name in "12" for year in (2025, 2026)}, [], []),
    ],
    ids=[
        "wrapped",
        "sidecars",
        "all data",
        "one class",
        "train and test",
        "unlabelled test",
        "a class called train",
        "numbered parts",
        "numbered classes",
    ],
)
def test_a_folder_opens_as_it_comes(tmp_path, classes, others, notices):
    assert read_texts(tmp_path, *classes, *others) == (classes, notices)


def test_a_new_text_in_a_wrapped_folder_is_noticed(tmp_path):
    read_texts(tmp_path, "set/train/a/1.txt", "set/test/b/1.txt")
    before = stamp_of(tmp_path)
    os.utime(tmp_path / "set/test/b", ns=(0, before[1] + 10**9))
    assert stamp_of(tmp_path) != before


def test_every_mail_whose_body_could_not_be_read_is_named(tmp_path):
    head = b"From: a@example.invalid\nSubject: hello\n"
    mails = {
        "false.eml": head
        + b"Content-Transfer-Encoding: base64\nContent-Type: text/plain; charset=gbk\n\n"
        + BODY.encode("gbk"),
        "picture.eml": head + b"Content-Type: image/png\n\nxyz",
        "garbled1.eml": head + b"Content-Type: text/plain; charset=utf-8\n\n\xff\xfe\xfd",
        "garbled2.eml": head + b"Content-Type: text/plain; charset=utf-8\n\n\xff\xfe\xfd",
        "sound.eml": head + b"\nwords",
    }
    for name, data in mails.items():
        (tmp_path / name).write_bytes(data)
    imported = read_file(tmp_path)
    assert {each.args["file"] for each in imported.notices} == set(mails) - {"sound.eml"}
    assert imported.table["text"].text(0) == f"hello\n{BODY}"
