"""A user's own files in the store. Their rows are kept as written, and each load rebuilds the data set.

So the order of loading does not matter, and a corrected file takes the place of the one before it.
"""

import logging
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from kgfood.database import Connection, fetch, insert
from kgfood.datasets.model import SPLITS, Dataset
from kgfood.datasets.own import NOTHING, assemble, next_recipe_id
from kgfood.datasets.own_tally import Tally
from kgfood.files.text import file_error, shown
from kgfood.steps.dataset import read_dataset, write_dataset
from kgfood.steps.provenance import Record, records
from kgfood.store import Store

log = logging.getLogger(__name__)

KINDS = ("ingredients", "recipes", "examples")


@dataclass(frozen=True)
class Load:
    """One file that the user loaded, with the split that they gave the whole of it."""

    kind: str
    path: str
    digest: str
    split: str | None = None
    load_id: int = 0

    def replaces(self, earlier: "Load") -> bool:
        """The same content is the same file. So is the same path, unless it is reused for another split."""
        reused = None not in (self.split, earlier.split) and self.split != earlier.split
        same_path = self.path == earlier.path != "-" and not reused
        return self.kind == earlier.kind and (self.digest == earlier.digest or same_path)

    @property
    def name(self) -> str:
        """The file's name, without its folder."""
        return shown(Path(self.path).name)


def known_as(path: Path, store: Store) -> str:
    """A file's path from the store's folder, which stays the same when the two are moved or shared."""
    path, folder = path.resolve(), store.path.resolve().parent
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def loads_of(record: Record | None) -> list[Load]:
    """The user's files in a data set, given its record."""
    return [Load(**fields) for fields in _own(record).get("loads", [])]


def add_load(db: Connection, load: Load, rows: pl.DataFrame, seed: int | None) -> None:
    """Rebuild the store's data set with one more file. With no `seed`, the one last chosen holds."""
    record = records(db).get("dataset")
    load, loads = _keep_rows(db, load, loads_of(record), rows)
    _report(load, len(rows), _rebuild(db, record, loads, seed))


def remove_loads(db: Connection, going: list[Load]) -> None:
    """Rebuild the store's data set without some files. If nothing else is left, it has no data set."""
    record = records(db)["dataset"]
    db.execute("delete from own_rows where list_contains(?, load_id)", [[load.load_id for load in going]])
    if loads := [load for load in loads_of(record) if load not in going]:
        _rebuild(db, record, loads, None)
    elif (base := _base(db, record)).name:
        write_dataset(db, base, _base_inputs(record))
    else:
        db.execute("delete from provenance where step = 'dataset'")


def _own(record: Record | None) -> dict[str, Any]:
    return dict(record.settings.get("own", {})) if record else {}


def _base_inputs(record: Record) -> dict[str, str]:
    return {key: value for key, value in record.inputs.items() if not key.startswith("own ")}


def _rebuild(db: Connection, record: Record | None, loads: list[Load], seed: int | None) -> Tally:
    base, tally = _base(db, record), Tally()
    seed = _own(record).get("seed", 0) if seed is None else seed
    dataset = assemble(_name(base, loads), base, _stored_rows(db, loads), seed, tally)
    inputs = _base_inputs(record) if record and base.name else {}
    inputs |= {f"own {each.kind} {each.load_id}: {each.name}": each.digest for each in loads}
    own = {"loads": list(map(asdict, loads)), "seed": seed, "base": _extent(base, dataset)}
    write_dataset(db, dataset, inputs, own=own)
    return tally


def _extent(base: Dataset, dataset: Dataset) -> dict[str, Any]:
    """Where the base ends in the tables, so that the next load can tell it from the user's rows."""
    ingredients = base.spellings["ingredient_id"].n_unique()
    added = dataset.spellings.slice(len(base.spellings)).filter(pl.col("ingredient_id") < ingredients)
    return {
        "name": base.name,
        "ingredients": ingredients,
        "recipes": next_recipe_id(base.recipes),
        "examples": len(base.examples),
        "added spellings": added["name"].to_list(),
    }


