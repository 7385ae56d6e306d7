import subprocess
import sys

import polars as pl
import pytest

from kgfood.api import curation
from kgfood.api.build import link_vocabulary
from kgfood.api.datasets import load_dataset
from kgfood.api.review import review
from kgfood.errors import KgfoodError
from kgfood.linking.sssom import read_sssom
from kgfood.linking.verdicts import apply_verdicts, read_verdicts


def said(store):
    return curation.list_verdicts(store).select("name", "verdict", "class_id").rows()


def test_accepting_confirms_the_best_match_and_can_add_a_class(store, links):
    assert curation.accept(store, "Butter") == "X:butter"
    curation.accept(store, "butter", "X:margarine")
    assert links("butter") == ["X:butter", "X:margarine"]
    assert (
        store.fetch("select score, curated from named_links where ingredient = 'butter'").rows()
        == [(1, True)] * 2
    )


@pytest.mark.parametrize("text", ["X:fat", "x:FAT", "X_fat", " Fat ", "http://purl.obolibrary.org/obo/X_fat"])
def test_overriding_changes_links_and_features(store, links, text):
    curation.override(store, "butter", text)
    assert links("butter") == ["X:fat"]
    hops = store.fetch("select hops from named_features where ingredient = 'butter' and class_id = 'X:fat'")
    assert hops.item() == 1


def test_a_rejection_gives_way_to_a_runner_up_only_over_the_threshold(store, links):
    [first] = links("salt")
    assert curation.reject(store, "salt") == first
    assert links("salt") == list({"X:salt1", "X:salt2"} - {first})
    curation.reject(store, "salt")
    assert links("salt") == []


def test_later_verdicts_turn_earlier_rows_around(store, links):
    curation.accept(store, "butter", comment="first")
    curation.no_class_fits(store, "butter", comment="unsure")
    assert (links("butter"), said(store)) == (
        [],
        [("butter", "reject", "X:butter"), ("butter", "none", None)],
    )
    curation.accept(store, "butter", "X:fat")
    curation.override(store, "butter", "X:butter", comment="after all")
    assert said(store) == [("butter", "accept", "X:butter"), ("butter", "reject", "X:fat")]
    assert curation.list_verdicts(store)["comment"].to_list() == ["first | after all", "unsure"]


def test_a_verdict_on_one_spelling_holds_for_the_ingredient(store, links):
    name, other = store.fetch(
        "select i.name, n.name as other from ingredients i join ingredient_names n using (ingredient_id) "
        "where position = 1 order by all limit 1"
    ).row(0)
    curation.accept(store, other.upper().replace("_", " "), "X:fat")
    assert links(name) == ["X:fat"]
    curation.override(store, name, "X:food")
    assert links(name) == ["X:food"]
    assert curation.withdraw(store, name) == 2


def test_withdrawing_restores_the_linkers_choice(store, links):
    curation.override(store, "butter", "X:fat")
    curation.reject(store, "butter", "X:margarine")
    assert curation.withdraw(store, "butter", "fat") == 1
    assert (links("butter"), said(store)) == (["X:butter"], [("butter", "reject", "X:margarine")])
    with pytest.raises(KgfoodError, match="no verdict on 'salt'"):
        curation.withdraw(store, "salt")


@pytest.mark.parametrize(
    ("name", "class_id", "message"),
    [
        ("butter", "X:absent", "has no class 'X:absent'"),
        ("butter", "X:old", "deprecated. Use X:fat"),
        ("butter", "salt", "X:salt1, X:salt2"),
        (" ", "X:fat", "name is empty"),
        ("qqqq", None, "no match to rule on"),
    ],
)
def test_a_verdict_that_cannot_stand_is_not_written(store, name, class_id, message):
    with pytest.raises(KgfoodError, match=message):
        curation.accept(store, name, class_id)
    assert not store.verdicts.exists()


def test_verdicts_outlive_new_settings_a_new_data_set_and_the_store(store, links, release):
    curation.override(store, "butter", "X:fat")
    written = store.verdicts.read_bytes()
    link_vocabulary(store, threshold=0.99)
    assert links("butter") == ["X:fat"]
    store.path.unlink()
    load_dataset(store, "starter")
    assert curation.list_verdicts(store)["status"].item() == "missing"
    release()
    assert (links("butter"), store.verdicts.read_bytes()) == (["X:fat"], written)


