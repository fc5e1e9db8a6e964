"""How a folder of texts is arranged: which of its folders are classes, and which files are no texts."""

import os
import re
import string
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_HOUSEKEEPING = ("thumbs.db", "desktop.ini", "__macosx")
_MOST_WRAPPERS = 4
_SPLIT = re.compile(
    r"(.*[-_ .])?(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval)([-_ ]?(set|data))?"
    r"|(训练|测试|验证)(集|数据|样本)?"
)
_NO_CLASS = re.compile(r"cur|new|tmp|.*[0-9].*")
"""The folders of a Maildir, years and the like."""
_ABOUT_THE_SET = re.compile(
    r"(readme|licen[cs]e|copying|citation|changelog|manifest|summary|md5sums?|cmds|说明)(\.\w+)?"
)
_DATA_SUFFIXES = {
    ".json",
    ".jsonl",
    ".xml",
    ".yaml",
    ".yml",
    ".csv",
    ".tsv",
    ".ann",
    ".meta",
    ".ini",
    ".md5",
    ".py",
}


@dataclass(frozen=True)
class Shelving:
    top: Path
    """The folder itself, or the one that it merely wraps."""
    splits: tuple[Path, ...]
    """Its folders such as train and test, where those hold the folders of the classes."""

    def class_of(self, file: Path) -> str | None:
        """Blank for a file that has no class yet, and None for one that is not part of the set."""
        if not file.is_relative_to(self.top):
            return None
        *folders, _name = file.relative_to(self.top).parts
        if not self.splits:
            return folders[0] if folders else ""
        if len(folders) > 1:
            return folders[1]
        # A test folder without classes holds texts to classify. Beside classes, a file only describes them.
        return "" if file.parent in self._splits_without_classes else None

    @cached_property
    def _splits_without_classes(self) -> set[Path]:
        return {split for split in self.splits if not subfolders(split)}

    def folders(self) -> list[Path]:
        """Those whose time changes when a text is added or removed."""
        return [
            self.top,
            *self.splits,
            *(each for shelf in self.splits or [self.top] for each in subfolders(shelf)),
        ]


def shelving_of(folder: Path) -> Shelving:
    top = folder
    for _ in range(_MOST_WRAPPERS):
        inside = subfolders(top)
        if len(inside) != 1 or not subfolders(inside[0]):
            break
        top = inside[0]
    inside = subfolders(top)
    are_named_as_splits = all(_SPLIT.fullmatch(each.name.casefold()) for each in inside)
    are_splits = (are_named_as_splits and any(map(subfolders, inside))) or _are_numbered_parts(inside)
    return Shelving(top, tuple(inside) if are_splits else ())


def _are_numbered_parts(folders: list[Path]) -> bool:
    """Such as batch1 and batch2, each with the same folders in it, which are named like classes."""
    stems = {each.name.rstrip(string.digits) for each in folders}
    if len(stems) != 1 or stems == {""}:
        return False
    first, *others = ({inner.name.casefold() for inner in subfolders(each)} for each in folders)
    are_classes = not any(_SPLIT.fullmatch(name) or _NO_CLASS.fullmatch(name) for name in first)
    return len(first) > 1 and are_classes and all(names == first for names in others)


def subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            return sorted(
                Path(each) for each in entries if each.is_dir(follow_symlinks=False) and is_own(each.name)
            )
    except OSError:
        return []


def is_own(name: str) -> bool:
    """Not something that the operating system left there."""
    return not name.startswith(".") and name.lower() not in _HOUSEKEEPING


def sidecars_among(files: list[Path]) -> set[Path]:
    """A README and the like, and files of data beside the texts, such as 1.json beside 1.txt."""
    sidecars = {file for file in files if _ABOUT_THE_SET.fullmatch(file.name.casefold())}
    data = {file for file in files if file.suffix.lower() in _DATA_SUFFIXES}
    texts = set(files) - sidecars - data
    # Where nearly all the files are XML, say, those are the texts.
    if 4 * len(texts) < len(data):
        return sidecars
    stems = {file.with_suffix("") for file in texts if file.suffix.lower() in (".txt", ".eml")}
    twins = {
        file
        for file in texts
        if file.suffix.lower() not in (".txt", ".eml", "") and file.with_suffix("") in stems
    }
    return sidecars | data | twins
