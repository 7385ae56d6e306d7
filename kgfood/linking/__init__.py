"""Matching names to ontology classes, and recipe lines to ingredients."""
