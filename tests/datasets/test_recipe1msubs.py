import pickle
import shutil
from collections import OrderedDict

import pytest

from kgfood.api.datasets import load_dataset
from kgfood.datasets import bundled
from kgfood.errors import KgfoodError
from kgfood.steps.provenance import records_of

WORDS = {0: "<end>", 1: ["egg", "eggs", "eggs"], 2: ["butter"], 3: ["oil"], 4: "<pad>"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Tiny files in the official layout."""
    folder = tmp_path / "sources"
    folder.mkdir()
    monkeypatch.setenv("KGFOOD_DATA", str(folder))
    state = pickle.dumps({"idx2word": WORDS}, protocol=2)[2:-1]
    (folder / "vocab_ingrs.pkl").write_bytes(
        b"\x80\x02cinv_cooking.datasets.vocabulary\nVocabulary\n)\x81" + state + b"b."
    )
    for split in ("train", "val", "test"):
        rows = [
            {"id": split, "ingredients": [["eggs"], ["butter"], ["egg"]], "subs": ("butter", "oil")},
            {"id": f"lone {split}", "ingredients": [["egg"], ["eggs"]], "subs": ("eggs", "oil")},
        ]
        (folder / f"{split}_comments_subs.pkl").write_bytes(pickle.dumps(rows))
    shutil.copy(bundled.ONTOLOGY, folder / "foodon-2020-01-29.owl")
    return folder


def test_spellings_merge_lone_recipes_go_and_other_bytes_are_not_called_official(folder, store):
    load_dataset(store, "recipe1msubs")
    assert store.fetch("from ingredients").rows() == [(0, "egg"), (1, "butter"), (2, "oil")]
    assert store.fetch("select split, source, target from named_examples order by example_id").rows() == [
        (split, "butter", "oil") for split in ("train", "val", "test")
    ]
    record = records_of(store)["dataset"]
    assert record.counts["examples dropped: fewer than two ingredients"] == 3
    assert record.settings["name"] == "recipe1msubs (modified)"


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("val_comments_subs.pkl", pickle.dumps(OrderedDict()), "collections.OrderedDict"),
        ("val_comments_subs.pkl", pickle.dumps([{"id": 1}]), "not laid out"),
        ("vocab_ingrs.pkl", pickle.dumps([]), "not laid out"),
        ("foodon-2020-01-29.owl", b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
    ],
)
def test_a_bad_file_is_named_and_the_store_stays(folder, store, file, content, message):
    (folder / file).write_bytes(content)
    before = store.path.read_bytes()
    with pytest.raises(KgfoodError, match=message) as error:
        load_dataset(store, "recipe1msubs")
    assert file in str(error.value)
    assert store.path.read_bytes() == before
