"""The IRIs of the RDF, OWL, SKOS and OBO terms that the readers know."""

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

BASE = "file:///local"
"""What relative IRIs resolve against. It is not the file's path, so that moving a file changes no id."""

TYPE = RDF + "type"
FIRST = RDF + "first"
REST = RDF + "rest"
LABEL = RDFS + "label"
SUBCLASS_OF = RDFS + "subClassOf"
EQUIVALENT_CLASS = OWL + "equivalentClass"
INTERSECTION_OF = OWL + "intersectionOf"
DEPRECATED = OWL + "deprecated"
IMPORTS = OWL + "imports"
VERSION_IRI = OWL + "versionIRI"
VERSION_INFO = OWL + "versionInfo"

REPLACED_BY = (OBO + "IAO_0100001", "http://purl.org/dc/terms/isReplacedBy")

LABEL_KINDS = {
    LABEL: "label",
    SKOS + "prefLabel": "label",
    OBO_IN_OWL + "hasExactSynonym": "exact",
    OBO_IN_OWL + "hasSynonym": "synonym",
    OBO_IN_OWL + "hasNarrowSynonym": "narrow",
    OBO_IN_OWL + "hasBroadSynonym": "broad",
    OBO_IN_OWL + "hasRelatedSynonym": "related",
    SKOS + "hiddenLabel": "related",
    SKOS + "altLabel": "alternative",
    OBO + "IAO_0000118": "alternative",  # alternative label
    OBO + "IAO_0000111": "alternative",  # editor preferred term
}
"""The properties that name a class, with the kind of name that each gives."""
