"""The records and constants that the learner is linked with. `learning/features.py` fills them.

A position is read as inputs. Each adds a multiple of its row of weights to the sums of the units.
Unit 0 and the unit with the seat's number count as they are. Those after the seats' count where
they are positive, up to FIRST_GATED. From there they come in pairs, the second scaling the first.
"""

from rulekit.core.prelude import Floats, Ints, Record


class Input(Record):
    """How to read one word: a stat, or a value of an option."""

    sort: int
    row: int  # its first
    shared_row: int  # the first of those that it shares with other cells or spaces, or 0
    size: int  # how many values a category has; for a number, the step between its first knots
    centre: int
    scale: int
    most_exact: int  # each number from 9 to this has a row of its own too


class Trait(Record):
    """How to count pieces by one of their stats."""

    word: int  # of a piece
    is_player: bool
    low: int
    step: int
    size: int
    slot: int  # in a group: the first for its values
    paired_slot: int  # the first for each face with each value, or 0
    total: int  # in a group's totals, or -1


class Pattern(Record):
    """Some cells whose codes, read as one number, are looked up in two tables."""

    cells: Ints  # a list
    images: Ints  # for each reading, the least that a mirror image of it has
    shared: int  # where its table starts in the weights
    local: int  # as does the table for this place and seat 1
    seat_stride: int


class Mind(Record):
    weights: Floats
    seat: int  # whose view is perceived
    base: Ints  # a copy of the state that was perceived
    inputs: int  # how many are noted
    held_slots: int  # how many slots the base fills
    last_piece: int  # the highest number that it has used
    first_changed: int  # word of the stats
    last_changed: int
    changed_slots: int
    changed_pieces: int
    changed_cells: int
    has_moved: bool  # whether a trial changed a piece or a number
    has_gained: bool  # whether the seat holds more pieces after it
    has_changed: bool  # whether it changed anything
    board_sum: float
    deciding_board_sum: float  # as it counts for a seat that decides next
    is_audited: bool  # whether to measure how far samples disagree
    nested_trials: int


class Practice(Record):
    words: int  # of LESSONS in use
    lessons: int
    game_words: int  # where this game's room ends
    steps: int
    effort: int
    ended: int  # games
    decisions: int  # in those
    opening: int  # decisions to make at random
    tastes: int  # a seed for the seats' tastes in this game, or 0
    opened: float  # the share of games that open at random
    lasting: float  # how much of a return comes from beyond the next position
    taste: float  # the most that a seat's taste adds to a move's value, in an even game
    margin_share: float  # of a result that is the final lead, and not winning
    rate: float
    pattern_rate: float


class Step(Record):
    """A position of the game in practice, from one seat's view."""

    seat: int
    lesson: int  # its offset in LESSONS, or -1
    is_explored: bool  # the move that led here was not the best
    value: float


class Lesson(Record):
    """Its inputs follow, each an amount and a row in one word, and then the code of each cell."""

    target: int
    seat: int
    decides: bool
    inputs: int


mind: Mind
practice: Practice

HAS_LEARNER: bool
HAS_STAKES: bool
STAKE_UNIT: int  # a return of this size counts as a win does
LONGEST_GAME: int

# Sorts of input
NUMBER_INPUT: int
LINEAR_INPUT: int
CATEGORY_INPUT: int
PLAYER_INPUT: int
PIECE_INPUT: int
KNOTS: int  # rows on each side of 0
FIXED_ONE: int  # 1, where a fraction is kept in an integer

# Weights
WIDTH: int  # of a row
FIRST_GATED: int
HEADS: int  # rows that weigh the units: one that is shared, and one for each seat
# By decision: how far two samples disagree on the gap between two options. At 0, the usual length.
SPREADS: int
MODELS: Ints  # by player: the address of their weights
TEMPERATURES: Floats  # by player: how near to the best, in an even game, a move is as good
OPENINGS: Ints  # by player: the decisions of a game in which they choose more loosely
SQUARES: Floats  # laid out as weights are: the summed squares of their gradients

# Rows
PACES: Ints  # by row: the share of a step that it takes, where FIXED_ONE is all of it
SEAT_ROWS: int
OUT_ROWS: int
TURN_ROWS: int
DECISION_ROWS: int  # by decision * PLAYERS + relative decider; decision 0 is somebody else's phase
CHOICE_ROWS: int
SLOT_ROWS: int  # two for each slot
SHARE_ROWS: int  # by holder * FACE_COUNT + face

# What is read
STAT_INPUTS: int  # by (seat - 1) * STATS_SIZE + word
READ_WORDS: Ints  # a list: each word of the stats that has an input, times 2, plus 1 if 0 is one
VALUE_INPUTS: int  # by choice * OPTION_SIZE + position
PROGRESS_INPUT: int
GAUGE_INPUTS: int  # for each gauge: the lead over the best, the lead over the rest, one's own
GAUGES: Ints  # a list: each gauge's number, times 2, plus 1 if the others' may be read
IS_MOVE: Ints  # by decision, as is the next
IS_ON_BOARD: Ints

# Counts of pieces. Slots are of holdings, of groups, of spots, and then totals.
FACE_COUNT: int  # face 0 stands for any
FACE_OF: Ints  # by entry * LEVEL_SLOTS + level
GROUP_OF: Ints  # by ((seat - 1) * (PLACES + 1) + place) * (PLAYERS + 1) + owner
UNSEEN_GROUP_OF: Ints  # by (seat - 1) * (PLACES + 1) + place, as is the next
END_GROUP_OF: Ints  # that of a pile's top; its bottom's is the next. 0 for other places
HOLDERS: int  # 0 where no seat holds anything
HOLDER_OF: Ints  # by relative seat
GROUP_SLOTS: int  # the first
GROUP_SIZE: int
GROUP_WRAP: int  # slots beyond this many fall on earlier ones
SPOT_SLOTS: int
SPOT_CODES: int
SPOT_CODE_OF: Ints  # by relative owner * FACE_COUNT + face, as is the next
CELL_CODE_OF: Ints
TOTAL_SLOTS: int
TRACK_TOTALS: int  # by relative owner
GROUP_TOTALS: int
TRAITS: int
TRAIT_COUNT: int
PILES: Ints  # a list of places

# Patterns
PATTERNS: int
PATTERN_COUNT: int
CELL_CODES: int
THROUGH: Ints  # by cell: a list of pairs, each a pattern and the worth of this cell's digit in it

# Working memory
INPUT_ROWS: Ints  # as offsets in the weights
INPUT_AMOUNTS: Floats
BASE_SUMS: Floats
UNIT_SUMS: Floats
HEAD: Floats
GRADIENT: Floats
COUNTS: Ints  # by slot, as are the next two
BASE_COUNTS: Ints
IS_CHANGED: Ints
HELD_SLOTS: Ints
CHANGED_SLOTS: Ints
CHANGED_PIECES: Ints
CHANGED_CELLS: Ints
SEES: Ints  # by place
CODE_AT: Ints  # by cell
READINGS: Ints  # by pattern
GAUGED: Ints  # by player
TRIED: Ints  # the option on trial
NESTS: Ints  # for each depth: a state, and then its options
NEST_SIZE: int
MOST_NESTS: int
MOST_NESTED_OPTIONS: int
DISAGREEMENTS: Ints  # by decision: a sum of squares, and how many
STEPS: int
LESSONS: Ints
LESSON_ROOM: int
GAME_ROOM: int  # of that, for one game
LESSON_STARTS: Ints
RETURNED: Floats  # by player
