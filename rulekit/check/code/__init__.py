"""Checks expressions and statements, and gives their terms and actions."""
