"""Turns figures into findings, and says what to change."""
