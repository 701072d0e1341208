"""How the bots play: when they make each move, and the distinct ways in which they win."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

from rulekit.bots import move_name
from rulekit.bots.results import MoveKind
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import Numbers
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.sides import Sides

_FEWEST_MOVES = 20  # of a kind, before its timing is told
_FEWEST_WINS, _MOST_WINS = 60, 1200
_MOST_WAYS, _RESTARTS = 4, 4
_APART = 0.45  # the least mean silhouette of ways that are called distinct
_BEYOND_CHANCE = 0.1
_RAREST = 0.08  # share of the wins
_MOST_MOVES = 3  # that describe a way
_MARKED = 2.0  # times as often as in the other wins


def timings(main: Played) -> dict[MoveKind, list[float]]:
    """For each kind of move, how far through a game a quarter, half and three quarters are made."""
    log = main.log()
    made = {kind: log.progress[log.slots == slot] for slot, kind in main.detail.slots.items()}
    return {
        kind: np.quantile(progress, [0.25, 0.5, 0.75]).tolist()
        for kind, progress in made.items()
        if len(progress) >= _FEWEST_MOVES
    }


def ways_of_winning(main: Played, sides: Sides, weak: Collection[tuple[str, int]]) -> list[Json]:
    """Groups of wins that differ in the winners' moves or in their ending. None, or two or more.

    The `weak` kinds of move are no way to win, however often a winner happens to make them.
    """
    games, counts = _winners_moves(main, sides)
    counts[:, [kind in weak for kind in main.detail.slots.values()]] = 0
    if len(games) < _FEWEST_WINS or not counts.any():
        return []
    endings = main.column(main.detail.ending).astype(int)[games]
    clarity, labels = _best_grouping(_points(counts, endings))
    # A few moves fall into groups by mere chance, so the same is tried on moves dealt at random.
    totals = counts.sum(axis=1).astype(int)
    dealt = np.random.default_rng(0).multinomial(totals, counts.sum(axis=0) / totals.sum())
    if clarity < max(_APART, _best_grouping(_points(dealt, 0 * endings))[0] + _BEYOND_CHANCE):
        return []
    kinds, ways = list(main.detail.slots.values()), []
    for label, size in Counter(labels.tolist()).most_common():
        inside = labels == label
        own, others = counts[inside].mean(axis=0), counts[~inside].mean(axis=0)
        marked = [
            at
            for at in np.argsort(others - own)
            if own[at] >= 0.5 and own[at] > _MARKED * others[at]
        ]
        ending = Counter(endings[inside].tolist()).most_common(1)[0][0]
        learners = np.bincount(games[inside] % main.learners, minlength=main.learners)
        ways.append(
            {
                "share": size / len(games),
                "moves": {move_name(main.rules, kinds[at]): own[at] for at in marked[:_MOST_MOVES]},
                "ending": main.rules.endings[ending].title,
                "learners": int((learners > _RAREST * len(games) / main.learners).sum()),
            }
        )
    is_told_apart = len({(*way["moves"], way["ending"]) for way in ways}) == len(ways)
    return ways if is_told_apart else []


def _winners_moves(main: Played, sides: Sides) -> tuple[NDArray[np.int64], Numbers]:
    """For each side that won a logged game: the game's number, and how often it made each move."""
    log, slots = main.log(), list(main.detail.slots)
    logged = int(log.games.max(initial=-1)) + 1
    columns = np.zeros(max(slots, default=0) + 1, dtype=np.int64)
    columns[slots] = range(len(slots))
    games, rows = [], []
    for team in sides.teams:
        counts, own = np.zeros((logged, len(slots))), np.isin(log.seats, team)
        np.add.at(counts, (log.games[own], columns[log.slots[own]]), 1)
        won = np.flatnonzero((main.won(team[0]) * main.decided())[:logged])[
            : _MOST_WINS // len(sides.teams)
        ]
        games.append(won)
        rows.append(counts[won])
    return np.concatenate(games), np.concatenate(rows)


def _points(counts: NDArray[Any], endings: NDArray[Any]) -> Numbers:
    """Each win as its mix of moves, and its ending."""
    mix = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    return np.hstack([mix, endings[:, None] == np.unique(endings)])


def _best_grouping(points: Numbers) -> tuple[float, NDArray[np.int64]]:
    """How clear the clearest that k-means finds is, and each point's group in it."""
    distances = cdist(points, points)
    best, labels = 0.0, np.zeros(len(points), dtype=np.int64)
    for count in range(2, min(_MOST_WAYS, len(np.unique(points, axis=0))) + 1):
        for seed in range(_RESTARTS):
            with warnings.catch_warnings(action="ignore"):  # of a group that comes out empty
                found = kmeans2(points, count, minit="++", seed=seed)[1]
            sizes = np.bincount(found, minlength=count)
            if (
                sizes.min() >= _RAREST * len(points)
                and (clarity := _silhouette(distances, found)) > best
            ):
                best, labels = clarity, found
    return best, labels


def _silhouette(distances: Numbers, labels: NDArray[np.int64]) -> float:
    """From -1 to 1: how much nearer a point is to its own group than to the next."""
    members = labels[:, None] == np.unique(labels)
    means = distances @ members / members.sum(axis=0)
    own, other = means[members], np.where(members, np.inf, means).min(axis=1)
    return float(np.mean((other - own) / np.maximum(own, other)))
