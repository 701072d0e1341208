"""Lowers what players decide: the decisions, their options, and the strategies' preferences."""
