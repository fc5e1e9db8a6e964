"""Bytes to text."""

import chardet

from nbdesk.table import Refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252")


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> tuple[str, str]:
    """The text and its encoding, which is detected unless it is given."""
    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=UNICODE + CODE_PAGES
        )["encoding"]
    )
    if encoding is None:
        raise Refusal("not_a_table")
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff"), encoding
    except LookupError:
        raise Refusal("unknown_encoding", encoding=encoding) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refusal("wrong_encoding", encoding=encoding, line=line) from None
