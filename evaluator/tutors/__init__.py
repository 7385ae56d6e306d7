"""Tutors: the order in which a learner is given its examples."""
