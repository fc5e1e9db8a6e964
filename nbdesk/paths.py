"""Paths as text. A name on the disk need not be Unicode: an old zip file unpacks to GBK bytes."""

import re
from collections.abc import Collection
from pathlib import Path

_UNWRITABLE = re.compile("[\ud800-\udfff\n]")
"""Python holds a byte that is not Unicode as half a character. A line break would split a list of paths."""
_ESCAPE = re.compile("\0([0-9a-f]{4})")


def printable(name: str) -> str:
    return name.encode("utf-8", "replace").decode()


def escaped(path: str | Path) -> str:
    """Text that any file can hold, and that `unescaped` turns back. It relies on no path having a NUL."""
    return _UNWRITABLE.sub(lambda found: f"\0{ord(found[0]):04x}", str(path))


def unescaped(text: str) -> Path:
    return Path(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def unused_path(path: Path) -> Path:
    return path.with_stem(unused_stem(path.parent, path.stem, [path.suffix]))


def unused_stem(folder: Path, stem: str, suffixes: Collection[str]) -> str:
    """The stem itself or, if a file of any of those sorts has it, the first free one of "stem 2"…"""
    number = 1
    free = stem
    while any((folder / (free + suffix)).exists() for suffix in suffixes):
        number += 1
        free = f"{stem} {number}"
    return free
