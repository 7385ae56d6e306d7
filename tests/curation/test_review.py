import json

from kgfood.api import curation
from kgfood.api.review import review


def test_the_most_used_doubts_come_first_and_settled_ones_go(store):
    doubts = review(store)
    assert doubts["uses"].is_sorted(descending=True)
    assert "butter" not in doubts["name"]
    assert doubts.filter(name="egg")["reason"].item() == "unlinked"
    salt = doubts.filter(name="salt").row(0, named=True)
    assert salt["reason"] == "close call"
    assert {salt["class_id"], salt["runners_up"].split()[0]} == {"X:salt1", "X:salt2"}
    uses = store.fetch(
        "select (select count(*) from named_recipe_ingredients where ingredient = 'salt')"
        " + (select count(*) from named_examples where 'salt' in (source, target))"
    )
    assert salt["uses"] == uses.item()

    curation.accept(store, "salt")
    curation.no_class_fits(store, "egg")
    curation.reject(store, "butter")
    assert set(review(store)["name"]) == set(doubts["name"]) - {"salt", "egg"} | {"butter"}


def test_a_list_of_ones_own(store):
    names = ["qqqq", "Salt", "butter", "", "salt ", "zzzz"]
    curation.no_class_fits(store, "zzzz")
    assert review(store, names).select("name", "uses", "reason").rows() == [
        ("Salt", 2, "close call"),
        ("qqqq", 1, "unlinked"),
    ]
    assert review(store, []).is_empty()


def test_from_review_sheet_to_export_on_the_command_line(store, run, tmp_path):
    (tmp_path / "pantry.txt").write_text("salt\nqqqq\nbutter\n")
    header, *rows = run("kgfood", "review", "pantry.txt", "--format", "csv").stdout.splitlines()
    filled = [row + ("none" if row.startswith("qqqq") else "accept") for row in rows]
    (tmp_path / "sheet.csv").write_text("\n".join([header, *filled]))
    run("kgfood", "curate", "import", "sheet.csv")
    run("kgfood", "curate", "override", "butter", "fat", "--comment", "any fat")
    listed = json.loads(run("kgfood", "curate", "list", "--format", "json").stdout)
    assert {row["name"]: row["verdict"] for row in listed} == {
        "qqqq": "none",
        "salt": "accept",
        "butter": "accept",
    }
    assert "3 rows" in run("kgfood", "export", "links", "out.sssom.tsv", "--names", "pantry.txt").stderr
    assert "no class 'lard'" in run("kgfood", "curate", "reject", "butter", "lard", fails=True).stderr