def test_a_new_release_reports_outdated_verdicts_with_replacements(store, links, release, caplog):
    curation.override(store, "butter", "X:margarine")
    curation.override(store, "egg", "X:scallion")
    release(":margarine owl:deprecated true ; obo:IAO_0100001 :old .", ":scallion", ":leek")
    assert curation.list_verdicts(store, outdated=True).select("name", "status", "replaced_by").rows() == [
        ("butter", "deprecated", "X:fat"),
        ("egg", "missing", None),
    ]
    assert "butter: X:margarine is deprecated, replaced by X:fat" in caplog.text
    assert links("butter") == ["X:butter"]
    assert set(review(store).filter(reason="outdated verdict")["name"]) == {"butter", "egg"}
    curation.override(store, "butter", "X:fat")
    assert curation.list_verdicts(store, outdated=True)["name"].to_list() == ["egg"]


def test_a_hand_edit_is_applied_and_kept(store, links):
    store.verdicts.write_text(
        "# Verdicts of the bakery\n# license: https://example.org/terms\n# curie_map:\n"
        "#   # the long form\n#   obo: http://purl.obolibrary.org/obo/\n"
        "subject_label\tobject_id\tpredicate_id\tshelf\n"
        "butter\tobo:X_fat\t\t007\n# ask the supplier\negg\tX:fat\tskos:relatedMatch\t=1+1\n"
    )
    assert curation.list_verdicts(store)["status"].to_list() == ["applied", "ignored"]
    assert (links("butter"), links("egg")) == (["X:fat"], [])
    for _ in range(2):
        curation.override(store, "butter", "X:butter")
    kept = read_sssom(store.verdicts)
    assert [row["shelf"] for row in kept.rows] == ["007", "=1+1", ""]
    assert kept.notes == ["Verdicts of the bakery", "the long form", "ask the supplier"]
    assert kept.metadata["license"] == "https://example.org/terms"
    assert links("butter") == ["X:butter"]


def test_a_broken_row_is_named_and_the_file_left_alone(store):
    text = "subject_label\tobject_id\tpredicate_modifier\nbutter\tX:fat\t\negg\tX:fat\tmaybe\n"
    store.verdicts.write_text(text)
    with pytest.raises(KgfoodError, match=r"kgfood\.sssom\.tsv, row 3: .*Write Not"):
        curation.accept(store, "salt")
    assert store.verdicts.read_text() == text


def test_verdicts_apply_to_matches_of_names_outside_the_vocabulary(store):
    curation.override(store, "Crème d'Isigny", "X:fat")
    curation.reject(store, "shea butter", "X:butter")
    curation.no_class_fits(store, "salt lamp")
    names = ["shea butter", "creme  d'isigny", "salt lamp", "butter", "SHEA_BUTTER"]
    rows = [(0, 1, "X:butter"), (0, 2, "X:fat"), (2, 1, "X:salt1"), (3, 1, "X:butter"), (4, 1, "X:butter")]
    matches = pl.DataFrame(rows, ["position", "rank", "class_id"], orient="row").with_columns(score=0.7)
    verdicts = read_verdicts(store.verdicts, store.fetch("from classes"))
    assert apply_verdicts(matches, names, verdicts).rows() == [
        (0, 1, "X:fat", 0.7, False),
        (1, 1, "X:fat", 1.0, True),
        (3, 1, "X:butter", 0.7, False),
    ]


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    script = """if True:
        import sys, pathlib, polars as pl
        from kgfood.linking import amend, release, sssom
        texts = dict.fromkeys(["class_id", "label", "iri", "replaced_by"], str)
        classes = pl.DataFrame(schema={**texts, "deprecated": bool})
        file = amend.VerdictFile(pathlib.Path("v.sssom.tsv"), release.Release(classes), {})
        for number in range(15):
            row = amend.verdict_row(f"{sys.argv[1]} {number}", "none", None)
            file.add(sssom.MappingSet([row]), exclusive=True)
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(read_sssom(tmp_path / "v.sssom.tsv").rows) == 45


def test_a_failed_write_leaves_the_file_whole(store, monkeypatch):
    curation.accept(store, "butter")
    before = store.verdicts.read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        curation.accept(store, "salt")
    assert store.verdicts.read_bytes() == before


def test_a_verdict_is_saved_while_a_reader_holds_the_store(store, links, monkeypatch, caplog):
    monkeypatch.setattr("kgfood.store.PATIENCE", 0)
    with store.read():
        curation.override(store, "butter", "X:fat")
    assert "The verdicts are saved" in caplog.text
    assert said(store) == [("butter", "accept", "X:fat")]
    assert links("butter") == ["X:fat"]
