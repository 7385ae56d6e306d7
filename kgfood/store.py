"""The DuckDB file that holds a data set and everything built from it."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from kgfood import schema
from kgfood.database import Connection, Parameters, fetch
from kgfood.errors import KgfoodError
from kgfood.files.write import check_folder

if TYPE_CHECKING:
    import polars as pl

PATIENCE = 3.0
"""Seconds to wait for a lock. Other kgfood commands hold theirs only briefly."""


class Store:
    """A store at `path`, else at `KGFOOD_DB`, else at `./kgfood.duckdb`.

    It holds no connection between calls, so that other programs can open the file.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path or os.environ.get("KGFOOD_DB") or "kgfood.duckdb").expanduser().absolute()

    def __repr__(self) -> str:
        return f"Store({str(self.path)!r})"

    @property
    def verdicts(self) -> Path:
        """The SSSOM file, beside the store, that keeps a curator's verdicts on its links."""
        return self.path.with_suffix(".sssom.tsv")

    def protect(self, path: Path) -> None:
        """Refuse to write a result over the store or its verdicts."""
        if path.resolve() in (self.path.resolve(), self.verdicts.resolve()):
            raise KgfoodError(f"{path} holds the store or its verdicts. Write to another file.")

    def fetch(self, query: str, parameters: Parameters = None) -> "pl.DataFrame":
        """The result of a query on the store as it stands. `kgfood.query` builds what it reads first."""
        with self.read() as db:
            return fetch(db, query, parameters)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A read-only connection, which works beside other readers."""
        with self._connect(read_only=True) as db:
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, on a store that is created if need be. Any failure leaves it as it was."""
        created = self._create()
        with self._connect(read_only=False) as db:
            empty = schema.version(db) is None
            try:
                db.begin()
                if empty:
                    self._add_schema(db)
                yield db
                db.commit()
            except BaseException:
                if created and empty:
                    db.close()
                    self.path.unlink()
                    Path(f"{self.path}.wal").unlink(missing_ok=True)
                raise

    def _create(self) -> bool:
        """Put an empty database in place, in one step, unless there is a file already."""
        if self.path.exists():
            return False
        check_folder(self.path)
        with self._plain_errors(), tempfile.TemporaryDirectory(dir=self.path.parent, prefix=".") as folder:
            draft = Path(folder, "empty.duckdb")
            # DuckDB 1.x clients cannot open the format that DuckDB 2 writes by default.
            duckdb.connect(draft, config={"storage_compatibility_version": "v1.2.0"}).close()
            if self.path.exists():
                return False
            draft.rename(self.path)
        return True

    def _add_schema(self, db: Connection) -> None:
        try:
            schema.create(db)
        except duckdb.CatalogException as error:
            if "already exists" not in str(error):
                raise
            raise KgfoodError(
                f"{self.path} is another program's database, and uses a name that kgfood needs: {error} "
                "Choose another file with --db."
            ) from error

    @contextmanager
    def _connect(self, *, read_only: bool) -> Iterator[Connection]:
        # Without this check DuckDB would open a CSV file as a view, or download a SQLite reader.
        with self.path.open("rb") as file:
            if file.read(12)[8:] != b"DUCK":
                raise KgfoodError(f"{self.path} is not a DuckDB file. Name another store with --db.")
        with self._plain_errors(), self._wait_for_lock(read_only) as db:
            db.execute("set autoinstall_known_extensions = false; set enable_progress_bar = false")
            found = schema.version(db)
            if found is not None and found > schema.VERSION:
                raise KgfoodError(
                    f"{self.path} was made by a newer kgfood (schema version {found}; this one reads "
                    f"{schema.VERSION}). Upgrade kgfood, or name another store with --db."
                )
            yield db

    def _wait_for_lock(self, read_only: bool) -> Connection:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return duckdb.connect(self.path, read_only=read_only)
            except (duckdb.IOException, duckdb.ConnectionException, duckdb.ResourceInUseException) as error:
                if isinstance(error, duckdb.IOException) and "lock on file" not in str(error):
                    raise
                if time.monotonic() > deadline:
                    raise KgfoodError(
                        f"{self.path} is locked: another program, such as a notebook or a SQL client, holds "
                        "it open. Close it there and try again. "
                        + (
                            "Clients that open it read-only can stay open while kgfood reads."
                            if read_only
                            else "This command has to write, which DuckDB allows only with no other client."
                        )
                    ) from error
                time.sleep(0.05)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.InterruptException, duckdb.InvalidInputException, RuntimeError) as error:
            # DuckDB reports Ctrl-C in three ways, depending on where it lands.
            wrapped = str(error) == "Query interrupted" or "failed: KeyboardInterrupt" in str(error)
            if wrapped or isinstance(error, duckdb.InterruptException):
                raise KeyboardInterrupt from error
            raise
        except (duckdb.OperationalError, duckdb.FatalException) as error:
            raise KgfoodError(f"Could not use the store {self.path}: {error}") from error
