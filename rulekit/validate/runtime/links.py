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


trial: Trial
MADE: Ints  # the code of each move
PICKED: Ints  # its index among the options
WANTED: Ints  # the codes to play again
LONGEST: int
MEASURES: int
