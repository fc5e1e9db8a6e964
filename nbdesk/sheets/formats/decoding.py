"""Bytes to text."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager

from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import not_a_table, unknown_encoding, wrong_encoding

_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
_STEP = 1 << 10
_PIECE = 1 << 20


def _euro_of_gbk(error: UnicodeError) -> tuple[str, int]:
    """Windows writes € in GBK as the byte 0x80, which Python's codecs lack."""
    if isinstance(error, UnicodeDecodeError) and "gb" in error.encoding and error.object[error.start] == 0x80:
        return "€", error.start + 1
    raise error


_EURO = "nbdesk-euro"
codecs.register_error(_EURO, _euro_of_gbk)


def detect(data: bytes) -> str:
    """The detector gets a stretch that begins where there is more than ASCII to go by."""
    import chardet

    start = next((at for at in range(0, len(data), _STEP) if not data[at : at + _STEP].isascii()), 0)
    stretch = data[start : start + 2 * _PIECE]
    if stretch[:2].isalnum():
        # At the very start, the detector takes BM, MZ, ID3 and the like for the mark of a binary format.
        stretch = b"\n\n" + stretch
    found = chardet.detect(stretch, max_bytes=2 * _PIECE, prefer_superset=True, include_encodings=_CANDIDATES)
    if found["encoding"] is None:
        raise Refusal(not_a_table())
    return found["encoding"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """For mail, where a byte that the encoding cannot explain is replaced, and reported later."""
    return data.decode(encoding or detect(data), "replace").removeprefix("\ufeff")


def as_utf8(data: bytes, encoding: str, progress: Progress) -> bytes:
    """Piece by piece, so that a large file is never a Python string, and never holds up the window."""
    pieces: list[bytes] = []
    with _refusing(encoding, pieces):
        b"\n\n\n\n".decode(encoding, "replace")  # Raises for a codec that is not for text, such as hex.
        # Whoever says Big5 means it as Windows writes it, with 裏 and €.
        name = codecs.lookup(encoding).name
        decoder = codecs.getincrementaldecoder("cp950" if name == "big5" else name)(_EURO)
        for start in range(0, len(data) + 1, _PIECE):
            progress(0)
            pieces.append(decoder.decode(data[start : start + _PIECE], start + _PIECE > len(data)).encode())
    return b"".join(pieces).removeprefix(codecs.BOM_UTF8)


@contextmanager
def _refusing(encoding: str, done: list[bytes]) -> Iterator[None]:
    try:
        yield
    except LookupError:
        raise Refusal(unknown_encoding(encoding=encoding)) from None
    except UnicodeError as error:
        here = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise Refusal(
            wrong_encoding(encoding=encoding, line=sum(piece.count(b"\n") for piece in done) + here + 1)
        ) from None
