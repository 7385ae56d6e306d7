"""Recipe instructions, as sentences."""

from pathlib import Path

import polars as pl

from kgfood.files.tables import read_table, read_text

HEADINGS = ("directions", "instructions", "steps", "method", "text", "sentence")


def read_sentences(path: Path) -> pl.Series:
    """The sentences of a .txt file, or of the instructions in a table or JSON Lines file of recipes."""
    if path.name.lower().endswith((".txt", ".txt.gz")):
        steps = pl.Series([read_text(path)])
    else:
        steps = read_table(path, {"directions": HEADINGS})["directions"]
        steps = steps.explode(empty_as_null=False) if steps.dtype == pl.List else steps
        # Recipe1M and schema.org write a step as {"text": ...}.
        steps = steps.str.json_path_match("$.text").zip_with(steps.str.starts_with("{"), steps)
        # A CSV file holds a list of steps as text: ["Melt.", "Stir."].
        steps = steps.str.replace_all(r"""^\[["']|["'], ?["']|["']\]$""", "\n")
    # Only a capital starts a sentence, so that "2 tbsp. butter" stays whole.
    lines = steps.str.replace_all(r"([.!?])\s+(\p{Lu})", "$1\n$2").str.split("\n")
    sentences = lines.explode(empty_as_null=False).str.strip_chars()
    return sentences.filter(sentences != "")
