"""Counts what a table needs: the pieces that setup makes, and those that play may call for."""

from __future__ import annotations

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, reduce

from attrs import evolve, frozen

from rulekit.check import actions
from rulekit.check.actions import actions_in, terms_of
from rulekit.check.analysis.possible import Possible, Trait, Values
from rulekit.check.model import Rules
from rulekit.check.terms import Stat, Term, Value, is_op, operands, walk
from rulekit.check.types import FLAG, PIECE, PLAYER
from rulekit.game import Game, State
from rulekit.lower import lower_rules
from rulekit.present.components.decks import cards_of, decks_to_print, seated_decks, without_decks
from rulekit.present.components.demand import most_at_once, stocks
from rulekit.present.components.looks import Look, looks_in
from rulekit.present.names import has_own_label
from rulekit.present.reference import reference
from rulekit.source import Report

GROWING_ROOM = 80  # cells of a table that grows, for which there are pieces
DEALS = 20  # of a setup that may vary
_MOST_VALUES = 20  # a stat that is made with more is left blank, to write in
_FEW_FACES = 12


@frozen
class Supply:
    stats: list[Stat]  # that are printed on pieces
    changing: set[Stat]  # in play
    dealt: State  # one game, as setup leaves it
    start: dict[int, Counter[Look] | None]  # by place; None where the deal decides
    sizes: dict[int, tuple[int, int]]  # the fewest and the most pieces that start in each place
    at_setup: Counter[Look]
    setup_varies: bool
    for_board: Counter[Look]  # made during play
    for_elsewhere: Counter[Look]
    swaps: Counter[Look]  # what the others can turn into
    estimated: set[int]  # the kinds whose number comes from trial games
    fills_board: bool  # some numbers come from the room on a board
    stated: dict[int, int]  # by kind: how many of each look the file asks for

    @property
    def made_in_play(self) -> Counter[Look]:
        return self.for_board + self.for_elsewhere

    @cached_property
    def total(self) -> Counter[Look]:
        total = self.at_setup + self.made_in_play + self.swaps
        asked = {evolve(look, owner=0, deck=0) for look in total if look.kind in self.stated}
        blank = tuple((0,) for _ in self.stats)
        asked |= {Look(0, kind, 1, blank) for kind in self.stated.keys() - {n.kind for n in asked}}
        kept = {look: count for look, count in total.items() if look.kind not in self.stated}
        return Counter(kept | {look: self.stated[look.kind] for look in asked})


def dice_of(rules: Rules) -> list[int]:
    """The sides of each die that the rules roll, where that is fixed."""
    statements = (action for routine in rules.routines for action in actions_in(routine.body))
    terms = (term for part in _terms(statements) for term in walk(part))
    sides = (
        arg.value for term in terms for arg in operands(term, "roll") if isinstance(arg, Value)
    )
    return sorted({number for number in sides if isinstance(number, int)})


def count_supply(game: Game, possible: Possible) -> Supply:
    """Raises RuleError if setup does."""
    rules, in_play = game.rules, list(_statements_in_play(game.rules))
    changing = {one.stat for _, one in in_play if isinstance(one, actions.Change)}
    # A flag that comes and goes needs a second piece only if the file's own `label` shows it.
    marked = () if has_own_label(game) else [one for one in changing if one.type == FLAG]
    shown = dict.fromkeys((*rules.label, *_in_corners(game)))
    stats = [part for part in shown if isinstance(part, Stat) and part not in marked]
    starts = list(_starts(game))
    deals = [_deal(state, stats) for state in starts]
    start, sizes = {}, {}
    for place in range(1, rules.last_place + 1):
        found = [deal.get(place, Counter()) for deal in deals]
        start[place] = found[0] if all(one == found[0] for one in found) else None
        sizes[place] = min(map(Counter.total, found)), max(map(Counter.total, found))
    wholes = [sum(deal.values(), Counter[Look]()) for deal in deals]
    totals = [
        without_decks(rules, whole, seated_decks(state), stats)
        for whole, state in zip(wholes, starts, strict=True)
    ]
    at_setup = reduce(operator.or_, totals, Counter[Look]())
    varies = any(total != at_setup for total in totals)
    for deck in decks_to_print(game).elements() if totals != wholes else ():
        at_setup.update(cards_of(rules, deck, stats))
    on_board, elsewhere = _made(possible, stats, [action for _, action in in_play])
    stock = stocks(possible, list(dict(in_play)), starts[0])
    counted = {look for look in on_board if look.kind in stock and stock[look.kind].is_all}
    filling = _filling(possible, on_board - counted, sizes)
    for_board = filling + Counter({look: stock[look.kind].of(look.owner) for look in counted})
    stated = {
        kind: count for face in rules.card_faces.values() for kind, count in face.counts.items()
    }
    made = _pooled(possible, elsewhere - on_board)
    estimated = {look.kind for look in made} - stock.keys() - stated.keys()
    sort = _sorter(made, stats, changing)
    spare = most_at_once(game, stats, sort) if estimated else Counter[Look]()
    there = reduce(operator.or_, (Counter(map(sort, whole.elements())) for whole in wholes))
    each = 2 if len(elsewhere) > _FEW_FACES else 4

    def for_play(look: Look, owners: int) -> int:
        if look.kind in stated:
            return stated[look.kind] - there[sort(look)]
        # An owner that is worked out in play could always be nobody, as far as the rules tell.
        is_doubtful = not look.owner and any(evolve(look, owner=n) in made for n in rules.seats)
        fewest = stock[look.kind].of(look.owner) if look.kind in stock else each * owners
        return max(spare[sort(look)] - there[sort(look)], 0 if is_doubtful else fewest)

    for_elsewhere = +Counter({look: for_play(look, owners) for look, owners in made.items()})
    swaps = _swaps(possible, stats, in_play, at_setup + for_board + for_elsewhere)
    return Supply(
        stats, changing, starts[0], start, sizes, at_setup, varies, for_board, for_elsewhere, swaps,
        estimated, bool(filling), stated,
    )  # fmt: skip


