"""Turns a balance report's figures into plain sentences, each about a line of the rule file."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check.actions import RunEffect, actions_in
from rulekit.check.model import Rules
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.estimates import RISK, games_for, share
from rulekit.lab.phrases import count_of, figure, percent, points, settling, wanted
from rulekit.lab.samples import Played, where
from rulekit.lab.targets import ORDINALS
from rulekit.lab.worth import DOMINANT, KNOWN
from rulekit.source import Place

_EDGE = 0.03  # of decided games: a smaller advantage is real in most games, and felt in none
_FAIR = 0.05  # a seat known to be this near to its share raises no question
_MANY_DRAWS = 0.5
_OFTEN = 100  # offers, before never being chosen means anything


def _note(kind: str, subject: str, place: Place, message: str, **more: object) -> Json:
    return {"kind": kind, "subject": subject, **where(place), "message": message, **more}


def draw_conclusions(game: Game, main: Played, report: Json) -> tuple[list[Json], list[Json]]:
    """The findings, and the questions left open: those say how many games would settle them."""
    notes = [
        *_about_targets(report),
        *_about_seats(game, main),
        *_about_entries(game.rules, report),
        *_about_endings(game, report),
        *(_about_skill(game, report["skill"]) if report["skill"] else ()),
    ]
    return (
        [note for note in notes if "games_needed" not in note],
        [note for note in notes if "games_needed" in note],
    )


def _about_targets(report: Json) -> Iterator[Json]:
    for target in report["targets"]:
        name, place = target["name"], Place(target["file"], target["line"], 1)
        fact = f"it is {figure(target)}, and should be {wanted(target)}"
        if target["status"] == "missed":
            yield _note("missed-target", name, place, f"The target `{name}` is missed: {fact}.")
        elif target["status"] == "undecided":
            needed = target["games_needed"]
            message = f"Not enough games to tell if `{name}` meets its target: {fact}."
            if target["value"] is None:
                message = f"No game had a winner, so the target `{name}` cannot be judged."
            else:
                message += f" {settling(needed)}"
            yield _note("target", name, place, message, games_needed=needed)


def _about_seats(game: Game, main: Played) -> Iterator[Json]:
    seats, decided, place = len(game.players), main.decided(), game.section_place("players")
    total = float(decided.sum())
    if seats == 1 or not total:
        return
    wins = [float((main.won(seat) * decided).sum()) for seat in range(seats)]
    fair = sum(wins) / seats / total
    # Two seats are one question, and its interval already looks both ways.
    shares = [share(count, total, RISK / (seats if seats > 2 else 1)) for count in wins]
    ahead = [seat for seat, one in enumerate(shares) if one.low > fair <= one.value - _EDGE]
    for seat in ahead:
        name, found = game.players[seat], figure({"is_share": True, **shares[seat].data()})
        message = (
            f"{name}, in the {ORDINALS[seat]} seat, wins {found} of decided games, "
            f"where {percent(fair)} would be even."
        )
        yield _note("seat-advantage", name, place, message, seat=seat)
    best = shares[seat := wins.index(max(wins))]
    is_targeted = any("seat wins" in target.title.text for target in game.rules.targets)
    if not ahead and not is_targeted and best.high > fair + _FAIR:
        lead = best.value - fair
        needed = games_for(main.results.games, best.margin, max(lead, _FAIR - lead))
        message = f"Not enough games to tell if a seat has an advantage. {settling(needed)}"
        yield _note("seat-advantage", game.players[seat], place, message, games_needed=needed)


def _about_entries(rules: Rules, report: Json) -> Iterator[Json]:
    rows, games = report["entries"], report["games"] + report["random_games"]
    offered = {row["catalog"] for row in rows if row["seen"]["offered"]}
    acting = _entries_that_act(rules)
    for entry in rules.entries:
        own = [row for row in rows if (row["catalog"], row["name"]) == (entry.catalog, entry.name)]
        seen = {name: sum(row["seen"][name] for row in own) for name in own[0]["seen"]}
        if row := next((row for row in own if row["dominant"]), None):
            worth = row["worth"]
            level = f" at level {row['level']}" if (row["level"] or 0) > 1 else ""
            message = (
                f"{entry.title}{level} is dominant: a seat that may not choose it loses "
                f"{points(worth['value'])} points of win rate ({points(worth['low'])} to "
                f"{points(worth['high'])}), where {points(worth['typical'])} is usual among the "
                f"{entry.catalog}."
            )
            yield _note("dominant", entry.name, entry.place, message)
        elif not any(seen.values()) and (entry.catalog in offered or entry.id in acting):
            message = (
                f"{entry.title} is unused: it was never offered, and never fired, in {games:,} "
                "games between good bots and random ones."
            )
            yield _note("unused", entry.name, entry.place, message)
        elif (offers := sum(row["offered"] for row in own) * report["games"]) >= _OFTEN and not any(
            row["chosen"] or row["fired"] for row in own
        ):
            message = f"{entry.title} is unused: offered {offers:,.0f} times, it was never chosen."
            yield _note("unused", entry.name, entry.place, message)
    yield from _doubtful_entries(rows)


def _entries_that_act(rules: Rules) -> set[int]:
    actions = (one for routine in rules.routines for one in actions_in(routine.body))
    effects = {entry for one in actions if isinstance(one, RunEffect) for entry in one.routines}
    return effects.union(*(trigger.ability.entries for trigger in rules.triggers))


def _doubtful_entries(rows: list[Json]) -> Iterator[Json]:
    measured = [row for row in rows if row["worth"]]
    wide = [row for row in measured if row["games_needed"]]
    if not wide:
        return
    doubtful = [
        row
        for row in wide
        if not (row["dominant"] or row["ingredient"])
        and row["worth"]["high"] - row["worth"]["typical"] >= DOMINANT
    ]
    worst = max(doubtful or wide, key=lambda row: row["worth"]["high"])
    needed = sum(row["games_needed"] - row["worth"]["games"] for row in wide)
    message = (
        f"{len(wide)} of {len(measured)} worths are not yet known within {points(KNOWN)} points"
    )
    if doubtful:
        others = f" and {count_of(len(doubtful) - 1, 'other')}" if len(doubtful) > 1 else ""
        message += f", and {worst['title']}{others} could still be dominant"
    message += f". `--thorough` would settle it, in about {needed:,} more games."
    place = Place(worst["file"], worst["line"], 1)
    yield _note("worth", worst["name"], place, message, games_needed=needed)


def _about_endings(game: Game, report: Json) -> Iterator[Json]:
    rules, place = game.rules, game.section_place("endings", "flow")
    if report["unfinished"]["count"]:
        message = (
            f"{figure(report['unfinished'])} of games never ended: they were stopped after "
            f"{rules.decision_limit:,} decisions."
        )
        yield _note("unfinished", game.name, place, message)
    if report["draws"]["low"] > _MANY_DRAWS and len(game.players) > 1:
        yield _note("drawish", game.name, place, f"Nobody wins {figure(report['draws'])} of games.")


def _about_skill(game: Game, skill: Json) -> Iterator[Json]:
    place, rung = game.section_place("moves", "flow"), skill["ladder"][1]
    score = figure({**rung, "value": rung["score"], "is_share": True})
    fact = f"{rung['stronger']} scores {score} against random play"
    if skill["verdict"] == "no-skill":
        reason = fact if skill["has_choices"] else "no player ever has a choice to make"
        yield _note("no-skill", game.name, place, f"Luck decides this game: {reason}.")
    elif skill["verdict"] == "undecided":
        needed = skill["games_needed"]
        message = f"Not enough games to tell if skill counts: {fact}. {settling(needed)}"
        yield _note("no-skill", game.name, place, message, games_needed=needed)
