"""Parses the small language inside values: its expressions and statements."""
