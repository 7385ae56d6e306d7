"""What each rule for own data touched."""

from dataclasses import dataclass

import polars as pl


@dataclass
class Touch:
    """How often a rule applied in one file, with the first row and its text, so that the user can look."""

    row: int
    text: str
    count: int = 0


class Tally:
    """A count for each rule, over all files and by file."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.by_load: dict[int, dict[str, Touch]] = {}

    def note(self, rule: str, rows: pl.DataFrame, text: str | pl.Expr) -> None:
        """Count some rows of own_rows under a rule."""
        texts = rows.select("load_id", "file_row", text=text)
        for load, row, first, count in texts.group_by("load_id").agg(pl.all().first(), pl.len()).rows():
            self.counts[rule] = self.counts.get(rule, 0) + count
            self.by_load.setdefault(load, {}).setdefault(rule, Touch(row, first)).count += count

    def drop(self, rule: str, rows: pl.DataFrame, where: pl.Expr, text: str | pl.Expr) -> pl.DataFrame:
        """Count the rows that meet a condition, and return the others."""
        self.note(rule, rows.filter(where), text)
        return rows.remove(where)
