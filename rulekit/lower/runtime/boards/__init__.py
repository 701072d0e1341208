"""Stacks, pieces on several cells, and boards with secrets. A game without them links none."""
