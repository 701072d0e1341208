"""The records and constants that this folder is linked with, by `lower/board_links.py`."""

from collections.abc import Callable

from rulekit.core.prelude import Ints, Record


class Surface(Record):
    """One board on the table."""

    first: int  # the cell that stands for all of it
    places: Ints  # a list of its cells and links
    is_screened: bool
    sights: int  # where its rows of SIGHTS start
    adrift: Ints  # a list, while sampling: the pieces on it that the seat cannot place
    turns: Ints  # a list of the addresses of matrices that turn and mirror a shape; or none
    line_turns: Ints  # the same, for a straight line along a row
    width: int
    height: int
    grid: Ints  # by y * width + x: a cell, or 0


HAS_STACKS: bool
HAS_FOOTPRINTS: bool  # whether a piece may cover several cells
HAS_HIDDEN_BOARDS: bool
HAS_SCREENS: bool  # whether it may be secret where on a board a piece is
HAS_SPOTS: bool  # whether events say which cells a piece covers, and who cannot tell
HAS_SHAPES: bool  # whether a hidden piece may cover several cells

SHAPE: int  # with shapes, in a piece's record: the key of the shape that goes with its face
FURTHER_BIT = 16  # a second set of viewers starts here: see `Piece.seen` and KNOWN_CELLS
ADRIFT: int  # these four are described in `lower/sites.py`
CELL_UNKNOWN: int
CELL_CLEAR: int
CELL_HELD: int

# The state
BENEATH: Ints  # by piece, in a stack
NEXT_CELL: Ints  # by cell: the next that its piece covers
KNOWN_CELLS: Ints  # behind a screen: who knows whether each is empty; further up, what is on it
KNOWN_KINDS: Ints  # by cell: what it was shown to hold a part of

# Constants
SURFACE_OF: Ints  # by cell
SCREENED: Ints  # a list of surfaces
SIGHTS: Ints  # by a piece's owner, who sees where it is; then its face. -1 if that can change.
POINT_OF: Ints  # by cell: y * SPAN + x
SPAN: int
FIRST_LINK: int
MAY_STAND: Ints  # by kind: for each cell, whether the rules could put one there

# Working memory
STACKED: Ints  # a list of pieces
FOOTPRINT: Ints  # a list of cells, as are the next two
LEFT_CELLS: Ints
OTHER_CELLS: Ints
NEEDS: Ints  # by cell: what the seat that samples knows of it
FACE_WANTED: Ints  # by piece: the sort of face that it must be dealt, or 0 for any
OUTLINE_OF: Ints  # by piece: a list of points, or 0 if it covers one cell
TURNS_OF: Ints  # by piece: the ways in which that may lie
OUTLINES: Ints

# Problems
BAD_FOOTPRINT: int
NOWHERE: int

# Notes
NOTE_BLOCKED: int
NOTE_HIDE: int
NOTE_LOOK: int

board_viewers: Callable[[int], int]  # by an index of SIGHTS
