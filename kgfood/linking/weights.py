"""The numbers of the default linker."""

from dataclasses import dataclass

import polars as pl

# What a word of each role weighs, as a multiple of its idf: in a name, and in a label. A label's extra word
# claims something that the name never said, so it mostly costs more than a name's word that is left out.
ROLES = {
    "content": (1.0, 1.0),
    "quality": (0.7, 1.0),
    "organ": (0.6, 0.7),
    "state": (0.55, 1.0),
    "generic": (0.35, 0.06),
    "form": (0.3, 0.8),
    "number": (0.3, 0.8),
    "plain": (0.25, 0.5),
    "size": (0.15, 0.8),
    "trade": (0.1, 0.8),
    "unit": (0.1, 0.3),
}
RESPELT = 0.8  # the factor of a score for which a word had to be corrected
PLAIN_IN_BRACKETS = 0.035  # "apricot (whole, raw)" is an apricot


@dataclass(frozen=True)
class Weights:
    """How much each habit of food names counts. docs/linking.md gives the equation."""

    # Factors of a word's weight.
    head: float = 1.3  # a name's head noun
    aside: float = 0.5  # a name's word in brackets, after "with", or beside "or"
    later_part: float = 0.7  # each further part of "Cheese, cottage, lowfat, ..."
    state_idf: float = 6.5  # a rare state says no more of the food than a common one
    bracketed: float = 0.5  # a label's word in brackets

    # Credit for a word that only one side has.
    context: float = 0.6  # the name's, where a synonym or an ancestor has it
    inverted_context: float = 0.8  # the same in "Sausage, chorizo", which names the ancestors on purpose
    qualifier: float = 0.6  # the name's, where the label has it only in brackets
    foretold: float = 0.8  # the label's head noun, as far as the word before it foretells it

    # How recall and precision combine.
    head_floor: float = 0.2  # the part of recall that the head noun holds, however common it is
    recall: float = 0.5  # a power, which is one half in a cosine
    precision: float = 0.6  # likewise
    narrower_precision: float = 0.2  # the same, for a label that has every one of a name's several words

    # Factors of the score.
    lost_head: float = 0.75  # the name's head noun is missing: "apple pie" is no apple
    new_head: float = 0.85  # the label's is missing: an apple is no "apple pie"
    other_head: float = 0.95  # the head nouns differ: "milk chocolate" is not "chocolate milk"
    swapped: float = 0.88  # also, where the ancestors confirm it: "tortilla flour" is a flour
    broken_bigrams: float = 0.95  # the label's neighbours are apart: "red kidney bean" is no "red bean"
    other_wording: float = 0.99  # the words as written differ at all
    rival: float = 0.7  # each has a kind that the other lacks: "venison steak" is no "beef steak"
    lost_kind: float = 0.9  # a food table's kind counts before its states: "Soup, tomato, canned"
    partial_synonym: float = 0.75  # a synonym matches only a part: "rice milk" is no cow's "milk"
    lost_state: float = 0.9  # the name says cooked or preserved, and the label does not
    derived: float = 0.85  # the label adds "imitation", "powder" or the like
    not_raw: float = 0.9  # one says raw, and the other says otherwise or is only partly understood
    other_number: float = 0.999  # settles a shared synonym: "peppers" are a raw food, "pepper" is not

    def in_name(self) -> pl.Expr:
        """The weight of each parsed word of a name."""
        parts_after_head = pl.col("part").cast(pl.Int64) - pl.col("part").filter("head").first().over("row")
        return (
            pl.when(role="state").then(pl.col("idf").clip(upper_bound=self.state_idf)).otherwise("idf")
            * _by_role(0)
            * pl.when("head").then(self.head).otherwise(1.0)
            * pl.when(pl.any_horizontal("bracketed", "remark", "either")).then(self.aside).otherwise(1.0)
            * pl.lit(self.later_part).pow(parts_after_head.clip(1, 4) - 1)
        )

    def in_label(self) -> pl.Expr:
        """The weight of each parsed word of a label."""
        in_brackets = pl.when(role="plain").then(PLAIN_IN_BRACKETS).otherwise(self.bracketed * _by_role(1))
        return pl.col("idf") * pl.when("bracketed").then(in_brackets).otherwise(_by_role(1))


def _by_role(side: int) -> pl.Expr:
    return pl.col("role").replace_strict({role: pair[side] for role, pair in ROLES.items()})
