"""The record and constants that `trials.py` is linked with."""

from rulekit.core.prelude import Ints, Record


class Trial(Record):
    begun: int  # games
    ended: int
    unfinished: int
    spent: int  # effort: steps, and their like for work that takes none
    seed: int  # of the game in play
    made: int  # its moves so far
    left: int  # its options; 0 between games
    has_effects: bool  # whether a move has ever changed the table, or games have ended differently
    result: int  # a code for how the last game ended, or 0


trial: Trial
MADE: Ints  # the code of each move
PICKED: Ints  # its index among the options
WANTED: Ints  # the codes to play again
WAS_LEGAL: Ints  # by choice: whether it has ever been an option
START: Ints  # the world at a game's first decision, until `has_effects`
LONGEST: int
MEASURES: int
