"""The step `links`: each spelling's best class, if it reaches the threshold."""

from kgfood.database import Connection
from kgfood.steps.provenance import Settings


def build(db: Connection, settings: Settings) -> dict[str, int]:
    """Fill `links`."""
    db.execute("delete from links")
    db.execute(
        """
        insert into links by name
        select distinct on (ingredient_id, class_id) ingredient_id, class_id, score, name as spelling, matched
        from link_candidates
        where rank = 1 and score >= ?
        order by ingredient_id, class_id, score desc, name
        """,
        [settings["threshold"]],
    )
    links, linked, ingredients = db.execute(
        "select count(*), count(distinct ingredient_id), (select count(*) from ingredients) from links"
    ).fetchall()[0]
    return {"links": links, "ingredients linked": linked, "ingredients unlinked": ingredients - linked}
