"""The parts of a score."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "lesson",
    "taste",
    "never",
    "taught",
    "reverse",
    "like source",
    "like target",
    "chain",
    "popular",
    "name",
    "class",
    "usage",
    "embedding",
    "company",
    "recipe",
    "common",
    "ruled out",
    "base",
]


@dataclass(frozen=True)
class Reason:
    """One additive part of a candidate's score, with the strongest evidence behind it.

    | kind        | what it weighs                                              | evidence                  |
    |-------------|-------------------------------------------------------------|---------------------------|
    | lesson      | a lesson for this source, which puts its target on top      | pairs                     |
    | taste       | a lesson with a like source, a like target or both          | pairs                     |
    | never       | a forbidden pair: this one, or one like it                  | pairs                     |
    | taught      | examples of this very pair                                  | pairs, count              |
    | reverse     | examples of the source replacing the candidate              | pairs, count              |
    | like source | examples of the candidate replacing a like source           | pairs, count              |
    | like target | examples of a like target replacing this or a like source   | pairs, count              |
    | chain       | two examples that join the two, each read either way        | pairs (two)               |
    | popular     | how often the candidate is in examples                      | count (as a target, or 0) |
    | name        | words that the two names share                              | labels (words)            |
    | class       | classes that describe both                                  | labels (class ids)        |
    | usage       | how alike the company is that they keep in recipes          | value (a cosine)          |
    | embedding   | how near their loaded embeddings are                        | value (a cosine)          |
    | company     | how often they share a recipe                               | value (PMI: < 0 seldom)   |
    | recipe      | how the candidate goes with the rest of the recipe          | ingredient (or None)      |
    | common      | how many recipes hold it, and how plain its name is         | count (recipes)           |
    | ruled out   | it is the source, or is in the recipe already               |                           |
    | base        | the rest: where a candidate with nothing for it would stand |                           |
    """

    kind: Kind
    weight: float = 0.0
    """What it adds to the score. It may be negative."""
    pairs: tuple[tuple[int, int], ...] = ()
    """The (source, target) of the examples, as they were taught."""
    own: bool = False
    """Whether all of `pairs` came from `learn` or `forbid`, and not only from the background."""
    count: int = 0
    labels: tuple[str, ...] = ()
    """The most telling first."""
    ingredient: int | None = None
    value: float = 0.0
