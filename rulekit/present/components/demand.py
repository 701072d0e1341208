"""How many are needed of the pieces that play makes."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from rulekit.bots import Bot, choose_move
from rulekit.check import actions
from rulekit.check.analysis.possible import Possible
from rulekit.check.terms import Binder, Stat, Term, Value, Var
from rulekit.game import Game, State
from rulekit.present.components.looks import Look, looks_in, open_table
from rulekit.source import RuleError

_RANDOM_GAMES, _GAMES_A_STRATEGY = 12, 2
_MOST_DECISIONS = 1_000  # of one game
_LARGEST_STOCK = 200  # a number that starts higher counts something else, such as time


@frozen
class Stock:
    """The pieces of one kind that a stat counts out."""

    counts: tuple[int, ...]  # one for the game, or one for each seat
    is_all: bool  # play makes that kind in no other way

    def of(self, owner: int) -> int:
        return self.counts[owner - 1] if owner and self.counts[1:] else sum(self.counts)


def stocks(
    possible: Possible, in_play: Sequence[actions.Routine], start: State
) -> dict[int, Stock]:
    """By kind. Such a stat never rises in play, and falls by 1 where that one kind is made."""
    changes = [
        action
        for routine in in_play
        for action in actions.actions_in(routine.body)
        if isinstance(action, actions.Change)
    ]
    rising = {one.stat for one in changes if one.way != "-="}
    view, sources = open_table(start), Counter[int]()
    counted: dict[tuple[int, Stat], set[actions.Make]] = {}
    for routine in in_play:
        statements = list(_under_tests(routine.body, ()))
        makes = [(one, own) for one, own in statements if isinstance(one, actions.Make)]
        sources.update(kind for make, own in makes for kind in _kinds(possible, make.kind, own))
        for (change, tests), (make, own) in itertools.product(statements, makes):
            if not isinstance(change, actions.Change) or change.stat in rising:
                continue
            # One of the two runs whenever the other does.
            is_tied = all(one is other for one, other in zip(tests, own, strict=False))
            kinds = _kinds(possible, make.kind, (*tests, *own))
            is_one = isinstance(change.value, Value) and change.value.value == 1
            if is_tied and is_one and len(kinds) == 1 and change.stat in possible.rules.stats:
                counted.setdefault((kinds[0], change.stat), set()).add(make)
    found: dict[int, Stock] = {}
    for (kind, stat), tied in counted.items():
        holders = {"game": [view], "player": view["players"]}.get(stat.holder, [])
        stock = Stock(tuple(one["stats"][stat.name] for one in holders), len(tied) == sources[kind])
        if stock.of(0) > 0 and max(stock.counts) <= _LARGEST_STOCK:
            rivals = stock, found.get(kind, stock)
            found[kind] = min(rivals, key=lambda one: (not one.is_all, one.of(0)))
    return found


def _under_tests(
    body: actions.Actions, tests: tuple[Term, ...]
) -> Iterator[tuple[actions.Action, tuple[Term, ...]]]:
    """Each statement, with the tests of the `if`s that it needs to hold."""
    for action in body:
        yield action, tests
        for block in actions.blocks_of(action):
            is_then = isinstance(action, actions.If) and block is action.then
            more = (action.test,) if is_then and isinstance(action, actions.If) else ()
            yield from _under_tests(block, (*tests, *more))


def _kinds(possible: Possible, kind: Term, tests: tuple[Term, ...]) -> list[int]:
    if isinstance(kind, Var):
        return [*filter(None, possible.chosen(Binder(kind, kind, tests), {}))]
    return [*filter(None, possible.values(kind, {}))]


def most_at_once(
    game: Game, printed: Sequence[Stat], sort: Callable[[Look], Look]
) -> Counter[Look]:
    """Of each sort of piece, in trial games: at random, and by each of the file's strategies."""
    most = Counter[Look]()
    strategies = [one.name for one in game.rules.strategies]
    for seed, player in enumerate([""] * _RANDOM_GAMES + strategies * _GAMES_A_STRATEGY):
        last: list[Look] = []
        with suppress(RuleError):  # `validate` tells of it
            for state in itertools.islice(_trial(game, player, seed), _MOST_DECISIONS):
                if (looks := [look for _, look in looks_in(state, printed)]) != last:
                    most |= Counter(map(sort, looks))
                    last = looks
    return most


def _trial(game: Game, strategy: str, seed: int) -> Iterator[State]:
    """What a strategy leaves open is decided at random, since a search would be slow."""
    state, dice = game.new_state(seed), random.Random(seed)
    bot = Bot("random", strategy=strategy) if strategy else None
    yield state
    while not state.is_over:
        state.apply(choose_move(state, bot, seed) if bot else dice.choice(state.legal_moves()))
        yield state
