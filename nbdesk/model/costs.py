"""What each decision costs under each true class, as a setting that outlives renames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from nbdesk.model.classes import ClassId
from nbdesk.model.decision import CostRule

FindClass = Callable[[ClassId, Sequence[str]], int | None]


@dataclass(frozen=True)
class Costs:
    classes: tuple[ClassId, ...]
    decisions: tuple[ClassId | str, ...]
    """Each is a class to choose, or the name of a decision that is no class."""
    amounts: tuple[tuple[Fraction, ...], ...]
    """Decisions × true classes."""

    def as_far_as_known(self, classes: Sequence[str], find: FindClass) -> dict[str, dict[str, Fraction]]:
        """The costs by decision and true class, under their present names.

        A class that has gone is left out.
        """
        columns = _present(self.classes, classes, find)
        return {
            decision: {name: self.amounts[row][column] for name, column in columns.items()}
            for decision, row in _present(self.decisions, classes, find).items()
        }

    def rule(self, classes: tuple[str, ...], find: FindClass) -> CostRule | None:
        """None if a class has no costs, or there is nothing left to choose between."""
        table = self.as_far_as_known(classes, find)
        if len(table) < 2 or any(len(row) < len(classes) for row in table.values()):
            return None
        amounts = tuple(tuple(row[name] for name in classes) for row in table.values())
        return CostRule(classes, tuple(table), amounts)


def _present(listed: Sequence[ClassId | str], classes: Sequence[str], find: FindClass) -> dict[str, int]:
    """Where each name stands in the list. Of classes that have merged, the one that kept its name counts."""
    positions: dict[str, int] = {}
    for position, each in enumerate(listed):
        if isinstance(each, str):
            positions.setdefault(each, position)
        elif (class_index := find(each, classes)) is not None:
            name = classes[class_index]
            if name not in positions or each.name == name:
                positions[name] = position
    return positions
