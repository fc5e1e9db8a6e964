"""The words of a mail: its subject and body, without the headers that would give its class away."""

import email
import email.errors
import email.header
import re
from collections.abc import Callable, Iterator
from email.message import Message
from encodings import search_function
from typing import NamedTuple

from nbdesk.notices import Notice, Refusal
from nbdesk.notices.files import damaged, not_mail, outlook_message
from nbdesk.notices.reading import false_base64, no_body
from nbdesk.sheets.formats.decoding import decode, detect
from nbdesk.sheets.formats.workbook import OLE

_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
    "ascii": None,
}
"""Mail programs name the old, small character set and then write in its successor."""
_MBOX_SEPARATOR = re.compile(rb"^From (?:\S*.{0,60}\d:\d\d.{0,30}|\S* *)\r?\n(?=[!-9;-~]+:)", re.MULTILINE)
_HEADER = re.compile(rb"[!-9;-~]+:")
_ENVELOPE = re.compile(
    r"(?:(?:From|Sent|Date|To|Cc|Subject|Attachments"
    r"|发件人|发送时间|时间|日期|收件人|抄送|主题|附件) ?[:：].*\n){2,}"
)
_SUBJECT_LINE = re.compile(r"^(?:Subject|主题) ?[:：]\s*(.+)", re.MULTILINE)
_MAIL_HEADER = re.compile(
    rb"^(?:from|to|subject|date|received|message-id|mime-version|content-type):", re.I | re.M
)
_BOUNDARY = re.compile(rb"^--(\S+)\r?\nContent-", re.I | re.M)
_LOOKS_LIKE_HTML = re.compile(r"\s*<(?:!doctype|html|body|head|div|table|p)\b", re.IGNORECASE)
_BLOCKS = "p,div,br,tr,td,th,li,h1,h2,h3,h4,h5,h6,hr,blockquote,pre,table"


class Mail(NamedTuple):
    text: str
    fault: Callable[..., Notice] | None = None
    """Makes the notice of what was wrong with the body, given the `file`."""


class _Body(NamedTuple):
    data: bytes
    codec: str | None
    is_html: bool
    is_falsely_base64: bool


def mails_in(data: bytes, suffix: str = "") -> list[Mail]:
    if suffix == ".msg" and data.startswith(OLE):
        raise Refusal(outlook_message())
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    try:
        if _MBOX_SEPARATOR.match(start):
            return [_mail(_parsed(part)) for part in _MBOX_SEPARATOR.split(start)[1:]]
        head = re.split(rb"\n\r?\n", start[:100_000], maxsplit=1)[0]
        # A note may well start with "To: everyone", so a text file needs more to be taken for mail.
        least_headers = 2 if suffix == ".txt" else 1
        if _HEADER.match(start) and len(_MAIL_HEADER.findall(head)) >= least_headers:
            return [_mail(_parsed(start))]
        if data.startswith((b"%PDF", b"{\\rtf")):
            raise Refusal(not_mail())
        return [Mail(_without_envelope(_visible(decode(data)).strip()))]
    except Refusal:
        raise Refusal(not_mail()) from None
    except RecursionError:
        raise Refusal(damaged(detail="MIME")) from None


def _parsed(data: bytes) -> Message:
    """The message, without any broken line among its headers, at which the parser would end them."""
    end = re.search(rb"\n\r?\n", data)
    lines = data[: end.start() if end else 0].split(b"\n")
    last = max((position for position, line in enumerate(lines) if _MAIL_HEADER.match(line)), default=0)
    kept = [
        line
        for position, line in enumerate(lines)
        if position > last or _HEADER.match(line) or line[:1] in b" \t"
    ]
    return email.message_from_bytes(b"\n".join(kept) + data[end.start() if end else 0 :])


def _without_envelope(text: str) -> str:
    """A mail saved as text by Outlook or a Chinese mail program, less all its headers but the subject."""
    envelope = _ENVELOPE.match(text)
    return (
        "\n".join([*_SUBJECT_LINE.findall(envelope[0]), text[envelope.end() :].strip()]) if envelope else text
    )


