"""The header that Orange writes: a row of names, one of types and one of roles, or names such as cD#grade."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from nbdesk.sheets.layout.grid import Grid
from nbdesk.sheets.layout.header import Header
from nbdesk.sheets.layout.imported import Declarations, Declared

_TYPES = {
    **dict.fromkeys(("d", "discrete", "categorical"), Declared.CATEGORY),
    **dict.fromkeys(("c", "continuous", "n", "numeric"), Declared.NUMBER),
    **dict.fromkeys(("s", "string", "text"), Declared.TEXT_OR_IGNORED),
    **dict.fromkeys(("t", "time", "basket"), Declared.IGNORED),
}
_HEADER_ROWS = 3
_CLASS_ROLES = {"c", "class"}
_WEIGHT_ROLES = {"w", "weight"}
_UNUSED_ROLES = {"i", "ignore", "m", "meta"}
_PREFIXED = re.compile(r"(?=[^#])([cmi]?)([CDST]?)([cmi]?)#(.+)")


@dataclass(frozen=True)
class OrangeHeader:
    header: Header
    names: list[str]
    types: list[str]
    roles: list[set[str]]

    def declarations(self, name_at: Mapping[int, str]) -> Declarations:
        columns = {name: declared for at, name in name_at.items() if (declared := self._declared(at))}
        classes = (name for at, name in name_at.items() if self.roles[at] & _CLASS_ROLES)
        return Declarations(columns, next(classes, None))

    def _declared(self, position: int) -> Declared | None:
        if self.roles[position] & _WEIGHT_ROLES:
            return Declared.WEIGHTS
        written = self.types[position]
        # In place of a type, a discrete column may list its values.
        declared = _TYPES.get(written, Declared.CATEGORY) if written else None
        if declared is not Declared.TEXT_OR_IGNORED and self.roles[position] & _UNUSED_ROLES:
            return Declared.IGNORED
        return Declared.IGNORED if self.roles[position] & {"i", "ignore"} else declared


def orange_header(grid: Grid) -> OrangeHeader | None:
    if len(grid) <= _HEADER_ROWS or len(grid.columns) < 2:
        return None
    return _three_rows(grid) or _prefixes(grid)


def _three_rows(grid: Grid) -> OrangeHeader | None:
    names, types, flags = (grid.row(row) for row in range(_HEADER_ROWS))
    if not all(not written or written in _TYPES or " " in written for written in types):
        return None
    # A flag may also be an attribute of the column, such as include=True. Spaces in it are escaped.
    roles = [{word for word in re.split(r"(?<!\\) +", text) if word and "=" not in word} for text in flags]
    if not all(own <= _CLASS_ROLES | _WEIGHT_ROLES | _UNUSED_ROLES for own in roles):
        return None
    # Data may be single letters too, but then no row is mostly blank.
    is_spelled_out = any(own & {"class", "meta", "ignore"} for own in roles)
    is_typed = 2 * sum(written in _TYPES for written in types) > len(types)
    if (is_spelled_out and any(types)) or (is_typed and 2 * flags.count("") >= len(flags)):
        return OrangeHeader(Header((0,), _HEADER_ROWS), names, types, roles)
    return None


def _prefixes(grid: Grid) -> OrangeHeader | None:
    names = grid.row(0)
    found = [_PREFIXED.fullmatch(name) for name in names]
    # "C#" alone may start an ordinary name.
    if not any(match and (match[1] or match[3]) for match in found) and not all(found):
        return None
    return OrangeHeader(
        Header((0,), 1),
        [match[4] if match else name for match, name in zip(found, names, strict=True)],
        [match[2].lower() if match else "" for match in found],
        [set(match[1] + match[3]) if match else set() for match in found],
    )
