"""What a store holds, and what is missing or stale in it."""

from typing import NamedTuple

from kgfood.steps.graph import STEPS, plan
from kgfood.steps.provenance import Record, records_of
from kgfood.store import Store


class StepStatus(NamedTuple):
    """A step's state, which is "up to date", "stale" or "not built", and its record if it has run."""

    step: str
    state: str
    record: Record | None


def status(store: Store) -> list[StepStatus]:
    """The state of every step, in the order of building. It changes nothing, and creates no store."""
    found = records_of(store)
    due = plan(store, found, STEPS)
    steps = dict.fromkeys(["vocabulary", "dataset", "ontology", *sorted(found.keys() - STEPS.keys()), *STEPS])
    return [
        StepStatus(
            step,
            "not built" if step not in found else "stale" if step in due else "up to date",
            found.get(step),
        )
        for step in steps
    ]