def _mail(mail: Message) -> Mail:
    bodies = list(_bodies(mail))
    pieces = _subject(mail)
    declared = next((body.codec for body in bodies if body.codec), None)
    undeclared = [data for data, charset in pieces if not charset]
    undeclared += [body.data for body in bodies if not body.codec]
    # A subject is too short to tell its encoding by, so it shares the body's.
    usual = declared or detect(b"\n".join(undeclared).replace(b"\0", b""))
    subject = "".join(decode(data, charset or usual) for data, charset in pieces)
    texts = [_visible(decode(body.data, body.codec or usual), body.is_html).strip() for body in bodies]
    text = "\n".join(filter(None, [" ".join(subject.split()), *texts]))
    if any(body.is_falsely_base64 for body in bodies):
        return Mail(text, false_base64)
    return Mail(text, None if any(texts) else no_body)


def _subject(mail: Message) -> list[tuple[bytes, str | None]]:
    raw = next((str(value) for name, value in mail.raw_items() if name.lower() == "subject"), "")
    # As Latin-1, bytes outside the encoded words pass through the header decoder unchanged.
    raw = " ".join(re.split(r"\r?\n[ \t]*", raw.encode("ascii", "surrogateescape").decode("latin-1")))
    try:
        runs = re.split(r"([\x80-\xff][^=]*)", raw)
        pieces = [
            piece
            for run in runs
            for piece in (email.header.decode_header(run) if run.isascii() else [(f" {run}", None)])
        ]
    except email.errors.HeaderParseError:
        pieces = [(raw, None)]
    return [
        (piece.encode("latin-1") if isinstance(piece, str) else piece, _codec(name)) for piece, name in pieces
    ]


def _codec(label: str | None) -> str | None:
    """The codec for a declared charset; None where the label says nothing usable."""
    found = search_function(re.sub(r"[^\w-]", "", (label or "").lower().partition("*")[0], flags=re.ASCII))
    is_charset = found and found._is_text_encoding and found.name not in ("idna", "punycode", "undefined")
    return _SUPERSETS.get(found.name, found.name) if found and is_charset else None


def _bodies(part: Message) -> Iterator[_Body]:
    """What a reader of the mail would see."""
    if part.get_content_disposition() == "attachment":
        return
    if part.is_multipart():
        children = [list(_bodies(child)) for child in part.get_payload() if isinstance(child, Message)]
        if part.get_content_subtype() == "alternative":
            children = [bodies for bodies in children if any(body.data.strip() for body in bodies)][:1]
        yield from (body for bodies in children for body in bodies)
    elif part.get_content_maintype() in ("text", "multipart"):
        is_falsely_base64 = _is_falsely_base64(part)
        if is_falsely_base64:
            del part["Content-Transfer-Encoding"]
        data = part.get_payload(decode=True)
        assert isinstance(data, bytes)
        # A multipart without parts has either another boundary than it says, or simply a body.
        boundary = part.get_content_maintype() == "multipart" and _BOUNDARY.search(data)
        if boundary and b'"' not in boundary[1]:
            header = b'Content-Type: multipart/%b; boundary="%b"\n\n' % (
                part.get_content_subtype().encode("ascii", "ignore"),
                boundary[1],
            )
            if (repaired := email.message_from_bytes(header + data)).is_multipart():
                yield from _bodies(repaired)
                return
        is_html = part.get_content_subtype() == "html"
        yield _Body(data, _codec(part.get_content_charset()), is_html, is_falsely_base64)


def _is_falsely_base64(part: Message) -> bool:
    """Decoding skips what is not of its alphabet, and would make noise, or nothing, of plain text."""
    if str(part.get("Content-Transfer-Encoding", "")).strip().lower() != "base64":
        return False
    first_line = str(part.get_payload()).lstrip().partition("\n")[0].strip()
    return not re.fullmatch(r"[A-Za-z0-9+/=]*", first_line)


def _visible(text: str, is_html: bool = False) -> str:
    """The text of HTML, which is only parsed: nothing in it is run, shown or fetched."""
    text = text.replace("\r\n", "\n").replace("\0", "")
    if not is_html and not _LOOKS_LIKE_HTML.match(text):
        return text
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(text)
    page.strip_tags(["script", "style", "head"])
    for block in page.css(_BLOCKS):
        block.insert_before("\n")
        block.insert_after("\n")
    lines = (page.body.text() if page.body else "").splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
