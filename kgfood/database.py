"""Moving polars frames into and out of a DuckDB connection."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

import duckdb

if TYPE_CHECKING:
    import polars as pl

Connection: TypeAlias = duckdb.DuckDBPyConnection
Parameters: TypeAlias = Sequence[object] | Mapping[str, object] | None


class _ArrowStream:
    """Shows DuckDB only a frame's Arrow stream. Given the frame itself, it would need pyarrow."""

    def __init__(self, frame: "pl.DataFrame") -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


def quoted(identifier: str) -> str:
    """`identifier` as SQL that names it, whatever it holds."""
    return '"' + identifier.replace('"', '""') + '"'


def fetch(db: Connection, query: str, parameters: Parameters = None) -> "pl.DataFrame":
    """The result of a query, as a frame."""
    import polars as pl

    return pl.DataFrame(db.sql(query, params=parameters))


@contextmanager
def registered(db: Connection, name: str, frame: "pl.DataFrame") -> Iterator[None]:
    """Lets queries read `frame` as `name` inside the context."""
    db.register(name, _ArrowStream(frame))
    yield
    db.unregister(name)


def insert(db: Connection, table: str, frame: "pl.DataFrame") -> None:
    """Append the frame's rows to a table, matching columns by name."""
    with registered(db, "_incoming", frame):
        db.execute(f"insert into {quoted(table)} by name from _incoming")


def replace(db: Connection, table: str, frame: "pl.DataFrame") -> None:
    """Make the frame's rows the only ones in a table."""
    db.execute(f"delete from {quoted(table)}")
    insert(db, table, frame)
