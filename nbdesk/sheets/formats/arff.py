"""Weka's ARFF files, dense or sparse.

SciPy's reader has no strings or sparse rows, and liac-arff has no dates and refuses `integer [1,10]`.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from nbdesk.notices import Progress, Refusal
from nbdesk.notices.files import no_data
from nbdesk.notices.layout import bad_arff_attribute, bad_arff_line
from nbdesk.sheets.layout.grid import Grid, letters
from nbdesk.sheets.layout.imported import Declared
from nbdesk.table import limits
from nbdesk.table.builder import ColumnBuilder
from nbdesk.table.table import unused_name

_BLOCK_CELLS = 400_000
_SHOWN = 60
_START = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_VALUE = re.compile(rf"(?:^|,)\s*+({_QUOTED}|[^,]*)")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_WEIGHT = re.compile(r"[,\s]\s*\{\s*([0-9.eE+-]+)\s*\}$")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TYPES = {
    **dict.fromkeys(("numeric", "real", "integer"), Declared.NUMBER),
    "string": None,
    "date": Declared.IGNORED,
}


@dataclass(frozen=True)
class _Attribute:
    name: str
    declared: Declared | None
    values: tuple[str, ...] = ()

    @cached_property
    def zero(self) -> str:
        """What a sparse row means by leaving it out: 0, or the first nominal value."""
        return "0" if self.declared is Declared.NUMBER else next(iter(self.values), "")


@dataclass(frozen=True, eq=False)
class Arff:
    grid: Grid
    """The names, and then the rows of data."""
    declared: list[Declared | None]
    class_position: int | None
    values: frozenset[str]
    """Of all the nominal attributes."""


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str, progress: Progress) -> Arff:
    data = text.encode()
    lines = _without_comments(data)
    attributes = _attributes(lines)
    names = [each.name for each in attributes]
    declared = [each.declared for each in attributes]
    rows = _count_rows(data)
    limits.check_size(rows, len(names))

    builders = [ColumnBuilder() for _ in range(len(names) + 1)]
    block = [[*names, unused_name("weight", names)]]
    done = 0
    while block:
        for builder, cells in zip(builders, zip(*block, strict=True), strict=True):
            builder.add(cells)
        done += len(block)
        progress(done / (rows + 1))
        block = [_row(*numbered, attributes) for numbered in islice(lines, _BLOCK_CELLS // len(names) + 1)]
    *columns, weights = (builder.column(letters(position)) for position, builder in enumerate(builders))

    if set(weights.cells()[1:]) - {"1"}:
        columns.append(weights)
        declared.append(Declared.WEIGHTS)
    values = frozenset(value.strip() for each in attributes for value in each.values) - {"?"}
    return Arff(Grid(columns), declared, _class_position(attributes), values)


def _count_rows(data: bytes) -> int:
    """Far quicker than reading them, so that too many are refused at once."""
    lines = _without_comments(data)
    _attributes(lines)
    return sum(1 for _line in lines)


def _class_position(attributes: list[_Attribute]) -> int | None:
    """The format does not say. Weka takes the last attribute, and people call theirs "class"."""
    nominal = [position for position, each in enumerate(attributes) if each.declared is Declared.CATEGORY]
    named = [position for position in nominal if attributes[position].name.casefold() == "class"]
    last = [position for position in nominal if position == len(attributes) - 1]
    return next(iter(named + last), None)


def _without_comments(data: bytes) -> Iterator[tuple[int, str]]:
    """The lines that say something, each with its number."""
    # A `StringIO` would hold four bytes for each character.
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8"), 1):
        match = _BEFORE_COMMENT.match(line) if "%" in line else None
        if said := (match[0] if match else line).strip():
            yield number, said


def _attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Reads up to @data. A list of values may run over several lines."""
    declarations: list[tuple[int, list[str]]] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@attribute"):
            declarations.append((number, [line]))
        elif declarations:
            declarations[-1][1].append(line)
    if not declarations:
        raise Refusal(no_data())
    return [_attribute(number, " ".join(parts)) for number, parts in declarations]


def _attribute(number: int, line: str) -> _Attribute:
    if match := _ATTRIBUTE.fullmatch(line):
        name, sort = _unquoted(match[1]), match[2]
        if sort.startswith("{"):
            return _Attribute(name, Declared.CATEGORY, tuple(_values(sort[1:].rpartition("}")[0].strip())))
        if (keyword := re.split(r"\W", sort.lower())[0]) in _TYPES:
            return _Attribute(name, _TYPES[keyword])
    raise Refusal(bad_arff_attribute(line=number, value=line[:_SHOWN]))


def _row(number: int, line: str, attributes: list[_Attribute]) -> list[str]:
    """A cell for each attribute, and the row's weight."""
    weighed = _WEIGHT.search(line[-_SHOWN:]) if line.endswith("}") else None
    values = line.removesuffix(weighed[0]).rstrip(", ") if weighed else line
    if values.startswith("{") and values.endswith("}"):
        cells = _sparse_cells(values[1:-1], attributes)
    else:
        cells = _values(values.removesuffix(","))
        if len(cells) != len(attributes):
            # Weka also takes spaces and tabs for separators.
            cells = list(map(_unquoted, _WORD.findall(values)))
    if len(cells) != len(attributes):
        raise Refusal(bad_arff_line(line=number, value=line[:_SHOWN]))
    return [*cells, weighed[1] if weighed else "1"]


def _sparse_cells(text: str, attributes: list[_Attribute]) -> list[str]:
    """From "1 red, 4 2.5"; none at all if that is not what it is."""
    cells = [each.zero for each in attributes]
    words = _WORD.findall(text)
    if len(words) % 2:
        return []
    for position, value in zip(words[::2], words[1::2], strict=True):
        if not (re.fullmatch("[0-9]{1,9}", position) and int(position) < len(cells)):
            return []
        cells[int(position)] = _unquoted(value)
    return cells


def _values(text: str) -> list[str]:
    if "'" not in text and '"' not in text:
        return text.split(",")
    return list(map(_unquoted, _VALUE.findall(text)))


def _unquoted(word: str) -> str:
    if len(word) < 2 or word[0] not in "'\"" or word[-1] != word[0]:
        return word.strip()
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), word[1:-1])
