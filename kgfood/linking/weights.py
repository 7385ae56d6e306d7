"""The numbers of the default linker."""

from dataclasses import dataclass

import polars as pl

# What a word of each role weighs, as a multiple of its idf: in a name, and in a label. A label's extra word
# claims something that the name never said, so it mostly costs more than a name's word that is left out.
ROLES = {
    "content": (1.0, 1.0),
    "organ": (0.6, 0.7),
    "quality": (0.7, 1.0),
    "state": (0.55, 1.0),
    "form": (0.3, 0.8),
    "number": (0.3, 0.8),
    "plain": (0.25, 0.5),
    "size": (0.15, 0.8),
    "unit": (0.1, 0.3),
    "trade": (0.1, 0.8),
    "generic": (0.5, 0.06),
}
PLAIN_IN_BRACKETS = 0.035  # "apricot (whole, raw)" is an apricot


@dataclass(frozen=True)
class Weights:
    """The settings that can be fitted."""

    head: float = 1.3
    """The head noun of a name weighs this much more."""
    aside: float = 0.5
    """A name's words in brackets, or after "with", weigh this much."""
    later_part: float = 0.6
    """From the third part of "Cheese, cottage, lowfat, ..." each weighs this much of the one before."""
    context: float = 0.6
    """The credit for a name's word that the label lacks, but a synonym or an ancestor has."""
    recall: float = 0.55
    precision: float = 0.7
    """The power of the label's matched share. The power of the name's is one half, as in a cosine."""
    lost_head: float = 0.75
    """The factor when the name's head noun is missing: "apple pie" is no apple."""
    new_head: float = 0.85
    """The factor when the label's head noun is missing: an apple is no "apple pie"."""
    other_head: float = 0.95
    swapped_heads: float = 0.95
    bracketed: float = 0.6
    synonym: float = 0.25
    head_floor: float = 0.2
    """The factor when the head nouns differ: "milk chocolate" is not "chocolate milk"."""
    foretold: float = 0.8
    broken_bigrams: float = 0.95
    other_wording: float = 0.99
    not_raw: float = 0.85

    def in_name(self) -> pl.Expr:
        """The weight of each parsed word of a name."""
        return (
            pl.col("idf")
            * _by_role(0)
            * pl.when("either").then(0.5).otherwise(1.0)
            * pl.when("head").then(self.head).otherwise(1.0)
            * pl.when(pl.col("bracketed") | pl.col("remark")).then(self.aside).otherwise(1.0)
            * pl.lit(self.later_part).pow(pl.col("part").clip(1, 4) - 1)
        )

    def in_label(self) -> pl.Expr:
        """The weight of each parsed word of a label."""
        plain = (pl.col("role") == "plain") & pl.col("bracketed")
        return (
            pl.col("idf")
            * (1 - self.foretold * pl.col("foretold"))
            * pl.when(plain).then(PLAIN_IN_BRACKETS).otherwise(_by_role(1))
            * pl.when(pl.col("bracketed") & ~plain).then(self.bracketed).otherwise(1.0)
        )


def _by_role(side: int) -> pl.Expr:
    return pl.col("role").replace_strict(
        {role: pair[side] for role, pair in ROLES.items()}, return_dtype=pl.Float64
    )
