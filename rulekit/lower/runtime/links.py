"""The records, constants and generated functions that the run-time library is linked with.

Players, pieces and places count from 1. A set of viewers has bit 0 for spectators, and a bit for
each player. A list is the address of its length, which its items follow.
"""

from collections.abc import Callable

from rulekit.core.prelude import Ints, Record


class Game(Record):
    """The start of a state. The world follows it, and then the stack, up to `top`."""

    dice: int
    block: int
    frame: int
    top: int
    halted: bool
    depth: int  # of rules running inside one another
    setting_up: bool
    cancelled: bool
    last_made: int  # a piece
    turn: int  # whose
    turn_depth: int  # of turns inside one another, counted only where the rules allow that
    decision: int  # which one is waiting, or 0
    decider: int
    handled: int  # a piece that is being moved because the decider chose it, or 0
    asked: int  # the list of local values that the decision's options depend on
    asked_seats: int  # in this pass of a loop, where seats drop out
    last_out: int  # the site at which a seat last dropped out
    decisions: int  # how many have been made
    outcome: int
    ending: int
    winners: int
    is_guess: bool  # whether it comes of a sample, with secrets made up
    untold: int  # the viewers that `seen by` leaves out
    phase: int  # the player who is going through a simultaneous phase, or 0
    phase_done: int
    phase_worlds: int  # the world as the phase began, then each player's result; or 0
    phase_block: int
    phase_frame: int
    phase_top: int
    phase_depth: int
    phase_decisions: int
    phase_untold: int


class Work(Record):
    """Working values, which are no part of a state."""

    steps: int
    first_dice: int  # as the game began
    options: int  # how many are listed
    options_end: int  # where their room ends: it shrinks by the rows that bundles save
    bundled: bool  # whether some rows of OPTIONS may be bundles
    peeking: bool  # a decision's options are not listed, and count as 1
    is_hurried: bool  # only a random pick is wanted, so a rough list will do
    is_rough: bool  # those listed have yet to pass their late tests, though at least one does
    gathered: int
    noted: int  # words of events
    pauses: int  # the pause to stop at, counted down; 0 for none
    invariants_on: bool
    inspected: int  # work that `steps` leaves out: theirs, for the most part
    arranging: bool  # a test's `given` is running
    phase_begun: bool  # the rules paused only so that their position can be kept
    is_telling: bool  # a stat is being read for the log, and not by a rule
    blind: int  # the viewers who cannot tell where the piece that is moving has come from
    was: int  # how the stat that is being changed read before
    readings: int  # how many of BEING_READ are in use
    walks: int  # how many there have been
    is_beyond: bool  # whether merging a phase has taken a number outside its range
    tallying: int  # while the lab's counts are on: a number that is new for each decision


class Kept(Record):
    """What a preview may change. The head of the state follows it, and then the world."""

    noted: int
    pauses: int
    tallying: int
    position: int  # the one that the ring loses


class Experiment(Record):
    """What the balance lab changes for some seats."""

    seats: int  # a bit for each
    blanked: int  # an entry whose text does nothing for them, or 0
    swapped: int  # an entry that turns into one of STAND_INS as it is dealt to them, or 0
    salt: int  # to pick the stand-ins of this game
    named: int  # the entry that the move being made names
    mover: int
    has_gained: bool  # whether that move has brought the mover a piece of it


class Piece(Record):
    """The record of a piece. Its face runs from `kind` to MARKS, the designer's stats included."""

    place: int  # 0 if there is no such piece
    index: int  # in its zone; on a board, see `boards/cells.py`
    seen: int  # who keeps track of it, other than by seeing its place; further up, who recalls it
    kind: int
    owner: int
    level: int


class Secret(Record):
    """One holder's value of a stat that has `seen by`."""

    value: int  # its address
    size: int
    marks: int  # the address of who has been shown it, with UNKNOWN. Its cover follows.
    guesses: int  # a list of what it, or each of its items, may be
    is_unsure: bool  # whether it is secret even if it has been set


class Drawn(Record):
    """A trait of hidden pieces that samples may have to make up."""

    offset: int
    is_list: bool
    is_unsure: bool


game: Game
work: Work
experiment: Experiment

FACE = 3  # where a piece's face starts
OWNER_WORD = 4
FIRST_STAT = 6
MARKS: int  # with covers: what is unknown of it, or 0 if its face is known. Its cover follows.
LEFT: int  # with removals: the hidden place that it was removed from
FACTS: int  # with facts: two words for each that has been shown
RESERVED = -1  # the index of a piece that is made but not yet put anywhere
NAMED = 0x4E414D45 << 32  # plus a piece: a word on the stack that says a rule still names it
ON_TOP = 1  # how a piece was PLACED
UNDER = 2
SHUFFLED = 3

