"""Readers and writers of the file formats that people bring."""
