"""Turns games into figures with intervals."""
