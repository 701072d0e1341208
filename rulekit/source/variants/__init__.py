"""Lays one tree over another: a variant on its base, a seat's values, a test's own values."""
