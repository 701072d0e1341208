"""A printable rulebook for any game, with its pieces to cut out."""

from rulekit.rulebook.book import cards_html, rulebook_html
from rulekit.rulebook.sheets import Printing, changed_cards

__all__ = ["Printing", "cards_html", "changed_cards", "rulebook_html"]
