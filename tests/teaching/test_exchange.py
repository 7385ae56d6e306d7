"""Importing and exporting lessons."""

from pathlib import Path

import pytest

from kgfood.errors import KgfoodError
from kgfood.teaching.exchange import export_lessons, import_lessons
from kgfood.teaching.notebook import Notebook


def gist(notebook):
    return notebook.lessons().select("kind", "source", "target", "recipe", "class_id").rows()


@pytest.fixture
def notebook(starter):
    return Notebook(starter)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".tsv", ".json", ".parquet"])
def test_an_export_imports_as_the_same_lessons_once(notebook, starter, suffix):
    odd = '=Cheese, "cottage"; 1%'
    notebook.add_ingredient(odd, "STARTER:0000003")
    notebook.teach("butter", odd, "flour, eggs")
    notebook.teach("milk", "water", [odd, "rice"])
    notebook.teach("salt", "sugar", never=True)
    expected = gist(notebook)
    notebook.teach("egg", "tofu")
    notebook.undo()
    assert export_lessons(notebook, f"out{suffix}") == 4

    other = Notebook(starter, "other.jsonl")
    assert import_lessons(other, f"out{suffix}")["lessons"] == 3
    assert import_lessons(other, f"out{suffix}")["lessons"] == 0
    assert gist(other) == expected


def test_a_table_as_people_keep_it(notebook):
    Path("mine.csv").write_bytes(
        b"\xef\xbb\xbfIngredient;Substitute;Recipe;Never\r\n"
        b"Butter;Olive oil;2 eggs, flour;\r\n\r\nSalt;Sugar;;YES\r\n"
    )
    import_lessons(notebook, "mine.csv")
    assert gist(notebook) == [
        ("use", "butter", "olive_oil", ["egg", "flour"], None),
        ("never", "salt", "sugar", [], None),
    ]


def test_a_lesson_that_the_file_repeats_after_a_ban_is_taught_again(notebook):
    notebook.teach("butter", "lard", "flour")
    Path("mine.csv").write_text("source,target,recipe,kind\nbutter,lard,,never\nbutter,lard,flour,use\n")
    import_lessons(notebook, "mine.csv")
    assert [str(lesson) for lesson in notebook.taught().lessons] == ["butter -> lard (with flour)"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("buter,lard,", "row 3: There is no ingredient 'buter'. Did you mean 'butter'.*--unknown"),
        ("egg,eggs,", "row 3: The source and the target are both"),
        ("egg,,", "row 3: An ingredient's name is empty"),
        ("egg,tofu,maybe", "row 3: never is 'maybe'"),
    ],
)
def test_a_bad_row_imports_nothing(notebook, path, row, message):
    Path("mine.csv").write_text(f"source,target,never\nbutter,lard,\n{row}\n")
    with pytest.raises(KgfoodError, match=f"mine.csv, {message}"):
        import_lessons(notebook, "mine.csv")
    assert not path.exists()


def test_unknown_names_can_be_skipped_or_added(notebook):
    Path("mine.csv").write_text("source,target\nbutter,lard\nmilk,pea drink\nyogurt,Pea drinks\n")
    assert import_lessons(notebook, "mine.csv", unknown="skip")["skipped: unknown ingredient"] == 2
    import_lessons(notebook, "mine.csv", unknown="add")
    assert [row[:3] for row in gist(notebook)][1:3] == [
        ("add", None, "pea drink"),
        ("use", "milk", "pea drink"),
    ]
    assert gist(notebook)[-1][2] == "pea drink"


def test_export_never_overwrites_lessons(notebook, path):
    notebook.teach("butter", "lard")
    Path("theirs.jsonl").write_text('{"kgfood_lessons": 1}\n')
    for taken in (path, "theirs.jsonl"):
        with pytest.raises(KgfoodError, match="lessons"):
            export_lessons(notebook, taken)
    assert Path("theirs.jsonl").read_text() == '{"kgfood_lessons": 1}\n'


def test_export_never_overwrites_the_verdicts(notebook):
    with pytest.raises(KgfoodError, match="verdicts"):
        export_lessons(notebook, notebook.store.verdicts)


def test_a_yes_or_no_column_of_another_name_is_not_skipped(notebook, path):
    Path("mine.csv").write_text("source,target,Don't use,notes\nbutter,lard,yes,greasy\nbutter,ghee,,\n")
    with pytest.raises(KgfoodError, match="says yes or no"):
        import_lessons(notebook, "mine.csv")
    assert not path.exists()
    Path("mine.csv").write_text("source,target,Avoid,notes\nbutter,lard,yes,greasy\n")
    import_lessons(notebook, "mine.csv")
    assert notebook.lessons()["kind"].to_list() == ["never"]


def test_an_oversized_import_is_refused_unread(notebook):
    with Path("huge.jsonl").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(KgfoodError, match="limit of 64 MiB"):
        import_lessons(notebook, "huge.jsonl")
