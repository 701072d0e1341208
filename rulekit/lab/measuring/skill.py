"""Plays bots against one another, to tell skill from luck and to see whether to trust them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from attrs import evolve, frozen

from rulekit.bots import Bot, parse_bot
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import RISK, Estimate, Sample, clipped, games_for
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.worth import Scales
from rulekit.lab.playing.bench import Match
from rulekit.lab.playing.budget import game_effort, sized_search
from rulekit.lab.playing.panel import Panel

SHARE = 0.9  # of the main games' work, in all
_SMALL_EDGE = 0.05  # of a win between two: less than this is no edge to speak of
_RANDOM, _GREEDY, _SEARCH = Bot("random"), Bot("greedy"), Bot("mcts", 16)
_DEEPER = 4
_FEWEST_GAMES = 32
_SEARCH_COST = 6  # times that of a main game, for a game between two of the search that bots meet


@frozen
class Rung:
    stronger: Panel  # as is expected
    weaker: Panel
    gains: Sample  # of the stronger, over what the weaker scores in its place
    even: float
    games: int

    def score(self, *, is_share: bool) -> Estimate:
        found = evolve(self.gains, values=self.gains.values + self.even).estimate()
        return clipped(found, 0, 1) if is_share else found


@frozen
class Skill:
    ladder: Sequence[Rung]  # the second rung is against random play
    verdict: str
    has_choices: bool
    games_needed: int | None
    upset: Rung | None  # in which something simple surely beats the report's bots
    winner: Panel | None  # of that


def measure_skill(scales: Scales, main: Played, effort: float, share: float = 1.0) -> Skill:
    """`effort` is that of a main game, and `share` how much of the usual work to do."""
    if not any(main.detail.choices):
        scales = evolve(scales, panel=_alone(scales, _SEARCH))  # there was nothing to learn
    pairs, checks = _pairings(scales, effort)
    games = main.results.games
    counts = [
        max(
            share * games * min(part, part * effort / _effort(scales, *pair)),
            min(games, _FEWEST_GAMES),
        )
        for *pair, part in pairs
    ]
    ladder = _play(
        scales, [(one, other, int(n)) for (one, other, _), n in zip(pairs, counts, strict=True)]
    )
    edge, test = _SMALL_EDGE * scales.sides.scale, ladder[1].gains.estimate()
    has_choices, needed = any(main.detail.choices), None
    if not has_choices or test.high < edge:
        verdict = "no-skill"
    elif test.low > 0:
        verdict = "skill"
    else:
        verdict = "undecided"
        needed = games_for(games, test.margin, max(test.value, edge - test.value), test.lasting)
    defeats = []
    for at, sign in checks:
        loss = evolve(ladder[at].gains, values=-sign * ladder[at].gains.values)
        if (found := loss.estimate(RISK / len(checks))).low > 0 and found.value >= edge:
            defeats.append(
                (found.value, at, ladder[at].weaker if sign > 0 else ladder[at].stronger)
            )
    _, at, winner = max(defeats, default=(0, 0, None), key=lambda one: one[0])
    return Skill(ladder, verdict, has_choices, needed, ladder[at] if winner else None, winner)


def _alone(scales: Scales, bot: Bot) -> Panel:
    return Panel.of([bot] * len(scales.game.players))


def _effort(scales: Scales, one: Panel, other: Panel) -> float:
    return game_effort(scales.game, one.against(other, scales.sides.teams[0]))


def _pairings(
    scales: Scales, effort: float
) -> tuple[list[tuple[Panel, Panel, float]], list[tuple[int, int]]]:
    """The ladder, each rung with its share of the main games' work; and the checks on it.

    A check is a rung, with 1 if the report's bot is its stronger, or -1 if its weaker.
    """
    game, names = scales.game, scales.panel.names
    own = {name: scales.panel.alone(names.index(name)) for name in names}
    kinds = {name: one.tables[0][0] for name, one in own.items()}
    thinking = [
        name for name, bot in kinds.items() if bot.kind in ("trained", "mcts") and not bot.strategy
    ]
    bot = own[thinking[0]] if thinking else _alone(scales, _SEARCH)
    random, greedy, first = _alone(scales, _RANDOM), _alone(scales, _GREEDY), bot.tables[0][0]
    pairs = [(greedy, random, 0.05), (bot, random, 0.2), (bot, greedy, 0.15)]
    if first.kind == "trained":
        pairs.append((bot, _alone(scales, sized_search(game, _SEARCH_COST * effort)), 0.3))
    else:
        pairs.append((_alone(scales, Bot("mcts", _DEEPER * (first.simulations or 1))), bot, 0.5))
    scripts = [_alone(scales, parse_bot(one.name, game)) for one in game.rules.strategies]
    # A strategy that leaves the rest to `trained` has the report's own learners do that.
    scripts = [_with_learning(one, bot) for one in scripts]
    checks = []
    for name, panel in own.items():
        rivals = [greedy, *scripts, *([bot] if name not in thinking else [])]
        rivals += [pairs[3][1]] if first.kind == "trained" and panel is bot else []
        for rival in (one for one in rivals if one.names[0] != name):
            known = [(one.names[0], other.names[0]) for one, other, _ in pairs]
            if (rival.names[0], name) in known:
                checks.append((known.index((rival.names[0], name)), -1))
                continue
            if (name, rival.names[0]) not in known:
                pairs.append((panel, rival, 0.2))
            checks.append(([*known, (name, rival.names[0])].index((name, rival.names[0])), 1))
    return pairs, checks


def _with_learning(script: Panel, bot: Panel) -> Panel:
    own = script.tables[0][0]
    if own.kind != "trained":
        return script
    if not bot.practice:
        return Panel.of([evolve(own, kind="greedy", simulations=None)] * len(script.names))
    tables = (tuple(evolve(own, model=one.model) for one in table) for table in bot.tables)
    return evolve(bot, tables=tuple(tables))


def _play(scales: Scales, pairs: Sequence[tuple[Panel, Panel, int]]) -> list[Rung]:
    """The stronger bot plays each side in turn, on the same seeds; the weaker has the others."""
    game, sides, matches = scales.game, scales.sides, []
    for stronger, weaker, games in pairs:
        tables = max(len(stronger.tables), len(weaker.tables))
        seeds = -(-games // (len(sides.teams) * tables)) * tables
        matches += [Match(game, stronger.against(weaker, team), seeds) for team in sides.teams]
        # With one winner a game, equal bots share the points evenly, and need not be played.
        matches.append(Match(game, stronger.against(weaker, ()), seeds * (scales.even is None)))
    played, ladder = iter(scales.bench.play("Climbing the skill ladder", matches)), []
    for stronger, weaker, _ in pairs:
        own = [next(played) for _ in sides.teams]
        level = next(played)
        points = np.mean(
            [one.points(team[0], sides) for one, team in zip(own, sides.teams, strict=True)], axis=0
        )
        usual = scales.even
        if usual is None:
            usual = np.mean([level.points(team[0], sides) for team in sides.teams], axis=0)
        gains = Sample(points - usual, False, None, own[0].learners, sides.step, True)
        ladder.append(Rung(stronger, weaker, gains, float(np.mean(usual)), len(points) * len(own)))
    return ladder


def skill_data(skill: Skill, *, is_share: bool) -> Json:
    ladder = [
        {
            "stronger": rung.stronger.names[0],
            "weaker": rung.weaker.names[0],
            "games": rung.games,
            "even": rung.even,
            **rung.score(is_share=is_share).data("score"),
        }
        for rung in skill.ladder
    ]
    return {
        "verdict": skill.verdict,
        "has_choices": skill.has_choices,
        "games_needed": skill.games_needed,
        "ladder": ladder,
    }
