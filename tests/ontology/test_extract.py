import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgfood.ontology.curies import make_curies


@pytest.mark.parametrize(
    ("said", "deprecated"),
    [
        ("owl:deprecated true", True),
        ("owl:deprecated 'true'@en", True),
        ("owl:deprecated ' True '", True),
        ("rdfs:label 'obsolete: pear'@en", True),
        ("rdfs:label 'Obsolete pear', 'pear'", True),
        ("rdfs:label 'pear (obsolete)'", True),
        ("rdfs:subClassOf oio:ObsoleteClass", True),
        ("a owl:DeprecatedClass", True),
        ("owl:deprecated false", False),
        ("owl:deprecated 'false'@en ; rdfs:label 'obsolete unit'", False),
        ("rdfs:label 'pear' ; oio:hasSynonym 'obsolete pear'", False),
    ],
)
def test_deprecation(read, said, deprecated):
    assert read(f":1 a owl:Class ; {said} .").classes["deprecated"][0] == deprecated


@pytest.mark.parametrize("written", [":2", "'X:2'", "'X_2'@en", "' http://purl.obolibrary.org/obo/X_2 '"])
def test_replacements_as_editors_write_them(read, written):
    assert read(f":1 a owl:Class ; obo:IAO_0100001 {written} .").classes["replaced_by"].item() == "X:2"


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        ("'garden pea'@en, 'pea'@en", "pea"),
        ("'Pisum'@la, 'pea', 'peas'@en-US, 'garden pea'@en", "garden pea"),
        ("'Pisum'@la, 'pea', 'peas'@en-US", "peas"),
        ("'Pisum'@la, 'garden pea'", "garden pea"),
        ("'Pisum'@la, 'Erbse'@de", "Erbse"),
    ],
)
def test_all_labels_are_kept_and_one_is_shown(read, labels, shown):
    ontology = read(f":1 a owl:Class ; rdfs:label {labels} .", f":1 rdfs:label {labels} .")
    assert ontology.classes["label"].item() == shown
    assert len(ontology.labels) == labels.count(",") + 1


def test_a_class_with_no_label_is_named_by_its_iri_only_if_that_is_words(read):
    ontology = read(":1 a owl:Class . <http://example.org/pizza#GoatsCheese_topping> a rdfs:Class .")
    assert ontology.classes["label"].to_list() == ["X:1", "Goats Cheese topping"]
    assert ontology.labels["class_id"].to_list() == ["pizza:GoatsCheese_topping"]


def test_skos_labels(read):
    ontology = read(":1 a owl:Class ; skos:prefLabel 'pea'@en ; skos:altLabel 'garden\\n  pea '@en .")
    assert ontology.labels.select("label", "kind").rows() == [("garden pea", "alternative"), ("pea", "label")]


def test_junk_synonyms_are_dropped_and_counted(read):
    ontology = read(
        f""":1 a owl:Class ; rdfs:label '001  citrus fruits (fc) (ccpr)' ; oio:hasExactSynonym
        <http://example.org/a>, 'https://example.org/Citrus', ' ', '{"a fruit that is sour " * 4}' ."""
    )
    assert ontology.labels["label"].to_list() == ["001 citrus fruits (fc) (ccpr)"]
    assert ontology.dropped == {
        "names that are IRIs": 2,
        "empty names": 1,
        "synonyms that are definitions": 1,
    }


@pytest.mark.parametrize(
    ("axiom", "parents"),
    [
        (":1 rdfs:subClassOf [ owl:intersectionOf (:2 [ owl:intersectionOf (:3 :4) ]) ]", [2, 3, 4]),
        (":1 owl:equivalentClass [ owl:intersectionOf (:2 [ owl:someValuesFrom :3 ]) ]", [2]),
        ("[ owl:intersectionOf (:2 :3) ] owl:equivalentClass :1", [2, 3]),
        (":1 owl:intersectionOf (:2 :3)", [2, 3]),
        (":2 owl:equivalentClass :1", [2]),
        (":1 rdfs:subClassOf [ owl:unionOf (:2 :3) ], [ owl:someValuesFrom :3 ], owl:Thing, :1", []),
        (":1 rdfs:subClassOf _:a . _:a owl:intersectionOf (_:a :2)", [2]),
    ],
)
def test_parents(read, axiom, parents):
    found = read(axiom + " .").parents.filter(class_id="X:1")
    assert found["parent_id"].to_list() == [f"X:{parent}" for parent in parents]


def test_a_parent_both_asserted_and_defined_is_one_row(read):
    ontology = read(":1 rdfs:subClassOf :2 ; owl:equivalentClass [ owl:intersectionOf (:2) ] .")
    assert ontology.parents.rows() == [("X:1", "X:2", "asserted")]


def test_curies():
    expected = {
        "http://purl.obolibrary.org/obo/FOODON_03301605": "FOODON:03301605",
        "http://purl.obolibrary.org/obo/NCIT_C25": "NCIT:C25",
        "http://mirror.example/obo/FOODON_03301605": "FOODON2:03301605",
        "http://www.ebi.ac.uk/efo/EFO_0000001": "EFO:0000001",
        "http://example.org/ontologies/pizza/2005/10/18/pizza.owl#Ham": "pizza:Ham",
        "http://example.org/fats/v1.2/Omega_3": "fats:Omega_3",
        "https://schema.org/Recipe": "schema:Recipe",
        "http://example.org/skos#Pea": "skos2:Pea",
        "urn:food:pea": "food:pea",
    }
    assert make_curies(expected) == expected


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(["/", "#", ":", "_", "a", "a2", "/obo/", "12345"])).map("".join)))
def test_curies_are_distinct_and_independent_of_order(tails):
    iris = sorted({f"http://e.org/{tail}" for tail in tails})
    curies = make_curies(iris)
    assert len(set(curies.values())) == len(iris)
    assert curies == make_curies(iris[::-1])
    assert all(iri.endswith(curie.partition(":")[2]) for iri, curie in curies.items())
