"""How many rows a costly step may work on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RowBudget:
    """The work grows with rows × columns × classes, so a wide table gets fewer rows."""

    least_rows: int
    most_rows: int
    most_cells: int

    def rows(self, columns: int, classes: int) -> int:
        affordable = self.most_cells // (classes * max(columns, 1))
        return min(self.most_rows, max(affordable, self.least_rows))
