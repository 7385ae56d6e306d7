"""Input past a limit is refused by the real command, in little time and memory."""

import gzip
import json
import sys
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")

# The cap counts each thread's stack too, so the threads are few on any machine.
CAPPED = 'ulimit -d 2000000 && POLARS_MAX_THREADS=2 OPENBLAS_NUM_THREADS=1 exec kgfood "$@"'
LONG = "salt " * 6_000
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{}</rdf:RDF>'
ENTITIES = '<!ENTITY e0 "salt">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 20}">' for n in range(9))


def text(content):
    return lambda path: path.write_text(content())


def sparse(path):
    with path.open("wb") as file:
        file.truncate(2**30 + 1)


def packed(line):
    return lambda path: path.write_bytes(gzip.compress(line * 1_000_000) * 21)


def workbook(cells):
    def write(path):
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for row, column, value in [(0, 0, "name"), *cells]:
                sheet.write_string(row, column, value)

    return write


def repeated_parquet(path):
    pl.DataFrame({"name": pl.Series([LONG], dtype=pl.Categorical).gather([0] * 100_000)}).write_parquet(path)


CASES = {
    "size": ("link", sparse, "limit of 1,024 MiB"),
    "rows": ("link", packed(b"a\n"), "limit of 20,000,000 rows"),
    "rows of JSON": ("link", packed(b"{}\n"), "limit of 20,000,000 rows"),
    "columns": ("link", text(lambda: "name" + ",a" * 20_000), "20,000 columns"),
    "a quoted cell": ("link", text(lambda: f'name,a\n"{LONG * 5}",1'), "cell is too long"),
    "a stray cell": ("link", workbook([(9_000, 16_000, "x")]), "row 9,001 and column WQK"),
    "a text that a sheet repeats": ("link", workbook((n, 0, LONG) for n in range(1, 40_000)), "1,024 MiB"),
    "a text that Parquet repeats": ("link", repeated_parquet, "limit of 1,024 MiB"),
    "nested JSON": ("link", text(lambda: '{"name":' + "[" * 100_000), "nested too deeply"),
    "a name": ("load ingredients", text(lambda: "a" * 201), "longer than 200 characters"),
    "a recipe": ("load recipes", text(lambda: json.dumps({"items": ["a"] * 501})), "more than 500 items"),
    "nested XML": (
        "load ontology",
        text(lambda: RDF.format("<a>" * 100_000 + "</a>" * 100_000)),
        "limit of 200 levels",
    ),
    "entities": (
        "load ontology",
        text(lambda: f"<!DOCTYPE r [{ENTITIES}]>{RDF.format('&e9;')}"),
        "limit of 1,000 characters",
    ),
    "a literal": ("load ontology", text(lambda: f'<a:a> <a:p> "{LONG * 600}" .'), "limit of 16 MiB"),
    "a vector": ("load embeddings taste", text(lambda: "salt" + " 0.5" * 5_000_000), "limit of 16,384"),
    "digits": ("load embeddings taste", text(lambda: f"salt 1 {'1' * 100_000}x"), "holds no vector"),
}


@pytest.mark.parametrize(("command", "write", "message"), CASES.values(), ids=CASES)
def test_refusal(store, run, command, write, message):
    write(Path("input"))
    done = run("sh", "-c", CAPPED, "sh", *command.split(), "input", fails=True, timeout=60)
    assert message in done.stderr
