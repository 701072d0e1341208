"""Lowers actions: control flow, and the verbs that change the game."""
