"""Asking the store questions in SQL."""

import re
from concurrent.futures import ThreadPoolExecutor, wait

import duckdb
import polars as pl

from kgfood import schema
from kgfood.database import Connection, Parameters, quoted
from kgfood.errors import KgfoodError
from kgfood.steps.graph import STEPS, ensure
from kgfood.steps.provenance import records_of
from kgfood.store import Store

_CASTS = {  # the types that frames lack, or that JSON would not show as numbers
    r"\b(INTERVAL|UUID|BIT|BLOB|UNION|ENUM|MAP|BIGNUM|TIME WITH|GEOMETRY|VARIANT)\b": "::varchar",
    r"^U?HUGEINT$": "::bigint",
    r"^DECIMAL\([\d, ]+\)$": "::double",
}


def query(store: Store, sql: str, parameters: Parameters = None) -> pl.DataFrame:
    """The result of a query's last statement, read-only. What it reads is built first if missing or stale."""
    named = schema.names_behind(sql)
    wanted = {name for name, step in STEPS.items() if named.intersection(step.tables)}
    ensure(store, *wanted, *records_of(store).keys() & STEPS.keys())
    with store.read() as db, ThreadPoolExecutor(1) as worker:
        result = worker.submit(_run, db, sql, parameters)
        try:
            while wait([result], 0.05).not_done:  # on the main thread, DuckDB can miss a Ctrl-C
                pass
            return result.result()
        except KeyboardInterrupt:
            db.interrupt()
            raise
        except (duckdb.Error, pl.exceptions.ComputeError) as error:
            hint = "\nOnly kgfood load changes the store. For tables of your own, use any DuckDB client."
            raise KgfoodError(f"{error}{hint if 'read-only mode' in str(error) else ''}") from error


def _run(db: Connection, sql: str, parameters: Parameters) -> pl.DataFrame:
    if not db.extract_statements(sql):
        raise KgfoodError("The query is empty.")
    result = db.sql(sql, params=parameters)
    if result is None:
        return pl.DataFrame()
    if result.columns == ["explain_key", "explain_value"]:
        return pl.DataFrame({"plan": [line for _, plan in result.fetchall() for line in plan.splitlines()]})
    columns: dict[str, str] = {}
    for place, (name, kind) in enumerate(zip(result.columns, map(str, result.types), strict=True), 1):
        cast = next((cast for pattern, cast in _CASTS.items() if re.search(pattern, kind)), "")
        columns[f"{name}_{place}" if name in columns else name] = f"#{place}{cast}"
    return pl.DataFrame(
        result.project(", ".join(f"{value} as {quoted(name)}" for name, value in columns.items()))
    )
