"""What there is to say about how games end: seats, difficulty, draws and targets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from attrs import evolve

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.notes import Note
from rulekit.lab.measuring.estimates import RISK, Estimate, Sample, games_for
from rulekit.lab.measuring.samples import Played, figure_of
from rulekit.lab.measuring.sides import Sides, team_name
from rulekit.lab.measuring.targets import ORDINALS, Quantity
from rulekit.lab.showing.phrases import figure, listed, number, percent, settling, wanted
from rulekit.source import Place

_EDGE = 0.03  # of decided games: a smaller advantage is real in most games, and felt in none
FAIR = 0.05  # a seat known to be this near to its share raises no question
_EDGES = {1: "an advantage", -1: "a handicap"}
_MANY_DRAWS = 0.5
_RARE = 0.05  # of games: won less often, a game is too hard, and lost less often too easy
_DIFFICULTIES = {_RARE: "too hard", 0.3: "hard", 0.7: "fair", 1 - _RARE: "easy", 2.0: "too easy"}
WIN_RATE = Quantity("win rate", "wins", True)


def about_targets(targets: Sequence[Json]) -> Iterator[Note]:
    for target in targets:
        name, place = target["name"], Place(target["file"], target["line"], 1)
        which = f"for {target['entry']} " if "entry" in target else ""
        fact = f"{which}it is {figure(target)}, and should be {wanted(target)}"
        brief = f"the target `{name}` is missed"
        if target["status"] == "missed":
            others = [one for one in target.get("missed_by", ()) if one != target["entry"]]
            also = f" So it is for {listed(others)}." if others else ""
            message = f"The target `{name}` is missed: {fact}.{also}"
            yield Note("missed-target", name, place, message, brief, figure=name)
        elif target["status"] == "undecided":
            needed = target["games_needed"]
            message = f"It is not known if `{name}` meets its target: {fact}. {settling(needed)}"
            if target["value"] is None:
                why = (
                    "It could not be measured"
                    if name.startswith("worth of")
                    else "No game had a winner"
                )
                message = f"{why}, so the target `{name}` cannot be judged."
            yield Note("target", name, place, message, is_open=True, games_needed=needed)
            yield Note("missed-target", name, place, brief=brief, is_open=True)


def about_seats(game: Game, sides: Sides, main: Played) -> Iterator[Note]:
    quantities = [sides.quantity(team[0]) for team in sides.teams]
    samples = [main.sample(one) for one in quantities]
    if sides.is_cooperative or not samples[0].size:
        return
    fair, unit = float(np.mean([one.value for one in samples])), 2 * sides.stake or 1.0
    # Two sides are one question, and its interval already looks both ways.
    risk = RISK / (len(samples) if len(samples) > 2 else 1)
    leads = [_lead(one, samples).estimate(risk) for one in samples]
    place, is_found = game.section_place("players"), False
    for team, quantity, sample, lead in zip(sides.teams, quantities, samples, leads, strict=True):
        name, who = game.players[team[0]], team_name(game.rules, team)
        message = _seat_message(game, team, figure(figure_of(quantity, sample)), fair, sides)
        more = {"seat": team[0], "fair": fair}
        for kind, sign in (("seat-advantage", 1), ("seat-handicap", -1))[: 1 + (len(leads) > 2)]:
            brief = f"{who} {'have' if team[1:] else 'has'} {_EDGES[sign]}"
            is_sure = lead.is_above(0) if sign > 0 else lead.is_below(0)
            if is_sure and sign * lead.value >= _EDGE * unit:
                is_found = True
                yield Note(kind, name, place, message, brief, figure=quantity.name, more=more)
            elif max(sign * lead.low, sign * lead.high) > FAIR * unit:
                yield Note(kind, name, place, brief=brief, is_open=True)
    is_targeted = any(" seat " in target.title.text for target in game.rules.targets)
    best = max(leads, key=lambda one: one.value)
    if not (is_found or is_targeted) and best.high > FAIR * unit:
        needed = games_for(
            main.results.games, best.margin, max(best.value, FAIR * unit - best.value), best.lasting
        )
        message = f"It is not known if a seat has an advantage. {settling(needed)}"
        name = game.players[sides.teams[leads.index(best)][0]]
        yield Note("seat-advantage", name, place, message, is_open=True, games_needed=needed)


def _lead(sample: Sample, samples: Sequence[Sample]) -> Sample:
    """Over the mean of the sides, game by game."""
    leads = sample.influences() - np.mean([one.influences() for one in samples], axis=0)
    step = sample.step * len(leads) / sample.size / (1 + sample.is_share)
    return evolve(sample, values=leads, is_share=False, counted=None, step=step, is_signed=True)


def _seat_message(game: Game, team: tuple[int, ...], found: str, fair: float, sides: Sides) -> str:
    who, ending = team_name(game.rules, team), "" if team[1:] else "s"
    who += ", as a team," if team[1:] else f", in the {ORDINALS[team[0]]} seat,"
    if sides.stake:
        even = number(round(fair, 9))
        return f"{who} gain{ending} {found} a game in stakes, where {even} would be even."
    return f"{who} win{ending} {found} of decided games, where {percent(fair)} would be even."


def is_only_scored(game: Game) -> bool:
    """Whether those who play together are given a score that the bots have no reason to raise."""
    rules = game.rules
    won = [one for one in rules.endings if one.winners]
    is_scored = bool(won) and all(one.highest for one in won) and len(won) == len(rules.endings)
    return len(rules.players) == 1 and is_scored and not rules.has_stakes


def difficulty(found: Estimate) -> str:
    return next(label for limit, label in _DIFFICULTIES.items() if found.value < limit)


def about_difficulty(game: Game, main: Played) -> Iterator[Note]:
    place = game.section_place("endings")
    if is_only_scored(game):
        message = (
            "This game has a score but cannot be lost, so the bots have nothing to play for. Give "
            "its ending that score as `stakes` too."
        )
        yield Note("weak-bots", game.name, place, message, is_open=True)
    elif game.rules.has_no_draws:
        found, text = main.sample(WIN_RATE).estimate(), figure(main.figure(WIN_RATE))
        for kind, rate, is_sure, may_be in (
            ("too-hard", found.value, found.is_below(2 * _RARE), found.low < _RARE),
            ("too-easy", 1 - found.value, found.is_above(1 - 2 * _RARE), found.high > 1 - _RARE),
        ):
            brief = f"the game is {kind.replace('-', ' ')}"
            if is_sure and rate < _RARE:
                message = f"The game is {kind.replace('-', ' ')}: the bots win {text} of games."
                yield Note(kind, game.name, place, message, brief, rests_on_bots=kind == "too-hard")
            elif may_be:
                yield Note(kind, game.name, place, brief=brief, is_open=True)


def about_endings(game: Game, main: Played) -> Iterator[Note]:
    place = game.section_place("endings", "flow")
    unfinished, draws = (Quantity(kind, kind, True) for kind in ("unfinished", "draws"))
    if main.results.unfinished:
        message = (
            f"{figure(main.figure(unfinished))} of games never ended: they were stopped after "
            f"{game.rules.decision_limit:,} decisions."
        )
        yield Note(
            "unfinished", game.name, place, message, "some games never end", rests_on_bots=False
        )
    found, brief = main.sample(draws).estimate(), "most games are drawn"
    if found.high > _MANY_DRAWS and not game.rules.is_cooperative and not game.rules.has_stakes:
        message = f"Nobody wins {figure(main.figure(draws))} of games."
        is_open = not found.is_above(_MANY_DRAWS)
        yield Note("drawish", game.name, place, message * (not is_open), brief, is_open)
