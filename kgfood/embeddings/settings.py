"""The settings of the two trainers, apart from them so that reading a default imports no heavy library."""

from dataclasses import dataclass

from kgfood.errors import KgfoodError

MAX_DIMENSIONS = 16_384
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class FlavorGraphSettings:
    """How to train FlavorGraph's vectors. The published recipe differs in one default: it has 10 epochs."""

    dimensions: int = 300
    walks: int = 100
    epochs: int = 3
    seed: int = 0

    def __post_init__(self) -> None:
        _check(self, dimensions=(1, MAX_DIMENSIONS), walks=(1, 10_000), epochs=(1, 1000), seed=(0, MAX_SEED))


@dataclass(frozen=True)
class FoodBertSettings:
    """How to train FoodBERT's vectors. `sentences` is the most that are averaged for one ingredient."""

    model: str = "google-bert/bert-base-cased"
    steps: int = 1000
    batch_size: int = 16
    learning_rate: float = 5e-5
    sentences: int = 100
    bf16: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        _check(self, steps=(0, 10**8), batch_size=(1, 4096), sentences=(1, 10**6), seed=(0, MAX_SEED))
        _check(self, learning_rate=(0, 1))


def _check(settings: object, **ranges: tuple[int, int]) -> None:
    for name, (least, most) in ranges.items():
        if not least <= (value := getattr(settings, name)) <= most:
            raise KgfoodError(f"--{name.replace('_', '-')} must be from {least} to {most:,}, not {value}.")
