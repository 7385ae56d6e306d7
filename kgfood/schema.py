"""The store's schema, as the files of `kgfood.sql` define it."""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

from kgfood.database import Connection

VERSION = 1
"""Raise it, with a migration, for any change that an existing store would not survive."""


def definitions(*folders: str) -> dict[str, str]:
    """The SQL files of some folders, by the name of the relation that each defines."""
    return {
        file.name.removesuffix(".sql"): file.read_text("utf-8")
        for folder in folders
        for file in sorted((files("kgfood.sql") / folder).iterdir(), key=lambda file: file.name)
        if file.name.endswith(".sql")
    }


def create(db: Connection) -> None:
    """Add the empty tables, the views and the macros to a database."""
    tables, derived = definitions("tables"), definitions("views", "macros")
    uses = {name: sorted(_words(text) & derived.keys() - {name}) for name, text in derived.items()}
    db.execute(
        "\n".join([*tables.values(), *(derived[name] for name in TopologicalSorter(uses).static_order())])
    )
    db.execute(f"insert into schema_version values ({VERSION})")


def version(db: Connection) -> int | None:
    """The schema version of a database, or None if it is not yet a store."""
    if not db.execute("select 1 from duckdb_tables() where table_name = 'schema_version'").fetchall():
        return None
    found: int | None = db.execute("select max(version) from schema_version").fetchall()[0][0]
    return found


def names_behind(query: str) -> set[str]:
    """Every word of a query, and of the views and macros that it names: all the tables that it may read."""
    unexpanded = definitions("views", "macros")
    names: set[str] = set()
    texts = [query]
    while texts:
        words = _words(texts.pop())
        names |= words
        texts += [unexpanded.pop(word) for word in words & unexpanded.keys()]
    return names


def _words(sql: str) -> set[str]:
    """The words of some SQL, without its comments."""
    return set(re.findall(r"\w+", re.sub(r"(?m)^\s*(--|comment on ).*", "", sql).lower()))
