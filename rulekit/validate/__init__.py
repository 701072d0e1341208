"""Finds a designer's mistakes: by reading the rules, running their tests, and playing them."""
