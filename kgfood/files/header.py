"""Find the header among the first rows of a table, and the wanted columns in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kgfood.errors import KgfoodError
from kgfood.files.text import file_error

ROW = "_row"
MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 200_000_000
HEAD_ROWS = 30

Columns = Mapping[str, Sequence[str]]


def fold(heading: str) -> str:
    """A heading without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold()) or heading.strip()


def check_shape(path: str | Path, rows: int, columns: int) -> None:
    """Refuse a table that is past the limits, before it is built."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells"
        raise file_error(path, f"its {rows:,} by {columns:,} cells pass the limit of {limits}. Split it.")


@dataclass(frozen=True)
class Wanted:
    """What a caller looks for: each column's name, with the headings that mean it, the best first."""

    required: Columns
    optional: Columns
    is_list: bool = False  # the one required column may also come alone and with no header
    numbers: bool = False

    def find(self, headings: Sequence[str]) -> dict[str, int]:
        """The position of each wanted column that these headings hold."""
        folded = [fold(heading) for heading in headings]
        found: dict[str, int] = {}
        for name, aliases in {**self.required, **self.optional}.items():
            places = (folded.index(key) for key in map(fold, aliases) if key in folded)
            place = next((place for place in places if place not in found.values()), None)
            if place is not None:
                found[name] = place
        return found

    def fits(self, headings: Sequence[str]) -> bool:
        """Whether these headings hold every required column, or else some optional one."""
        found = self.find(headings)
        return bool(found) and found.keys() >= self.required.keys()

    def missing(self, path: str | Path, headings: Sequence[str]) -> KgfoodError:
        """The error for headings that lack a required column."""
        found = self.find(headings)
        lacking = [_spell(aliases) for name, aliases in self.required.items() if name not in found]
        seen = ", ".join(repr(h.strip()[:40]) for h in headings[:12]) + (", ..." if headings[12:] else "")
        remedy = "Choose one with --column, or rename it" if self.is_list else "Name the columns"
        return file_error(
            path, f"no column {' and no column '.join(lacking)} among {seen}. {remedy} in a header row."
        )


def _spell(aliases: Sequence[str]) -> str:
    return repr(aliases[0]) + (f" (or {', '.join(aliases[1:])})" if aliases[1:] else "")


def filled(cells: Sequence[str]) -> int:
    """How many of a row's cells hold something."""
    return sum(bool(cell.strip()) for cell in cells)


def named_header(head: Sequence[Sequence[str]], wanted: Wanted) -> int | None:
    """The first of these rows that names the wanted columns."""
    for index, cells in enumerate(head):
        # Far down a plain list, "food" is an entry and not a header below a title.
        if wanted.fits(cells) and (filled(cells) > 1 or sum(filled(row) > 0 for row in head[:index]) <= 3):
            return index
    return None


def likely_header(head: Sequence[Sequence[str]], wanted: Wanted) -> int:
    """With no row that names all wanted columns: the one that names most, or the first that is no title."""
    widths = sorted(filter(None, map(filled, head)))
    usual = widths[len(widths) // 2] if widths else 0
    return max(range(len(head)), key=lambda i: (len(wanted.find(head[i])), 2 * filled(head[i]) > usual, -i))


def name_columns(path: str | Path, headings: Sequence[str], wanted: Wanted) -> list[str]:
    """A distinct name for each column: the caller's for the wanted ones, the file's for the others."""
    found = wanted.find(headings)
    if not found.keys() >= wanted.required.keys():
        raise wanted.missing(path, headings)
    folded = [fold(heading) for heading in headings]
    for place in found.values():
        if folded.count(folded[place]) > 1:
            raise file_error(
                path, f"two columns are named {headings[place].strip()!r}. Rename or remove one."
            )
    chosen = {place: name for name, place in found.items()}
    taken = {ROW, *wanted.required, *wanted.optional}
    names = []
    for place, heading in enumerate(headings):
        # Polars takes "*" and "^...$" for patterns, never for names.
        name = chosen.get(place) or heading.strip().lstrip("^*") or f"column_{place + 1}"
        while place not in chosen and name in taken:
            name = f"{name}_{place + 1}"
        taken.add(name)
        names.append(name)
    return names
