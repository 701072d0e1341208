"""Checks statements, and gives their actions."""
