"""The step `links`: each spelling's best class if it reaches the threshold, and a curator's verdicts."""

import polars as pl

from kgfood.database import Connection, fetch, replace
from kgfood.linking.verdicts import choose_links, overrule, read_verdicts, report_outdated, verdicts_on
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `verdicts` and `links`. A verdict on any spelling holds for the whole ingredient."""
    said = read_verdicts(settings["verdicts"], fetch(db, "from classes"))
    spellings = fetch(db, "from ingredient_names")
    found = verdicts_on(spellings["name"], said)
    owners = found.select("file_row", spellings["ingredient_id"][found["position"]]).unique()
    verdicts = said.join(owners, on="file_row", how="left").sort("file_row", "ingredient_id")
    replace(db, "verdicts", verdicts)

    ingredients = fetch(db, "select name from ingredients order by ingredient_id")["name"]
    candidates = overrule(fetch(db, "from link_candidates"), verdicts, "ingredient_id")
    links = choose_links(candidates, "ingredient_id", settings["threshold"])
    spelling = pl.col("name").fill_null(ingredients[links["ingredient_id"]]).alias("spelling")
    replace(db, "links", links.select("ingredient_id", "class_id", "score", spelling, "matched", "curated"))
    linked = links["ingredient_id"].n_unique()
    return {
        "links": len(links),
        "ingredients linked": linked,
        "ingredients unlinked": len(ingredients) - linked,
        "verdicts": len(said),
        "outdated verdicts": report_outdated(said),
    }