def _sorter(made: Iterable[Look], stats: list[Stat], changing: set[Stat]) -> Callable[[Look], Look]:
    """Gives a look without what play may change, and without an owner if its supply has none."""
    owned = {look.kind for look in made if look.owner}
    blanks = {(look.kind, at) for look in made for at, held in enumerate(look.stats) if not held}

    @cache
    def sort(look: Look) -> Look:
        kept = tuple(
            () if stat in changing or (look.kind, at) in blanks else held
            for at, (stat, held) in enumerate(zip(stats, look.stats, strict=True))
        )
        return Look(look.owner * (look.kind in owned), look.kind, look.level, kept)

    return sort


def _filling(
    possible: Possible, looks: set[Look], sizes: dict[int, tuple[int, int]]
) -> Counter[Look]:
    """Pieces that go on the same cells, or the same links, share those that start empty."""
    board, found = possible.rules.board, Counter[Look]()
    areas = [list(part.cells) for part in board.parts] + [list(board.links)]
    held = [possible.kinds_at(area) for area in areas]
    rivals: dict[tuple[int, ...], list[Look]] = {}
    for look in looks:
        where = tuple(index for index, kinds in enumerate(held) if look.kind in kinds)
        rivals.setdefault(where, []).append(look)
    for where, group in rivals.items():
        room = sum(not sizes[place][0] for index in where for place in areas[index])
        room = min(room, GROWING_ROOM) if board.rim else room
        has_choice = len(group) > len({look.owner for look in group})
        share = math.ceil(room * (1.5 if has_choice else 1) / len(group))
        found.update(dict.fromkeys(group, max(share, 1)))
    return found


def token_kinds(possible: Possible) -> Values:
    """Those that must fit the board or the track. Any other is a card."""
    return possible.kinds_at([*possible.rules.board.places, *possible.rules.spaces])


def _pooled(possible: Possible, made: set[Look]) -> Counter[Look]:
    """Cards that only ever lie before one player need no owner's name, and so share a supply."""
    zones = possible.rules.zones.values()
    shared = (place for zone in zones if not zone.each_player for place in zone.places)
    named = {*possible.kinds_at(shared), *token_kinds(possible)}
    return Counter(look if look.kind in named else evolve(look, owner=0) for look in made)


def _in_corners(game: Game) -> Iterator[Stat]:
    """The stats that a card shows, and that each piece is given when it is made."""
    faces = (face for entry in reference(game)["entries"].values() for face in entry["faces"])
    names = {one["name"] for face in faces for one in face["card"]["corners"] if one["is_stat"]}
    for stat in game.rules.stats:
        is_single = stat.type.item is None and stat.type != PIECE
        if stat.holder == "piece" and stat.name in names and is_single and not stat.printed:
            yield stat


def _starts(game: Game) -> Iterator[State]:
    """Runs the game's own setup, with a flow that stops at once.

    It goes on past the usual number of deals for each deck that a seat has not yet drawn.
    """
    rules, (setup, flow, *others) = game.rules, game.rules.routines
    halt = actions.Ask(flow.place, Value(PLAYER, 1), False, "begin", (), (), "", (), ())
    halted = evolve(rules, routines=[setup, evolve(flow, body=(halt,)), *others])
    report = Report()
    dealer = Game(game.source, report, lower_rules(halted, report), game.engine)
    stat = rules.decks.stat
    drawing = [seat for seat in rules.seats if stat and not stat.start_of(seat)]
    unseen = set(itertools.product(drawing, rules.decks.seated))
    for seed in range(DEALS * max(len(rules.decks.seated), 1)):
        if seed >= DEALS and not unseen:
            return
        state = dealer.new_state(seed)
        new = unseen.intersection(enumerate(seated_decks(state), 1))
        unseen -= new
        if seed < DEALS or new:
            yield state


