"""Pictures that a game draws: safe drawings read from SVG sheets, and laid out in bands."""

from rulekit.present.pictures.art import ArtError, Drawing, check_art, read_art
from rulekit.present.pictures.picture import Band, Item, draw_picture

__all__ = ["ArtError", "Band", "Drawing", "Item", "check_art", "draw_picture", "read_art"]
