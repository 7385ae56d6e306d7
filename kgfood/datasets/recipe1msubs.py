"""Recipe1MSubs, from its official pickles."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from kgfood.datasets.model import SPLITS, Dataset, without_lone_recipes
from kgfood.errors import KgfoodError
from kgfood.files.pickles import read_pickle

VOCABULARY = "vocab_ingrs.pkl"
SPLIT_FILES = {split: f"{split}_comments_subs.pkl" for split in SPLITS}
FILES = (VOCABULARY, *SPLIT_FILES.values())


class _Vocabulary:
    """Stands in for the one class that the vocabulary file names."""

    idx2word: dict[int, str | list[str]]


def read_recipe1msubs(paths: Mapping[str, Path]) -> Dataset:
    """The data set, given the path of each of `FILES`."""
    with _layout_of(paths[VOCABULARY]):
        words = read_pickle(
            paths[VOCABULARY], {("inv_cooking.datasets.vocabulary", "Vocabulary"): _Vocabulary}
        )
        entries = [entry for _, entry in sorted(words.idx2word.items()) if entry not in ("<end>", "<pad>")]
        ids = {spelling: i for i, entry in enumerate(entries) for spelling in entry}
        spellings = pl.DataFrame(
            {"ingredient_id": list(ids.values()), "name": pl.Series(list(ids), dtype=pl.String)}
        )
    rows = pl.concat(_read_split(paths[file], split, ids) for split, file in SPLIT_FILES.items())
    recipes = rows.unique("name", keep="first", maintain_order=True).with_row_index("recipe_id")
    examples = rows.join(recipes.select("name", "recipe_id"), on="name", maintain_order="left")
    return without_lone_recipes(
        Dataset(
            "recipe1msubs",
            spellings,
            recipes.select("recipe_id", "name", "split", "ingredients"),
            examples.select("recipe_id", "source_id", "target_id"),
        )
    )


def _read_split(path: Path, split: str, ids: Mapping[str, int]) -> pl.DataFrame:
    with _layout_of(path):
        rows = read_pickle(path)
        recipes = [[ids[spellings[0]] for spellings in row["ingredients"]] for row in rows]
        return pl.DataFrame(
            {
                "name": pl.Series([row["id"] for row in rows], dtype=pl.String),
                "ingredients": pl.Series(recipes, dtype=pl.List(pl.Int64)),
                "source_id": pl.Series([ids[row["subs"][0]] for row in rows], dtype=pl.Int64),
                "target_id": pl.Series([ids[row["subs"][1]] for row in rows], dtype=pl.Int64),
            }
        ).with_columns(split=pl.lit(split))


@contextmanager
def _layout_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise KgfoodError(
            f"{path} is not laid out as that file of Recipe1MSubs is ({error!r}). "
            "Move it away, and kgfood will download the official one."
        ) from error
