"""The source steps `vectors:NAME`, and the step `embeddings`, which joins their vectors to the vocabulary."""

import logging
import re
from collections.abc import Mapping

import polars as pl

from kgfood import schema
from kgfood.database import Connection, fetch, insert, registered
from kgfood.embeddings.match import match_ingredients
from kgfood.embeddings.vectors import Vectors
from kgfood.errors import KgfoodError
from kgfood.steps.dataset import read_spellings
from kgfood.steps.provenance import Record, Records, Settings, records, save

log = logging.getLogger(__name__)

# The comment also tells our tables from a user's own of the same name.
COMMENT = "One row an ingredient that has a vector in named_vectors."


def check_name(db: Connection, name: str) -> None:
    """Refuse a name that can't be part of a table's, or whose table is someone else's."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_]{0,39}", name) or name in ("foodon", "one_hot"):
        raise KgfoodError(
            f"{name!r} can't name embeddings. Use up to 40 lower-case letters, digits and underscores, "
            "as in my_vectors. The names foodon and one-hot are taken."
        )
    others = """
        select 1 from information_schema.tables
        where table_schema = 'main' and lower(table_name) = ? and table_comment is distinct from ?
    """
    if db.execute(others, [f"embeddings_{name}", COMMENT]).fetchall():
        raise KgfoodError(
            f"The store has a table or view embeddings_{name} that kgfood did not make, and won't replace. "
            "Rename it, or give the embeddings another name."
        )


def write_vectors(
    db: Connection, name: str, vectors: Vectors, inputs: Mapping[str, str], settings: Settings
) -> None:
    """Keep `vectors` under `name`. `settings` has their `origin` (published, trained or file) and `file`."""
    check_name(db, name)
    count, dimensions = vectors.matrix.shape
    record = Record(inputs, settings, {"vectors": count, "dimensions": dimensions})
    if (old := records(db).get(f"vectors:{name}")) and old.fingerprint != record.fingerprint:
        note = "Replacing the vectors %s (origin: %s, in %s). To have both, load those under another name."
        log.warning(note, name, old.settings["origin"], old.settings["file"])
    db.execute("delete from named_vectors where embeddings = ?", [name])
    insert(db, "named_vectors", vectors.frame().with_columns(embeddings=pl.lit(name)))
    save(db, f"vectors:{name}", record)


def loaded_embeddings(found: Records) -> list[str]:
    """The names of the embeddings in a store."""
    return [step.removeprefix("vectors:") for step in found if step.startswith("vectors:")]


def drop_vectors(db: Connection, name: str) -> None:
    """Remove the vectors kept under `name`, and their table."""
    check_name(db, name)
    db.execute("delete from named_vectors where embeddings = ?", [name])
    db.execute("delete from provenance where step = ?", [f"vectors:{name}"])
    db.execute(f"drop table if exists embeddings_{name}")


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Make a table `embeddings_NAME` for each name, and the view `embeddings` over them."""
    spellings = read_spellings(db)
    total = spellings["ingredient_id"].n_unique()
    counts = {}
    selects = []
    found = records(db)
    for name in loaded_embeddings(found):
        record = found[f"vectors:{name}"]
        names = fetch(db, "select name from named_vectors where embeddings = ? order by rowid", [name])[
            "name"
        ]
        matches = match_ingredients(spellings, names)
        _create_table(db, name, record.counts["dimensions"], matches)
        selects.append(f"select '{name}', ingredient_id, vector::float[] from embeddings_{name}")
        counts[f"{name}: ingredients with a vector"] = len(matches)
        counts[f"{name}: ingredients without"] = total - len(matches)
        counts[f"{name}: matched apart from case, accents and spaces"] = (~matches["exact"]).arg_true().len()
        _say_coverage(name, record, len(matches), total)
    # The view's file defines it empty. Its columns and comments stay as they are written there.
    empty, _, comments = schema.definitions("views")["embeddings"].partition(";")
    db.execute(f"drop view if exists embeddings; {' union all '.join([empty, *selects])}; {comments}")
    return counts


def _create_table(db: Connection, name: str, dimensions: int, matches: pl.DataFrame) -> None:
    check_name(db, name)
    table = f"embeddings_{name}"
    db.execute(f"""
        create or replace table {table} (
            ingredient_id integer not null,
            vector float[{dimensions:d}] not null
        );
        comment on table {table} is '{COMMENT}';
        comment on column {table}.ingredient_id is 'The ingredient, in ingredients.';
        comment on column {table}.vector is 'Its vector. For its origin, see vectors:{name} in provenance.';
    """)
    with registered(db, "_matches", matches):
        rows = (
            "select ingredient_id, vector from _matches join named_vectors using (name) where embeddings = ?"
        )
        db.execute(f"insert into {table} {rows} order by ingredient_id", [name])


def _say_coverage(name: str, record: Record, covered: int, total: int) -> None:
    message = (
        f"{name} (origin: {record.settings['origin']}, {record.counts['dimensions']:,} dimensions): "
        f"{covered:,} of {total:,} ingredients have a vector."
    )
    if 0 < covered < total:
        message += f" The other {total - covered:,} have no row, and learners give them the mean vector."
    log.log(logging.INFO if 2 * covered >= total else logging.WARNING, message)
