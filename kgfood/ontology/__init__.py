"""Reading ontologies, and walking their class hierarchy."""
