import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgfood.api import curation
from kgfood.api.export import export
from kgfood.errors import KgfoodError
from kgfood.linking.sssom import MappingSet, read_sssom, write_sssom

SSSOM = """\
#curie_map:
#  food: "http://purl.obolibrary.org/obo/X_"
#  shop: http://example.org/shop/
#mapping_set_id: http://example.org/set
#creator_label:
#  - Bakery, north
subject_id\tsubject_label\tpredicate_id\tpredicate_modifier\tobject_id\tmapping_justification\taisle
shop:101\tbutter\tskos:broadMatch\t\tfood:fat\tsemapv:ManualMappingCuration\t7
shop:102\tmargarine\tskos:exactMatch\tNot\tfood:margarine\tsemapv:ManualMappingCuration\t
shop:103\tjalapeño\tskos:exactMatch\t\tsssom:NoTermFound\tsemapv:ManualMappingCuration\t
shop:104\tegg\tskos:exactMatch\t\tfood:fat\tsemapv:LexicalMatching\t
shop:105\tmilk\tskos:relatedMatch\t\tfood:fat\tsemapv:ManualMappingCuration\t
"""
VERDICTS = [("butter", "accept", "X:fat"), ("margarine", "reject", "X:margarine"), ("jalapeño", "none", None)]


def resaved(**dialect):
    """As a spreadsheet saves it: every line padded to the table's width, and quoted by its rules."""
    text = io.StringIO()
    rows = [line.split("\t") for line in SSSOM.splitlines()]
    csv.writer(text, **dialect).writerows(row + [""] * (7 - len(row)) for row in rows)
    return text.getvalue()


def said(store):
    return curation.list_verdicts(store).select("name", "verdict", "class_id").rows()


@pytest.mark.parametrize(
    "content",
    [
        SSSOM.encode(),
        resaved(delimiter="\t").encode("utf-16"),
        resaved(delimiter=",").encode("utf-8-sig"),
        resaved(delimiter=";").encode("cp1252"),
        resaved(delimiter="\t", quoting=csv.QUOTE_ALL).encode(),
    ],
    ids=["clean", "unicode text", "csv", "semicolons", "all quoted"],
)
def test_sssom_as_people_and_spreadsheets_save_it(store, tmp_path, content):
    (tmp_path / "theirs.tsv").write_bytes(content)
    for _ in range(2):
        counts = curation.import_verdicts(store, "theirs.tsv")
        assert said(store) == VERDICTS
    assert list(counts.values()) == [3, 1, 1]
    kept = read_sssom(store.verdicts)
    assert (kept.rows[0]["aisle"], kept.iri(kept.rows[0]["subject_id"])) == (
        "7",
        "http://example.org/shop/101",
    )


def test_a_sheet_overrules_earlier_verdicts(store, links, tmp_path):
    curation.accept(store, "butter")
    (tmp_path / "sheet.csv").write_text(
        "Name;Class ID;Score;Verdict\nbutter;fat;0,7;Accept\nbutter;X:margarine;;yes\n"
        "egg;;;none\nsalt;X:salt1;1;\n"
    )
    assert curation.import_verdicts(store, "sheet.csv") == {
        "verdicts": 3,
        "left out: rows with no verdict": 1,
    }
    assert links("butter") == ["X:fat", "X:margarine"]
    assert "Score" not in read_sssom(store.verdicts).columns


def test_an_export_carries_the_verdicts_to_another_store(store):
    curation.override(store, "butter", "X:fat")
    curation.reject(store, "margarine")
    rows = export(store, "links", "all.sssom.tsv")
    before = said(store)
    store.verdicts.unlink()
    curation.import_verdicts(store, "all.sssom.tsv")
    assert said(store) == before
    assert curation.import_verdicts(store, "all.sssom.tsv", every_row=True) == {"verdicts": rows}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,class_id,verdict\nbutter,X:fat,accept\negg,X:fat,maybe\n", "row 3: the verdict is 'maybe'"),
        ("name,class_id,verdict\nbutter,,accept\n", "row 2: it has no object_id"),
        ("subject_id,object_id\nshop:101,X:fat\n", "row 2: it names no food"),
        ("name,class_id,score\nbutter,X:fat,0.7\n", "only 1 matches that a program made"),
        ("name,shelf\nbutter,1\n", "no column 'object_id'"),
        ("# curie_map: [\nname,class_id\nbutter,X:fat\n", "not YAML"),
        ("# curie_map: X\nname,class_id\nbutter,X:fat\n", "curie_map is malformed"),
        (f"# a: {'[' * 5000}\nname,class_id\nbutter,X:fat\n", "not YAML"),
        ("", "holds no verdicts"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_imports_nothing(store, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(KgfoodError, match=f"bad.csv.*{message}"):
        curation.import_verdicts(store, "bad.csv")
    assert not store.verdicts.exists()


CELLS = st.text("a é\t\n\"'#=,;:-", min_size=1, max_size=8).map(lambda t: t.strip("' \t\n")).filter(bool)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=4))
def test_quotes_separators_and_formulas_survive_the_file(tmp_path, cells):
    rows = [{"subject_id": "name:a", "subject_label": a, "object_id": "X:1", "comment": b} for a, b in cells]
    write_sssom(MappingSet(rows), tmp_path / "v.tsv")
    read = read_sssom(tmp_path / "v.tsv")
    assert [(row["subject_label"], row["comment"]) for row in read.rows] == cells
    assert read.notes == []


def test_a_column_of_row_numbers_does_not_hide_the_header(tmp_path):
    write_sssom(MappingSet([{"#": "1", "object_id": "X:1"}], ["#", "object_id"]), tmp_path / "v.tsv")
    assert read_sssom(tmp_path / "v.tsv").rows[0]["#"] == "1"
