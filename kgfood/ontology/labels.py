"""Which names of a class are usable, and which one is shown."""

from collections import Counter
from collections.abc import Mapping, Sequence

import polars as pl

from kgfood.ontology.terms import LABEL, LABEL_KINDS

MAX_SYNONYM_WORDS = 15
"""A longer synonym is a definition filed under the wrong property."""

_OBSOLETE = r"(?i)^[(\[]?(obsolete|deprecated)([\s:_)\]-]|$)|[(\[](obsolete|deprecated)[)\]]$"


def class_labels(
    ids: Mapping[str, str], names: Sequence[tuple[str, str, str, str | None]], dropped: Counter[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The classes (class_id, iri, label, obsolete) and all their usable names, as in `Ontology.labels`.

    `ids` maps IRIs to class ids, and `names` holds rows of IRI, property, text and language.
    What is left out is counted in `dropped`.
    """
    label, language = pl.col("label"), pl.col("language")
    classes = pl.DataFrame(
        {"iri": list(ids), "class_id": list(ids.values())}, schema={"iri": pl.String, "class_id": pl.String}
    )
    schema = dict.fromkeys(["iri", "property", "label", "language"], pl.String)
    labels = (
        pl.DataFrame(names, schema=schema, orient="row")
        .join(classes, on="iri")
        .with_columns(
            label.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars(),
            language.str.to_lowercase(),
            kind=pl.col("property").replace_strict(LABEL_KINDS, return_dtype=pl.String),
        )
    )
    is_label = pl.col("kind") == "label"
    for reason, junk in {
        "empty names": label == "",
        "names that are IRIs": label.str.contains(r"^<?(https?|ftp)://\S*$"),
        "synonyms that are definitions": ~is_label & (label.str.count_matches(" ") >= MAX_SYNONYM_WORDS),
    }.items():
        usable = labels.filter(~junk)
        dropped[reason] += len(labels) - len(usable)
        labels = usable

    english_first = (
        pl.when(language == "en")
        .then(0)
        .when(language.str.starts_with("en-"))
        .then(1)
        .when(language.is_null())
    ).then(2)
    shown = (
        labels.filter(is_label)
        .sort(english_first.otherwise(3), pl.col("property") != LABEL, label.str.len_chars(), label)
        .group_by("class_id")
        .agg(label.first(), obsolete=label.str.contains(_OBSOLETE).any())
    )
    classes = classes.join(shown, on="class_id", how="left")
    from_iris = _names_in_iris(classes.filter(label.is_null()))
    columns = ["class_id", "label", "kind", "language"]
    return (
        classes.update(from_iris.select("class_id", "label"), on="class_id")
        .with_columns(label.fill_null(pl.col("class_id")), pl.col("obsolete").fill_null(False))
        .sort("class_id"),
        pl.concat([labels.select(columns), from_iris.select(columns)]).unique().sort(columns),
    )


def _names_in_iris(classes: pl.DataFrame) -> pl.DataFrame:
    """Labels for classes that have none, where the id is words: `pizza:GoatsCheese` is "Goats Cheese"."""
    words = (
        pl.col("class_id")
        .str.replace(r"^[^:]*:", "")
        .str.replace_all(r"(\p{Ll})(\p{Lu})", "$1 $2")
        .str.replace_all(r"(_|%20)+", " ")
        .str.strip_chars()
    )
    return classes.select(
        "class_id", label=words, kind=pl.lit("label"), language=pl.lit(None, pl.String)
    ).filter(pl.col("label").str.contains(r"\p{L}{2}"), ~pl.col("label").str.contains(r"\d{4}"))
