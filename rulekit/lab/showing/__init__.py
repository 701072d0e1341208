"""Writes reports for people: sentences, tables, charts and files."""
