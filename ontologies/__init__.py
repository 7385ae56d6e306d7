"""The starter ontology, the catalogue of pinned sources and the linker's word lists."""