PLAYERS: int
CELLS: int
SET_WORDS: int  # in a set of cells
PLACES: int
FIRST_SPACE: int
PIECE_LIMIT: int
DEPTH_LIMIT: int
DECISION_LIMIT: int
EVERYONE: int
HAS_SECRETS: bool
HAS_COVERS: bool
HAS_REMOVALS: bool
HAS_FACTS: bool
HAS_PRIVATE_BLOCKS: bool
HAS_UNTOLD: bool  # whether a decision may be made without a seat being told
HAS_PHASES: bool
HAS_SELECTIONS: bool
HAS_PILES: bool  # whether any place is ORDERED
HAS_LASTING_NAMES: bool  # whether a removed piece may still be named when another is made
HAS_RIM: bool
HAS_MASKS: bool
HAS_BUNDLES: bool
HAS_LATE_TESTS: bool  # whether a move has tests so slow that a rough list leaves them out
HAS_CIRCLES: bool  # whether one holder's stat may depend on the same stat of another
HAS_MODIFIED_LOOKS: bool  # whether standing effects change what the table shows of a piece
HAS_STANDING_EFFECTS: bool
HAS_TESTS: bool
HAS_PREVIOUS: bool
HAS_VIEWS: bool  # whether a state may be viewed, sampled or compared, and not only played on
MERGES_IN_FULL: bool  # these two are off for an older save
OPTIONS_GO_BY_LOOKS: bool
CHOICES_NEED_SIGHT: bool  # whether listing options may have to ask who sees a piece

# The state
STATE: int
RETURNS: Ints  # by player
POSITIONS: Ints  # how many have been noted, then the last POSITION_LIMIT of them, in a ring
POSITION_LIMIT: int
WORLD: Ints
WORLD_SIZE: int
OUT: Ints  # one word: the players who have dropped out
STATS_SIZE: int  # the world starts with the stats of all but pieces
UNTOLD: Ints  # by viewer: how many decisions they were not told of
SET_UNSEEN: Ints  # by zone * DRAWN_COUNT + trait: how many pieces there had it set in secret
PIECE_AT: Ints  # by cell
KIND_MASKS: Ints  # for each entry, the set of the cells that hold one; for 0, the empty cells
OWNER_MASKS: Ints
PLACED: Ints  # by piece: how it was last put in a pile during this simultaneous phase, or 0
PIECES: int
PIECE_SIZE: int
ZONES: int
ZONE_SIZE: int
TRACKED: Ints  # by place: all who may keep track of a piece there
STACK: int
STACK_END: int

# Constants
FIRST_STATE: Ints
FIRST_PIECE: Ints
PRINTED_COUNT: int  # of the piece stats whose start depends on the kind
PRINTED_AT: Ints  # their offsets
PRINTED: Ints  # their starts, for each kind and each of its LEVELS
LEVELS: int
ORDERED: Ints  # by place, as are the next three
HIDDEN: Ints
VIEWERS: Ints  # or -1, where `zone_viewers` must work them out
OWNER_OF: Ints
IS_RIM: Ints  # by place: whether it is at the edge of a table that grows
DECLARED: Ints  # by place: whether it is in a pool whose contents everyone is told
POOLS: Ints  # a list of lists of places
STAT_RANGES: Ints  # three for each word of the stats: see `merge_table`
SECRETS: int  # a row of Secret records
SECRET_COUNT: int
DRAWN: int  # a row of Drawn records
DRAWN_COUNT: int
MOST_DRAWN: int
GUESSES: Ints  # by kind * DRAWN_COUNT + trait: a list
FACE_RANGES: Ints
STEP: Ints  # by cell * 9 + direction
DIRECTIONS: Ints  # a list: those that count as adjacent, forwards first
AXES: int  # how many of those are forwards
STRIDES: Ints  # a list: what a step along each adds to a cell's number
BYTE_BITS: Ints  # by byte: the positions of its set bits, in four bits each, the lowest first
PREFERENCES: Ints  # by strategy, from 1: where its preferences end
UNWANTED: int
PICKING: Ints  # by decision: 1 if it adds to a selection, and 2 if to one that a move has begun
VERBS: Ints  # by choice, as are the next three
FORMS: Ints  # the same for choices with one verb and the same types
ARITY: Ints
ARGUMENTS: Ints  # by choice * OPTION_SIZE + position: PIECE_VALUE, ENTRY_VALUE or 0
PIECE_VALUE: int
ENTRY_VALUE: int

