"""Streams examples through tutors and learners, and measures the ranks."""
