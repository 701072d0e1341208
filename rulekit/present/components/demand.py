"""How many are needed of the pieces that play makes off the board."""

from __future__ import annotations

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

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


def stocks(possible: Possible, in_play: Sequence[actions.Routine], start: State) -> dict[int, int]:
    """The kinds that a stat counts out, each with how many there are.

    Such a stat never rises in play, and falls by 1 where that one kind is made.
    """
    changes = [
        action
        for routine in in_play
        for action in actions.actions_in(routine.body)
        if isinstance(action, actions.Change)
    ]
    rising = {one.stat for one in changes if one.way != "-="}
    view, found = open_table(start), dict[tuple[int, Stat], int]()
    for routine in in_play:
        statements = list(_under_tests(routine.body, ()))
        makes = [pair for pair in statements if isinstance(pair[0], actions.Make)]
        for (change, tests), (make, own) in itertools.product(statements, makes):
            if not isinstance(change, actions.Change) or change.stat in rising:
                continue
            assert isinstance(make, actions.Make)
            # One of the two runs whenever the other does.
            is_tied = all(one is other for one, other in zip(tests, own, strict=False))
            kinds = _kinds(possible, make.kind, (*tests, *own))
            holders = {"game": [view], "player": view["players"]}.get(change.stat.holder, [])
            is_one = isinstance(change.value, Value) and change.value.value == 1
            if is_tied and is_one and len(kinds) == 1 and change.stat in possible.rules.stats:
                found[kinds[0], change.stat] = sum(
                    one["stats"][change.stat.name] for one in holders
                )
    totals: dict[int, int] = {}
    for (kind, _), count in found.items():
        if 0 < count <= _LARGEST_STOCK:
            totals[kind] = min(count, totals.get(kind, count))
    return totals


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
