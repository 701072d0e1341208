"""The sizes of cards and of paper, by name: across and down, in millimetres."""

CARD_SIZES = {"poker": (63, 88), "bridge": (57, 88), "mini": (44, 63), "square": (63, 63)}
USUAL_SIZE = "poker"
PAPER_SIZES = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
