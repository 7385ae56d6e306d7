"""Vocabularies, recipes and substitution examples, read from files."""