def _deal(state: State, printed: list[Stat]) -> dict[int, Counter[Look]]:
    deal: dict[int, Counter[Look]] = {}
    for place, look in looks_in(state, printed):
        deal.setdefault(place, Counter())[look] += 1
    return deal


def _statements_in_play(rules: Rules) -> Iterator[tuple[actions.Routine, actions.Action]]:
    """Leaves out setup, and the procedures that only it runs."""
    reached = [one for one in rules.routines[1:] if one.kind in ("flow", "move", "trigger")]
    for routine in reached:
        for action in actions_in(routine.body):
            yield routine, action
            called: list[actions.Routine] = []
            if isinstance(action, actions.Run):
                called = [action.routine]
            elif isinstance(action, actions.RunEffect):
                called = list(action.routines.values())
            reached += [one for one in called if one not in reached]


def _made(
    possible: Possible, printed: list[Stat], in_play: list[actions.Action]
) -> tuple[set[Look], set[Look]]:
    """What play can make on the board, and what it can make elsewhere."""
    rules, on_board, elsewhere = possible.rules, set[Look](), set[Look]()
    drawn = {place for zone in rules.zones.values() if zone.picture for place in zone.places}
    for make in in_play:
        if not isinstance(make, actions.Make):
            continue
        places = set(possible.values(make.where, {})) - drawn - {0}
        if not places:  # what goes into a picture is sketched, not cut out
            continue
        is_on_board = any(place <= rules.board.size for place in places)
        for kind in filter(None, possible.values(make.kind, {})):
            traits = possible.traits_made(make, kind)
            stats = [
                [(value,) for value in traits[stat]] if len(traits[stat]) <= _MOST_VALUES else [()]
                for stat in printed
            ]
            levels = _levels(rules, kind, traits["level"])
            rows = itertools.product(traits["owner"], [kind], levels, itertools.product(*stats))
            (on_board if is_on_board else elsewhere).update(itertools.starmap(Look, rows))
    return on_board, elsewhere


def _levels(rules: Rules, kind: int, levels: Values) -> list[int]:
    return [level for level in range(1, rules.entries[kind - 1].top_level + 1) if level in levels]


def _swaps(
    possible: Possible,
    stats: list[Stat],
    in_play: list[tuple[actions.Routine, actions.Action]],
    base: Counter[Look],
) -> Counter[Look]:
    """One of each look for every piece that could come to have it, or for every pair."""
    rules, paired = possible.rules, set[Trait]()
    flags = [stat for stat in stats if stat.type == FLAG]  # a number is tracked, not swapped
    changes: list[tuple[Values, Trait, Values]] = []
    singly, tokens = set[Trait](), token_kinds(possible)
    for routine, action in in_play:
        if isinstance(action, actions.Refit):
            (paired if _uses_up_a_twin(routine) else singly).add(action.field)
            pieces, values = (possible.values(one, {}) for one in (action.piece, action.value))
            changes.append((pieces, action.field, values))
        elif isinstance(action, actions.Change) and action.stat in flags:
            pieces, values = (possible.values(one, {}) for one in (action.holder, action.value))
            changes.append((pieces, action.stat, values))

    def changed(look: Look, trait: Trait, values: Values) -> Iterator[Look]:
        if isinstance(trait, Stat):
            at = stats.index(trait)
            for value in values:
                yield evolve(look, stats=(*look.stats[:at], (value,), *look.stats[at + 1 :]))
        elif trait == "level":
            yield from (evolve(look, level=level) for level in _levels(rules, look.kind, values))
        elif trait == "owner":
            # A card changes hands as it is.
            yield from (evolve(look, owner=owner) for owner in values if look.kind in tokens)
        else:
            for kind in filter(None, values):
                level = min(look.level, rules.entries[kind - 1].top_level)
                yield evolve(look, kind=kind, level=level)

    swaps = Counter[Look]()
    for first, count in base.items():
        looks = [first]
        for look in looks:
            for kinds, trait, values in changes:
                found = changed(look, trait, values) if look.kind in kinds else ()
                looks += [one for one in dict.fromkeys(found) if one not in looks]
        for look in looks[1:]:
            steps = max(look.level - first.level, 0) if "level" in paired - singly else 0
            swaps[look] += max(count >> steps, 1)
    return swaps


def _uses_up_a_twin(routine: actions.Routine) -> bool:
    """Whether it finds a piece that is `alike` and removes one, as combining a pair does."""
    statements = list(actions_in(routine.body))
    terms = (term for part in _terms(statements) for term in walk(part, into_formulas=True))
    removes = any(isinstance(one, actions.Remove) for one in statements)
    return removes and any(is_op(term, "alike") for term in terms)


def _terms(statements: Iterable[actions.Action]) -> Iterator[Term]:
    return (term for action in statements for term in terms_of(action))
