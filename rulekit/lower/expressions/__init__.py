"""Lowers terms: single values, lists, and sets of cells."""
