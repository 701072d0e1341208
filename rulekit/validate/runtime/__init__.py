"""Code in the core's subset of Python, which runs inside a game's module."""
