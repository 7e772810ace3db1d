"""Results, and their two printed forms."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

Cell = str | float | None
Row = dict[str, Cell]
TARGETS = "Targets"


@dataclass
class Report:
    """Tables by their titles."""

    tables: dict[str, list[Row]] = field(default_factory=dict)

    def add(self, title: str, *parts: Row) -> None:
        """Add a row to a table, from groups of its columns."""
        row = {column: cell for part in parts for column, cell in part.items()}
        self.tables.setdefault(title, []).append(row)

    def target(self, measure: str, case: str, value: float, limit: float) -> None:
        """Record a figure that must not exceed a limit."""
        met = "yes" if value <= limit else "no"
        row: Row = {"measure": measure, "case": case, "value": value, "at most": limit, "met": met}
        self.add(TARGETS, row)

    def json(self) -> str:
        """Return the tables unrounded."""
        return json.dumps(self.tables, indent=1, ensure_ascii=False)

    def markdown(self) -> str:
        """Return the tables, with the targets last."""
        titles = sorted(self.tables, key=lambda title: title == TARGETS)
        return "\n\n".join(f"## {title}\n\n{_table(self.tables[title])}" for title in titles)


def _table(rows: Sequence[Row]) -> str:
    columns = list(rows[0])
    cells = ([_cell(row[column]) for column in columns] for row in rows)
    return "\n".join(
        f"| {' | '.join(line)} |" for line in (columns, ["---"] * len(columns), *cells)
    )


def _cell(value: Cell) -> str:
    if isinstance(value, float):
        return f"{value:.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"
    return "" if value is None else str(value)
