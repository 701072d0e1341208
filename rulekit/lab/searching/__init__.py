"""Tries other values of a game's numbers."""