# Working memory
OPTIONS: Ints  # each is a choice, and then the values chosen
OPTION_SIZE: int
BUNDLES: Ints  # the sets of rows of OPTIONS, at BUNDLE_STRIDE times the row's offset
BUNDLE_STRIDE: int
CHOSEN: Ints
GATHERED: Ints
EVENTS: Ints
REACHED: Ints  # by site: how often a rule has run
CHAIN: Ints  # by depth: the site of the rule that is running
BEING_READ: Ints  # the stats that are being worked out, each as its site and its holder
PREVIOUS: Ints
SURVEY: Ints
IS_OPEN: Ints  # by place, as are the next three: the walk that may pass through it
IS_REACHED: Ints
CAME_FROM: Ints
STEPS_TO: Ints
QUEUE: Ints
KEYS: Ints  # by piece
UNSEEN: Ints  # for each pool in turn, a list of pieces
FACES: Ints

# Counts for the balance lab, in a build that is linked with room for them
HAS_TALLIES: bool
FIRED: Ints  # by entry * LEVEL_SLOTS + level: how often its text has changed something
LAST_STOOD: Ints  # the same: the decision at which its standing effect last counted
LEVEL_SLOTS: int
DEALT: Ints  # by entry: how many have come to a seat that did not name them
BITES: Ints  # one word: how often an experiment has blanked or swapped an entry
STAND_INS: Ints  # a list of entries
TOP_LEVELS: Ints  # by entry
ARRIVED: Ints  # by cell: how many pieces have been put there

MAX_FACTS_KEPT: int
MAX_OPTIONS: int
MAX_STEPS: int
MAX_LIST_WORDS: int
MAX_EVENT_WORDS: int
MAX_SUBSET_ITEMS: int
PROBLEM_KINDS: int
PHASE_BITS: int
FACT_HOLDS_BIT: int

# Outcomes
ENDED: int
UNFINISHED: int

# Ways to merge a word
ADDS_UP: int
WHOLE_LIST: int
LONGEST_STANDS: int
SEAT_BY_SEAT: int
NAMES_PIECES: int

# Problems
TOO_DEEP: int
TOO_MANY_STEPS: int
TOO_MUCH_HAPPENS: int
LISTS_TOO_LONG: int
STAT_LIST_TOO_LONG: int
TOO_MANY_SUBSETS: int
TOO_MANY_PIECES: int
CELL_TAKEN: int
AT_THE_RIM: int
NO_KIND: int
BAD_DIE: int
NOT_IN_PHASE: int
OTHER_DECIDER: int
HIDDEN_IN_PHASE: int
NO_SAMPLE: int
PAUSED: int

# Notes
NOTE_PUT: int
NOTE_REMOVE: int
NOTE_SHOW: int
NOTE_FACT: int
NOTE_SHUFFLE: int
NOTE_ROLL: int
NOTE_RULE: int
NOTE_TOGETHER: int
NOTE_REVEAL: int
NOTE_GIVE_BACK: int

resume: Callable[[], None]
enter_game: Callable[[], None]
enter_given: Callable[[int], None]
list_decision: Callable[[], int]  # writes the options, and gives the address after them
passes_late_tests: Callable[[Ints], bool]  # of an option
zone_viewers: Callable[[int], int]
label_code: Callable[[int, int], int]  # extends a code by a piece's looks, but for its owner
stat_viewers: Callable[[int], int]  # of a row of SECRETS
fact_holds: Callable[[int, int, int], int]  # by its number, of a piece and a value
forget_piece: Callable[[int], None]  # clears the stats that name a removed piece
is_in_a_stat: Callable[[int], bool]  # whether any stat names a piece
check_invariants: Callable[[], None]
derive_stats: Callable[[], None]  # writes into SURVEY what standing effects make of stats
derive_looks: Callable[[int, Ints], None]  # the same for what a piece shows, into its copy
follow_claims: Callable[[int], None]
limit_stats: Callable[[int], None]
rules_standing: Callable[[int], int]
rules_gauge: Callable[[int, int], int]
rules_preference: Callable[[int, Ints], int]  # how well an option meets it, or UNWANTED
rules_measure: Callable[[int], int]
rules_expectation: Callable[[int, int], int]
