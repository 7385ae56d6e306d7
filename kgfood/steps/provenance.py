"""The record that each build step leaves in the store."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kgfood import __version__, schema
from kgfood.database import Connection
from kgfood.store import Store

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Record:
    """What a step read (hashes and versions), how it was set, and what it made or dropped."""

    inputs: Mapping[str, str]
    settings: Settings
    counts: Mapping[str, int] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        """Equal for two runs that must give the same tables."""
        return hashlib.sha256(json.dumps([self.inputs, self.settings], sort_keys=True).encode()).hexdigest()

    @property
    def choices(self) -> Settings:
        """The settings worth showing. Nested ones are bookkeeping, and may hold the user's paths."""
        shown = {key: value for key, value in self.settings.items() if not isinstance(value, dict)}
        return {key: value for key, value in shown.items() if value is not None and value is not False}


Records = dict[str, Record]


def records(db: Connection) -> Records:
    """The record of every step that has run, by the step's name."""
    rows = db.execute("select step, inputs, settings, counts from provenance order by step").fetchall()
    return {step: Record(*map(json.loads, fields)) for step, *fields in rows}


def records_of(store: Store) -> Records:
    """The same for a store, which may not exist yet."""
    if not store.path.exists():
        return {}
    with store.read() as db:
        return records(db) if schema.version(db) else {}


def save(db: Connection, step: str, record: Record) -> None:
    """Make `record` the record of `step`."""
    fields = [
        json.dumps(part, ensure_ascii=False) for part in (record.inputs, record.settings, record.counts)
    ]
    db.execute("delete from provenance where step = ?", [step])
    db.execute(
        "insert into provenance values (?, ?, ?, ?, ?, ?, make_timestamp(epoch_us(now())))",
        [step, record.fingerprint, *fields, __version__],
    )
