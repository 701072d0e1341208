"""Checks expressions, and gives their terms."""
