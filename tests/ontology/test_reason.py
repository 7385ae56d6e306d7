import shutil
import sys

import pytest

from kgfood.errors import KgfoodError

needs_java = pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java")


@needs_java
@pytest.mark.parametrize("syntax", ["ttl", "ofn"])
def test_inferred_parents_are_added_without_following_imports(read, samples, syntax, tmp_path, monkeypatch):
    (tmp_path / "planted.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    python_module = "<http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module>"
    ontology = read(samples[syntax], f"<file:///local> {python_module} 'planted' .", reason=True)
    assert ontology.parents.rows() == [
        ("FOOD:2", "FOOD:1", "asserted"),
        ("FOOD:2", "fruit:RedFruit", "inferred"),
        ("fruit:RedFruit", "FOOD:1", "definition"),
    ]
    assert "planted" not in sys.modules


@needs_java
def test_an_inconsistent_ontology_is_reported(read):
    with pytest.raises(KgfoodError, match="contradicts itself"):
        read(":1 a owl:Class ; owl:disjointWith :2 . :2 a owl:Class . :pea a :1, :2 .", reason=True)


def test_without_java_the_message_says_so(read, samples, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(KgfoodError, match="needs Java"):
        read(samples["ttl"], reason=True)
