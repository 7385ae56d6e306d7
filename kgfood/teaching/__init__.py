"""A person teaches the agent: lessons, names as people type them, and explained suggestions."""
