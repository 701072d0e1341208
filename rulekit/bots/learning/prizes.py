"""Says in plain words what a trained bot has come to prize, from its own values in some games."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import TypeAlias

from rulekit.bots.bot import Bot
from rulekit.bots.choices import advise, values_of
from rulekit.check.terms import Stat
from rulekit.check.types import NUMBER
from rulekit.game import Game, Move, State
from rulekit.source.nodes import spaced

_Advantages: TypeAlias = dict[str, dict[str, list[float]]]  # by verb, then by what is chosen

_GAMES, _POSITIONS, _STAT_POSITIONS = 200, 1500, 300
_OFTEN = 8  # positions, before anything is said of a move
_NOTICEABLE = 0.003  # of a win
_NAMED = 3
_PLACES = ("cell", "column", "space")


def prizes(game: Game, bot: Bot, points: float) -> list[str]:
    """`points` is what a whole win counts as."""
    things: _Advantages = defaultdict(lambda: defaultdict(list))
    places: _Advantages = defaultdict(lambda: defaultdict(list))
    positions = []
    for state, advice in _self_play(game, bot):
        positions.append(state)
        usual = fmean(score for _, score in advice)
        for move, score in advice:
            if thing := _thing_in(move):
                things[move.verb][thing].append(score - usual)
            if move.parts and move.parts[-1].sort in _PLACES:
                places[move.verb][move.parts[-1].text].append(score - usual)
    spread = positions[:: len(positions) // _STAT_POSITIONS + 1]
    return [
        *_about_stats(game, bot, spread, points),
        *(line for found in (things, places) for line in _about_moves(found, points)),
    ]


def _self_play(game: Game, bot: Bot) -> Iterator[tuple[State, list[tuple[Move, float]]]]:
    """Positions with a choice, each with the bot's value for every move."""
    left = _POSITIONS
    for seed in range(_GAMES):
        state = game.new_state(seed)
        while not state.is_over and left:
            advice = advise(state, seed, bot)
            if len(advice) > 1:
                left -= 1
                yield state.clone(), [(move, score) for move, _, score in advice]
            state.apply(advice[0][0])


def _thing_in(move: Move) -> str:
    """The card, entry or number that a move names first."""
    return next((part.text for part in move.parts if part.entry or part.sort == "number"), "")


def _about_moves(found: _Advantages, points: float) -> Iterator[str]:
    for verb, by_name in found.items():
        means = {name: fmean(gains) for name, gains in by_name.items() if len(gains) >= _OFTEN}
        ranked = sorted(means, key=lambda name: -means[name])
        if len(ranked) > 1 and (gap := means[ranked[0]] - means[ranked[-1]]) >= _NOTICEABLE:
            count = min(_NAMED, len(ranked) // 2)
            best, worst = (_listed(names[:count]) for names in (ranked, ranked[::-1]))
            yield (
                f"To {spaced(verb)}, it likes {best} best, and {worst} least: "
                f"a gap of up to {_amount(gap, points)}."
            )


def _about_stats(game: Game, bot: Bot, positions: Sequence[State], points: float) -> Iterator[str]:
    layout = game.compiled.layout

    def with_one_more(state: State, stat: Stat) -> State | None:
        word = layout.stat_address(stat, (state.current_player or 0) + 1) - layout.at["STATE"]
        if state.words[word] == stat.high:
            return None
        changed = state.clone()
        changed.words = array("q", state.words)
        changed.words[word] += 1
        return changed

    for stat in game.rules.stats:
        if stat.holder == "player" and stat.type == NUMBER and stat.shown:
            pairs = [(one, more) for one in positions if (more := with_one_more(one, stat))]
            if len(pairs) >= _OFTEN:
                before, after = (values_of(game, bot, side) for side in zip(*pairs, strict=True))
                if abs(gain := fmean(after) - fmean(before)) >= _NOTICEABLE:
                    verb = "is worth" if gain > 0 else "costs it"
                    yield f"One more `{spaced(stat.name)}` {verb} {_amount(abs(gain), points)}."


def _listed(names: Sequence[str]) -> str:
    *most, last = map(spaced, names)
    return f"{', '.join(most)} and {last}" if most else last


def _amount(value: float, points: float) -> str:
    return (
        f"{100 * value:.1f} points of win rate"
        if points == 1
        else f"{points * value:.2g} in stakes"
    )
