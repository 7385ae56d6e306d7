"""Knowledge-graph preprocessing for ingredient substitution."""

__version__ = "0.1.0"
