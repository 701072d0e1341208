"""Pictures that a game draws: safe drawings read from SVG sheets, and laid out in bands."""

from rulekit.pictures.art import ArtError, Drawing, read_art
from rulekit.pictures.picture import Band, Item, draw_picture

__all__ = ["ArtError", "Band", "Drawing", "Item", "draw_picture", "read_art"]
