"""Draws a study's conclusions, each about a line of the file, and says how far to trust them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from attrs import evolve

from rulekit.check.uses import has_chance
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.advice import advise, entry_numbers, seat_numbers
from rulekit.lab.judging.entries import about_unused, about_worths
from rulekit.lab.judging.notes import Note
from rulekit.lab.judging.outcomes import (
    FAIR,
    about_difficulty,
    about_endings,
    about_seats,
    about_targets,
    is_only_scored,
)
from rulekit.lab.judging.targets import judge_targets
from rulekit.lab.leaks import find_leaks
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.skill import Rung, Skill
from rulekit.lab.measuring.standouts import DOMINANT, SMALL
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.showing.phrases import figure, percent, settling, worth_text

_FOREGONE = 0.9  # of games with one result, whoever plays


def judged_targets(study: Study) -> list[Json]:
    return judge_targets(study.samples, targets_of(study.game.rules), study.main.results.games)


def draw_conclusions(study: Study) -> list[Note]:
    """The findings, the open questions, and the doubts that are not worth a sentence."""
    weakness = list(_about_bots(study))
    notes = [
        *_about_games(study, study.main, judged_targets(study)),
        *about_worths(study),
        *about_unused(study),
        *(_about_skill(study, study.skill) if study.skill else ()),
    ]
    notes = [_after_search(study, one) for one in notes]
    if weakness:
        sure = _confirmed(study)
        notes = [
            one if one.is_open or not one.rests_on_bots or one.key in sure else _doubted(one)
            for one in notes
        ]
    return [*about_secrets(study.game), *weakness, *notes]


def about_secrets(game: Game) -> Iterator[Note]:
    for leak in find_leaks(game):
        meaning = (
            "So these figures are of a game in which that is no secret."
            if leak.reaches_bots
            else "People can use that, and these bots may not."
        )
        message, brief = f"{leak.message} {meaning} {leak.fix}", f"`{leak.subject}` is no secret"
        yield Note("secret-leak", leak.subject, leak.place, message, brief, rests_on_bots=False)


def _about_games(study: Study, played: Played, targets: Sequence[Json]) -> Iterator[Note]:
    yield from about_targets(targets)
    yield from about_seats(study.game, study.sides, played)
    yield from about_difficulty(study.game, played)
    yield from about_endings(study.game, played)


def _confirmed(study: Study) -> set[tuple[str, str]]:
    """What was found again between better bots."""
    if (rematch := study.rematch) is None:
        return set()
    targets = [pair for pair in targets_of(rematch.rules) if pair[1].kind != "worth"]
    judged = judge_targets(lambda one: {"": rematch.sample(one)}, targets, rematch.results.games)
    found = {one.key for one in _about_games(study, rematch, judged) if not one.is_open}
    upheld = {one.name for one in study.upheld}
    return found | {one.key for one in about_worths(study) if one.more.get("use") in upheld}


def _after_search(study: Study, note: Note) -> Note:
    """A seat's edge is left open if it surely shrinks when the bots look further ahead."""
    if not study.searched or note.is_open or not note.kind.startswith("seat-"):
        return note
    quantity = study.sides.quantity(note.more["seat"])
    usual, found = study.main.sample(quantity).value, study.searched.sample(quantity).estimate()
    if found.high < usual if note.kind == "seat-advantage" else found.low > usual:
        again = figure(study.searched.figure(quantity))
        message = f"{note.message} That may come of the bots' slips: with search it is {again}."
        return evolve(note, is_open=True, message=message)
    return note


def _doubted(note: Note) -> Note:
    return evolve(note, is_open=True, message=f"With these weak bots only: {note.message}")


def _score(study: Study, rung: Rung) -> str:
    found = figure({**rung.score(is_share=not study.sides.stake).data(), "is_share": True})
    return (
        f"{rung.stronger.names[0]} scores {found} against {rung.weaker.names[0]}, where "
        f"{percent(rung.even)} would be even"
    )


