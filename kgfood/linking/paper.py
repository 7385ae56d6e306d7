"""The paper's linker: the cosine of word tf-idf vectors."""

import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

from kgfood.errors import KgfoodError
from kgfood.linking.scope import Taxonomy
from kgfood.linking.search import best_classes, nearest
from kgfood.linking.words import listed
from kgfood.ontology.model import Ontology

FOOD_PRODUCT = "FOODON:00001002"


def paper_candidates(ontology: Ontology, root: str | None) -> pl.DataFrame:
    """The English labels and synonyms under "food product", in the order that breaks ties.

    An ontology without that class offers all its classes, and its untagged labels too.
    """
    if root is None and FOOD_PRODUCT in ontology.parents["parent_id"]:
        root = FOOD_PRODUCT
    english = pl.col("language").str.contains(r"^en\b").fill_null(root != FOOD_PRODUCT)
    labels = (
        ontology.labels.filter(english, pl.col("kind").is_in(["label", "exact", "synonym"]))
        .join(Taxonomy(ontology).live_classes(root), on="class_id")
        .select("class_id", "depth", matched="label", text="label", synonym=pl.col("kind") != "label")
    )
    shortened = labels.filter(~pl.col("synonym")).with_columns(
        pl.col("text").str.strip_suffix(" food product")
    )
    return (
        pl.concat([labels, shortened])
        .sort("synonym", "depth", "class_id", "text", "matched")
        .unique(["class_id", "text"], keep="first", maintain_order=True)
    )


class PaperLinker:
    """scikit-learn's default tf-idf, fitted on the candidates."""

    def __init__(self, ontology: Ontology, root: str | None = None) -> None:
        self._candidates = paper_candidates(ontology, root)
        self._tfidf = TfidfVectorizer()
        try:
            self._vectors = self._tfidf.fit_transform(self._candidates["text"])
        except ValueError as error:
            raise KgfoodError("The paper's linker found no English label. Use --method default.") from error

    def match(self, names: pl.Series, top: int) -> pl.DataFrame:
        """Each name's `top` classes: position, rank, class_id, score, matched."""
        # scikit-learn refuses an empty list, and the added empty name matches nothing.
        queries = self._tfidf.transform([*names.str.replace_all("_", " "), ""])
        return best_classes(nearest(queries, self._vectors, 4 * top + 20), self._candidates, top)

    def match_twice(self, names: pl.Series, owners: pl.Series, top: int, threshold: float) -> pl.DataFrame:
        """As `match`, but the names of an owner with no link are tried again without quantities and sizes."""
        first = self.match(names, top)
        linked = owners.gather(first.filter(pl.col("score") >= threshold)["position"])
        amounts = "|".join(sorted(listed("roles", "unit") | listed("roles", "size")))
        bare = names.str.replace_all("_", " ").str.replace_all(rf"(?i)\b(?:\d+|(?:{amounts})(?:e?s)?)\b", "")
        second = self.match(bare.set(owners.is_in(linked.implode()), ""), top)
        rescued = second.filter(pl.col("score") >= threshold)["position"].implode()
        is_rescued = pl.col("position").is_in(rescued)
        return pl.concat([first.filter(~is_rescued), second.filter(is_rescued)]).sort("position", "rank")
