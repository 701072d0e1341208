"""Reads the sections of a rule file into declarations, and gives their JSON Schema."""