def _about_bots(study: Study) -> Iterator[Note]:
    game, skill = study.game, study.skill
    longer = "`balance --thorough`, for longer practice" if study.panel.learners else "`trained`"
    start = "The bots are too weak for this game, so what rests on their play is left open"
    if skill and skill.upset and skill.winner:
        name = skill.winner.names[0]
        message = f"{start}: {_score(study, skill.upset)}. Try {longer}, or `--players {name}`."
        places = (one.place for one in game.rules.strategies if one.name == name)
        place = next(places, game.section_place("moves", "flow"))
        yield Note("weak-bots", name, place, message, f"{name} beats the bots")
    for subject in study.harmful():
        assert study.standouts
        entry, worth = subject.entry, worth_text(study.standouts.worths[subject])
        message = f"{start}: they keep {subject.phrase}, which is worth {worth}. Try {longer}."
        yield Note(
            "weak-bots", entry.name, entry.place, message, f"the bots misjudge {entry.title}"
        )


def _is_foregone(study: Study) -> bool:
    results = [
        np.array([one.detail.winners, *one.detail.returns]).T for one in (study.random, study.main)
    ]
    found, counts = np.unique(results[0], axis=0, return_counts=True)
    usual = found[counts.argmax()]
    return all((one == usual).all(axis=1).mean() >= _FOREGONE for one in results)


def _about_skill(study: Study, skill: Skill) -> Iterator[Note]:
    game, rung = study.game, skill.ladder[1]
    place, rules = game.section_place("moves", "flow"), game.rules
    if (
        skill.verdict == "skill"
        or is_only_scored(game)
        or study.main.results.unfinished == study.main.results.games
    ):
        return
    fact = _score(study, rung)
    if skill.verdict == "undecided":
        message = f"It is not known if skill counts: {fact}. {settling(skill.games_needed)}"
        yield Note("no-skill", game.name, place, message, "luck decides", True, skill.games_needed)
        return
    reason, has_choices = (
        fact if skill.has_choices else "no player ever has a choice to make",
        skill.has_choices,
    )
    if _is_foregone(study):
        message = f"The result is foregone: nearly every game ends the same way, and {reason}."
        yield Note(
            "foregone",
            game.name,
            place,
            message,
            "the result is foregone",
            rests_on_bots=has_choices,
        )
    elif has_chance(rules) or rules.has_phases or rules.has_secrets:
        cause = "Luck" if has_chance(rules) else "Guesswork"
        message = f"{cause} decides this game: {reason}."
        yield Note(
            "no-skill",
            game.name,
            place,
            message,
            f"{cause.lower()} decides",
            rests_on_bots=has_choices,
        )
    else:
        message = f"This game has no luck, so play decides it, but no bot found how: {fact}."
        yield Note(
            "weak-bots", game.name, place, message, "the bots have not learned the game", True
        )


def with_advice(study: Study, note: Note, players: str) -> Note:
    """A dominant or weak entry, or a seat's advantage, gains its numbers and a `tune` command."""
    game, standouts = study.game, study.standouts
    if note.is_open:
        return note
    if note.kind in ("seat-advantage", "seat-handicap"):
        seat, fair, sides = note.more["seat"], note.more["fair"], study.sides
        reach = FAIR * 2 * sides.stake
        ends = (
            f"{fair - reach:.2f}..{fair + reach:.2f}"
            if reach
            else f"{100 * (fair - FAIR):.0f}%..{100 * (fair + FAIR):.0f}%"
        )
        numbers = seat_numbers(game, seat)
        if len(game.players) == 2:
            numbers = list(dict.fromkeys([*numbers[:2], *seat_numbers(game, 1 - seat)[:2]]))
        advice = advise(game, numbers, f"{sides.quantity(seat).name}={ends}", players)
    elif note.kind in ("dominant", "weak") and standouts:
        subject = next(one for one in standouts.found if one.name == note.more["use"])
        name = subject.name if subject.question == "use" else subject.entry.name
        most = standouts.typical(subject)[0] + DOMINANT * standouts.scale
        ends = f"..{100 * most:.0f}%"
        if subject.question == "deck":  # a typical card is worth 0, and a cure can overshoot
            ends = (
                f"-{100 * standouts.shortfall(subject):.0f}%..{100 * SMALL * standouts.scale:.0f}%"
            )
        elif note.kind == "weak":
            ends = f"{100 * standouts.weak_bar(subject):.0f}%.."
        advice = advise(
            game, entry_numbers(game, subject.entry), f"worth of {name}={ends}", players
        )
    else:
        return note
    return evolve(note, more=note.more | advice)
