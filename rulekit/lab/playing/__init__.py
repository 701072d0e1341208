"""Chooses the bots, trains them, and plays the games of each experiment."""
