"""The records and constants that the bots are linked with. `memory.py` gives them their values."""

from rulekit.core.prelude import Floats, Ints, Record


class Node(Record):
    """An option, after the moves that led to it. Its rewards are for the seat that takes it."""

    stamp: int  # the search that it belongs to
    key: int
    seat: int
    visits: int
    available: int
    returns: float  # summed over the simulations that ended the game
    leads: float  # summed over those that reached the horizon


class Candidate(Record):
    """An option of the decision that is being searched."""

    node: Node
    option: int  # its index in the real state
    sampled: int  # its index in the sample, or -1
    rank: float


class Search(Record):
    stamp: int
    seat: int
    greedy: bool
    together: bool  # whether the decision is in a simultaneous phase
    stream: int
    luck: int  # the seed that every candidate gets in this pass
    slots: int  # of the table of nodes in use: a power of two
    nodes: int
    candidates: int
    alive: int  # the candidates that are still in the running come first
    left: int  # simulations
    passes: int  # left before the next halving
    passes_made: int
    cursor: int  # the candidate to simulate next
    effort: int  # roughly in nanoseconds of native play
    depth: int  # decisions made in this simulation
    mover: int  # who made the last of them
    ended: bool  # whether REWARDS holds returns, and not leads
    top_return: float  # the largest seen, either way
    top_lead: float
    return_squares: float
    lead_squares: float
    whole: Node  # the searching seat's rewards over all simulations


class Ban(Record):
    seat: int  # or 0
    entry: int
    level: int  # or 0, for any


class Run(Record):
    """A batch of games in progress."""

    next_seed: int
    seed: int  # of the game being played
    left: int  # games not yet finished
    detailed: bool
    playing: bool
    thinking: bool
    rows: int
    leader: int  # the last player to be ahead alone
    behind: int  # the players who have trailed
    listings: int  # decisions whose options have been counted


class Totals(Record):
    draws: int
    unfinished: int


class Sums(Record):
    """Squares are summed in two halves, since the whole may not fit in a word."""

    total: int
    low: int
    high: int


class Row(Record):
    """One game. Its returns, its measures and its counts of moves follow."""

    winners: int
    unfinished: bool
    ending: int
    decisions: int
    choices: int
    lead_changes: int
    comeback: bool


search: Search
ban: Ban
run: Run
totals: Totals

RANDOM = 0
GREEDY = 1  # any other kind searches

HAS_STANDING: bool
NAMES_ENTRIES: bool  # whether any option can
MEASURES: int

ENTRY_SLOTS: int  # a kind of move is its verb, from 0, times this, plus its entry
SEED_STEP: int
SEED_MASK: int

# Copies of a state
REAL: Ints
KNOWN: Ints
SAMPLE: Ints
FORK: Ints

# Search
NODES: int
MOST_SLOTS: int
WHOLE: int
CANDIDATES: int
PERMITTED: Ints  # indexes of options
CHILDREN: Ints  # the nodes of those options
PATH: Ints
MOST_DEPTH: int
REWARDS: Floats  # by player

# Batches
BOT_KINDS: Ints  # by player, as are the next four
BOT_SIMULATIONS: Ints
STREAMS: Ints
WINS: Ints
RETURN_SUMS: Ints
ENDINGS: Ints
SUMS: int  # of decisions, and then of each measure
MOVE_COUNTS: Ints
OFFERED: Ints  # by entry * LEVEL_SLOTS + level, as are the next two; level 0 is any
TAKEN: Ints
LAST_OFFERED: Ints
ROWS: int
ROW_SIZE: int
MOST_ROWS: int
