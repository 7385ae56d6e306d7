"""A data set and its ontology as a user's files, at their own size or several times that.

Copy 0 is the original. In each other copy, every name and label has one made-up word more, so a name
resembles labels of all the copies: the hard case for matching.
"""

import re

import numpy as np
import polars as pl

from kgfood import query

WORDS = ("", "balo ", "cemu ", "dira ", "fosk ", "gavi ", "hulm ", "jeno ", "kwam ", "lirt ")
NAMED = re.compile(r"(<(?:rdfs:label|oboInOwl:has\w*Synonym)\b[^>]*(?<!/)>)")


def write_ontology(owl, folder, copies):
    """One RDF/XML file, whose body is repeated with other IRIs and labels."""
    text = owl.read_text("utf-8")
    if copies > 1:
        start, end = text.index("<owl:Class "), text.rindex("</rdf:RDF>")
        more = (
            NAMED.sub(
                rf"\1{WORDS[k]}", re.sub(r"(/obo/[A-Za-z]+_|&obo;[A-Za-z]+_)", rf"\g<1>{k}", text[start:end])
            )
            for k in range(1, copies)
        )
        text = "".join([text[:end], *more, text[end:]])
    (folder / "ontology.owl").write_text(text, "utf-8")


def write_tables(store, folder, copies):
    """The vocabulary, examples, recipes, names, recipe lines, vectors, a graph and lessons."""
    rng, copy = np.random.default_rng(0), "from unnest(?) as copies (word)"
    words = [[word.replace(" ", "_") for word in WORDS[:copies]]]

    def table(sql):
        return query(store, f"with copies as ({copy}) {sql} order by all", words)

    vocabulary = table("""
        select word || first(name order by position) as name, string_agg(word || name, ';') as spellings
        from ingredient_names, copies group by word, ingredient_id
    """)
    examples = table("""
        select string_agg(word || ingredient, ';') as recipe, word || source as source,
            word || target as target, named_examples.split
        from named_examples join named_recipe_ingredients using (recipe_id), copies
        group by example_id, word, source, target, named_examples.split
    """)
    names = table("select replace(word || name, '_', ' ') as name from ingredient_names, copies")
    vocabulary.write_csv(folder / "ingredients.csv")
    examples.write_csv(folder / "examples.csv")
    names.write_csv(folder / "names.csv")
    names.select(line="2 cups " + pl.col("name") + ", chopped").write_csv(folder / "lines.csv")
    more = examples.filter(split="train").gather_every(5)
    more.select(ingredients=pl.col("recipe") + ";" + pl.col("target")).write_csv(folder / "recipes.csv")
    more.select("source", "target", "recipe").head(1000).write_csv(folder / "lessons.csv")

    size = len(vocabulary)
    vectors = rng.normal(size=(size, 300)).astype(np.float32)
    vocabulary.select("name").with_columns(vector=vectors).write_parquet(folder / "vectors.parquet")
    hubs = np.arange(size) % 16 == 0
    nodes = vocabulary.select(
        "name", node_type=pl.lit("ingredient"), is_hub=pl.Series(np.where(hubs, "hub", "no_hub"))
    )
    compounds = [{"name": f"c{i}", "node_type": "compound", "is_hub": "food"} for i in range(size // 4)]
    nodes = pl.concat([nodes, pl.DataFrame(compounds)]).with_row_index("node_id")
    nodes.write_csv(folder / "nodes.csv")
    edges = {
        "id_1": rng.choice(np.flatnonzero(hubs), 10 * size),
        "id_2": rng.integers(len(nodes), size=10 * size),
    }
    pl.DataFrame(edges).filter(pl.col("id_1") != pl.col("id_2")).write_csv(folder / "edges.csv")
