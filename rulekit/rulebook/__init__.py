"""A printable rulebook for any game, with its pieces to cut out."""

from rulekit.rulebook.book import rulebook_html

__all__ = ["rulebook_html"]
