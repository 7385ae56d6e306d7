"""Knowledge-graph preprocessing for ingredient substitution."""
