"""Agents that learn substitutions from examples."""
