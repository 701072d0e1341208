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
    kind: int  # of move
    lot: int  # from the seed and its text, to break ties
    is_sure: bool  # it wins at once
    gains: bool  # it adds to the pieces that the seat holds
    rank: float
    trials: int  # samples on which a trained bot has valued it
    worth: float  # the mean of those values
    last: float


class Search(Record):
    stamp: int
    seat: int
    kind: int  # of bot
    simulations: int
    stage: int
    decision: int
    decisions: int  # that the seat knows to have been made
    seed: int
    together: bool  # whether the decision is in a simultaneous phase
    stream: int
    luck: int  # the seed that every candidate gets in this pass
    dice: int
    holds_sample: bool  # whether the live state is the last sample, untouched
    is_chancy: bool  # whether a trial's result may depend on its sample
    has_won: bool  # in the last trial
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


class Run(Record):
    """A batch of games in progress."""

    next_seed: int
    seed: int  # of the game being played
    left: int  # games not yet finished
    detailed: bool
    logged: bool
    restricted: int  # a bit for each seat that has a ban
    log_words: int
    playing: bool
    thinking: bool
    rows: int
    leader: int  # the last player to be ahead alone
    behind: int  # the players who have trailed
    listings: int  # a number that is new for each game and decision that is counted
    effort: int  # of the searches
    stream: int


class Totals(Record):
    draws: int
    losses: int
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
    trace: int  # a number that differs if any choice does


search: Search
run: Run
totals: Totals

RANDOM = 0
GREEDY = 1
MCTS = 2
TRAINED = 3

HAS_STANDING: bool
HAS_STRATEGIES: bool
PLAYS_FOR_WINS: bool  # no stakes make one win better than another
HAS_NO_DRAWS: bool
NAMES_ENTRIES: bool  # whether any option can
MEASURES: int

ENTRY_SLOTS: int  # a kind of move is its verb, from 0, times this, plus its entry
SEED_STEP: int
SEED_MASK: int

# Copies of a state
REAL: Ints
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
BOT_KINDS: Ints  # by player, as are the next five
BOT_SIMULATIONS: Ints
BOT_STRATEGIES: Ints  # from 1, or 0
STREAMS: Ints
WINS: Ints
RETURN_SUMS: Ints
ENDINGS: Ints
SUMS: int  # of decisions, and then of each measure
MOVE_COUNTS: Ints  # by kind of move, as are the next five
BANS: Ints  # a bit for each seat that may not make it
OPEN: Ints  # decisions at which it could be made, and so could another kind
LAST_OPEN: Ints
GAINED: Ints  # times that it brought the mover the entry that it names
APPLIED: Ints  # times that this entry fired in the course of it
LOG: Ints  # for each decision: the kind of move, times 16, plus the seat
LOG_ROOM: int  # before a game begins
LONGEST_LOGGED: int
OFFERED: Ints  # by entry * LEVEL_SLOTS + level, as are the next two; level 0 is any
TAKEN: Ints
LAST_OFFERED: Ints
ROWS: int
ROW_SIZE: int
MOST_ROWS: int
