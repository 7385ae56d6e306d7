"""Which step needs which, and building those that are missing or stale.

Loading writes the source steps: vocabulary, dataset, ontology and vectors:NAME. The rest derive from them.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from importlib import import_module

from kgfood import schema
from kgfood.database import Connection
from kgfood.errors import KgfoodError
from kgfood.linking.settings import link_settings
from kgfood.progress import progress
from kgfood.sources.catalogue import digest
from kgfood.steps.provenance import Record, Records, Settings, records, records_of, save
from kgfood.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step:
    """A derived step. Its module in this package has `build(db, settings)`, which returns counts.

    `settings` holds its own settings over those of the steps that it needs.
    """

    task: str
    needs: tuple[str, ...]
    tables: tuple[str, ...]
    defaults: Settings = field(default_factory=dict)
    reads_verdicts: bool = False
    """If so, `settings["verdicts"]` is the path of the verdict file, and a change to it outdates the step."""
    version: int = 1
    """Raise it when the step's results change, and existing stores will rebuild them."""


STEPS = {  # in the order of building
    "names": Step("Indexing names", ("vocabulary",), ("name_index",)),
    "matches": Step(
        "Matching ingredients to classes",
        ("vocabulary", "ontology"),
        ("link_candidates",),
        link_settings(),
    ),
    "links": Step("Choosing links", ("matches",), ("links", "verdicts"), reads_verdicts=True),
    "features": Step("Expanding superclasses", ("links",), ("features",), {"hops": 5}),
    "embeddings": Step("Joining vectors to the vocabulary", ("vocabulary", "vectors:*"), ("embeddings",)),
    "signals": Step(
        "Preparing the informed learner",
        ("dataset", "features", "embeddings"),
        ("neighbours", "ingredient_profiles", "ingredient_words"),
    ),
}


def ensure(store: Store, *steps: str, settings: Mapping[str, Settings] | None = None) -> Records:
    """Bring some steps up to date, with new `settings` by step, and return the store's records.

    It opens the store for writing only if there is work. A store with no data set gets `starter`.
    """
    found = records_of(store)
    if not found and store.path.exists():
        _refuse_foreign(store)
    if not {"dataset", "ontology"} <= found.keys() or plan(store, found, steps, settings):
        with changing(store, *steps, settings=settings) as db:
            add_defaults(db)
        found = records_of(store)
    dataset = found["dataset"].settings
    if dataset.get("default"):
        log.info(
            "Using the bundled starter data set (small, model-written). "
            "For the real one: kgfood load dataset recipe1msubs"
        )
    else:
        log.info("Data set: %s", dataset["name"])
    return found


@contextmanager
def changing(
    store: Store, *steps: str, settings: Mapping[str, Settings] | None = None
) -> Iterator[Connection]:
    """A transaction that ends by building `steps` and rebuilding all that it has outdated.

    So a store never holds a stale table, even for a client that knows nothing of the steps.
    """
    with store.write() as db:
        yield db
        found = records(db)
        for name, record in plan(store, found, [*steps, *found.keys() & STEPS.keys()], settings).items():
            step = STEPS[name]
            given = {
                key: value for need in _needs(step, found) for key, value in found[need].settings.items()
            }
            given |= {**record.settings, **({"verdicts": store.verdicts} if step.reads_verdicts else {})}
            with progress(step.task):
                counts = import_module(f"kgfood.steps.{name}").build(db, given)
            found[name] = replace(record, counts=counts)
            save(db, name, found[name])


def add_defaults(db: Connection) -> None:
    """Give a store that lacks a data set or an ontology those of `starter`."""
    from kgfood.steps import dataset, ontology

    found = records(db)
    if "dataset" not in found:
        dataset.write_starter(db, default=True)
    if "ontology" not in found:
        ontology.write_starter(db)


def plan(
    store: Store, found: Records, steps: Iterable[str], settings: Mapping[str, Settings] | None = None
) -> Records:
    """The steps to run, in order, for `steps` to be up to date, each with the record that it will leave."""
    wanted = set(steps)
    for name, step in reversed(STEPS.items()):
        if name in wanted:
            wanted.update(step.needs)
    due: Records = {}
    for name, step in STEPS.items():
        if name not in wanted:
            continue
        current = found | due
        inputs = {need: current[need].fingerprint for need in _needs(step, current)}
        inputs["step version"] = str(step.version)
        if step.reads_verdicts and store.verdicts.exists():
            inputs["verdicts"] = digest(store.verdicts)
        record = Record(inputs, {**chosen(found, name), **(settings or {}).get(name, {})})
        if name in found and found[name].fingerprint == record.fingerprint:
            continue
        if name in found and "verdicts" in found[name].inputs.keys() - inputs.keys():
            # A store that was copied without its verdict file keeps its links, unless it must be relinked.
            log.warning("%s is missing. Its verdicts hold only until the next `kgfood link`.", store.verdicts)
            as_built = replace(record, inputs={**inputs, "verdicts": found[name].inputs["verdicts"]})
            if as_built.fingerprint == found[name].fingerprint and "matches" not in (settings or {}):
                continue
        due[name] = record
    return due


def chosen(found: Records, step: str) -> Settings:
    """The settings last chosen for a step, or its defaults."""
    return {**STEPS[step].defaults, **(found[step].settings if step in found else {})}


def _refuse_foreign(store: Store) -> None:
    with store.read() as db:
        if not schema.version(db) and db.execute("from duckdb_tables() limit 1").fetchall():
            raise KgfoodError(
                f"{store.path} is a database of your own, and no store. Name another file with --db, "
                "or add a store's tables to this one with kgfood load."
            )


def _needs(step: Step, found: Records) -> list[str]:
    return [name for pattern in step.needs for name in found if fnmatchcase(name, pattern)]