def _base(db: Connection, record: Record | None) -> Dataset:
    """The data set that the user chose, without their own rows. A starter loaded by default is none."""
    if record is None or record.settings.get("default"):
        return NOTHING
    dataset = read_dataset(db)
    if "own" not in record.settings:
        return dataset
    extent = record.settings["own"]["base"]
    examples = dataset.examples.head(extent["examples"])
    labelled = pl.col("recipe_id").is_in(examples["recipe_id"].implode())
    return Dataset(
        extent["name"],
        dataset.spellings.filter(
            pl.col("ingredient_id") < extent["ingredients"], ~pl.col("name").is_in(extent["added spellings"])
        ),
        dataset.recipes.filter(pl.col("recipe_id") < extent["recipes"]).with_columns(
            pl.when(labelled).then("split")
        ),
        examples,
    )


def _keep_rows(
    db: Connection, load: Load, earlier: list[Load], rows: pl.DataFrame
) -> tuple[Load, list[Load]]:
    """Store the rows in place of any that they replace. Return the numbered load, and all loads in order."""
    replaced = [each for each in earlier if load.replaces(each)]
    kept = [each for each in earlier if each not in replaced]
    for each in replaced:
        count = db.execute("select count(*) from own_rows where load_id = ?", [each.load_id]).fetchall()[0][0]
        log.info("This replaces the %s rows loaded earlier from %s.", f"{count:,}", each.name)
    for each in kept:
        if (each.kind, each.name, each.split) == (load.kind, load.name, load.split):
            log.warning("The rows of %s stay as well. To remove them: kgfood unload %s", each.path, each.path)
    free = max((each.load_id for each in earlier), default=0) + 1
    load = replace(load, load_id=replaced[0].load_id if replaced else free)
    db.execute("delete from own_rows where not list_contains(?, load_id)", [[each.load_id for each in kept]])
    insert(db, "own_rows", rows.with_columns(load_id=load.load_id))
    order = (*SPLITS, None)
    return load, sorted([*kept, load], key=lambda e: (KINDS.index(e.kind), order.index(e.split), e.load_id))


def _stored_rows(db: Connection, loads: list[Load]) -> pl.DataFrame:
    query = "from own_rows where load_id = ? order by file_row"
    return pl.concat(fetch(db, query, [load.load_id]).with_columns(kind=pl.lit(load.kind)) for load in loads)


def _name(base: Dataset, loads: list[Load]) -> str:
    """What results call the data set."""
    files = list(dict.fromkeys(load.name for load in loads))
    shown_files = files if len(files) <= 3 else [files[-1], f"{len(files) - 1} more files"]
    return " + ".join(filter(None, [base.name, *shown_files]))


def _report(load: Load, rows: int, tally: Tally) -> None:
    """Show the first row of this file that each rule touched, and refuse a file of which nothing is left."""
    touched = tally.by_load.get(load.load_id, {})
    lost = {
        rule: touch
        for rule, touch in touched.items()
        if rule.startswith(f"{load.kind} dropped") and not rule.endswith("repeated")
    }
    if sum(touch.count for touch in lost.values()) == rows:
        rule, touch = max(lost.items(), key=lambda item: item[1].count)
        remedy = (
            "Load the recipes first, or list their ingredients" if "no list" in rule else "Correct the file"
        )
        problem = (
            f"none of its {load.kind} can be used: {rule.partition(': ')[2]} ({touch.text[:80]!r}). {remedy}."
        )
        raise file_error(load.path, problem, touch.row)
    for rule, touch in touched.items():
        note = log.warning if "dropped" in rule or "left out" in rule else log.info
        first = f"row {touch.row}" + (f": {touch.text[:80]!r}" if touch.text else ".")
        note("%s: %s %s. The first is in %s", load.name, f"{touch.count:,}", rule, first)
