"""The report of `rulekit matchups`, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NoReturn

from rulekit.check.actions import Change
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.findings import about_secrets
from rulekit.lab.judging.notes import Note
from rulekit.lab.matchups.cards import Card, Verdict, cards_of, latest_trial, weigh_cards, weighings
from rulekit.lab.matchups.meetings import Meetings
from rulekit.lab.measuring.estimates import RISK, Estimate
from rulekit.lab.measuring.sides import find_sides, team_name
from rulekit.lab.measuring.study import play_randomly
from rulekit.lab.measuring.worth import Scales
from rulekit.lab.playing.bench import Progress, check_count, open_bench, variant
from rulekit.lab.playing.budget import MINUTE, Players, cast_panels, game_effort, games_within
from rulekit.lab.showing.phrases import count_of, figure, percent
from rulekit.source import refuse_option, suggest
from rulekit.source.overrides import SEAT_DECKS
from rulekit.source.sheets.vocabulary import folded

_BASE, _FOR_EACH, _MOST = 0.05, 0.02, 1.0  # minutes of work: for any game, a card or pair, in all
_CARD = 0.4  # games for each card, as a share of those for each pair
_EDGE, _LOPSIDED = 0.03, 0.1  # of a win: from even, for a deck or a seat, and for one matchup


def matchups(
    game: Game,
    games: int | None = None,
    *,
    decks: str | Iterable[str] | None = None,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Json:
    """What `rulekit matchups --json` prints.

    `games` counts those of each pair of decks. The experiments on cards grow with it.
    """
    check_count("--games", games)
    chosen, overrides = _chosen(game, decks), list(game.source.overrides)
    if any(game.rules.decks.given):  # the bots must practise with every deck
        game = variant(game, {SEAT_DECKS: "any"})
    meetings = scales = None
    cards, verdicts = cards_of(game.rules, chosen), dict[Card, Verdict]()
    with open_bench(seed, jobs, cluster, progress) as bench:
        sides = find_sides(game.rules, play_randomly(bench, game).detail)
        if sides.is_cooperative:
            _refuse_without_rivals(game)
        [panel] = cast_panels(bench.trainer, [game], players)
        meetings = Meetings(game, panel, sides, chosen)
        pairs = len(meetings.pairs)
        work = min(_BASE + _FOR_EACH * (pairs + len(cards)), _MOST) * MINUTE
        parts = pairs + _CARD * weighings(cards, len(chosen))
        games = games or games_within(work / parts, game_effort(game, panel))
        meetings.play(bench, games)
        scales = Scales(bench, game, panel, sides, None, first_stage=1)
        verdicts = weigh_cards(scales, cards, int(_CARD * games))
    if not (meetings and meetings.seeds):
        raise KeyboardInterrupt  # there is nothing to report
    rows = [_card_row(scales, one, verdicts.get(one)) for one in cards] if scales else []
    notes = [*about_secrets(game), *_about_changes(game), *_conclusions(meetings)]
    return {
        "name": game.name,
        "file": game.source.file,
        "overrides": overrides,
        "games": meetings.seeds * len(meetings.seatings),
        "seed": bench.seed,
        "players": meetings.panel.names,
        "learners": meetings.panel.learners,
        "practice": meetings.panel.practice,
        "interrupted": bench.interrupted,
        "stake": meetings.sides.stake or None,
        "findings": [one.data() for one in notes],
        **_figures(meetings, rows),
        "cards": rows,
    }


def _chosen(game: Game, names: str | Iterable[str] | None) -> list[int]:
    rules = game.rules
    known = {folded(rules.entries[one - 1].name): one for one in rules.decks.seated}
    if len(known) < 2:
        message = f"{game.name} does not have two decks to play against each other."
        fix = "List them under `decks`, and write `deal deck_of(p) into p.pile` in `setup`."
        if len(rules.decks.cards) > 1:
            fix += " A deck that is `shared`, or is dealt by its name, is no seat's."
        refuse_option(game.source.file, message, fix)
    if len(game.players) == 1 or rules.is_cooperative:
        _refuse_without_rivals(game)
    wanted = names.split(",") if isinstance(names, str) else known if names is None else [*names]
    for name in wanted:
        if folded(name) not in known:
            refuse_option("--decks", f"There is no deck `{name.strip()}`.", suggest(name, known))
    chosen = [*dict.fromkeys(known[folded(name)] for name in wanted)]
    if len(chosen) < 2:
        refuse_option("--decks", "A matchup needs two decks.", f"Pick from: {', '.join(known)}.")
    return chosen


def _refuse_without_rivals(game: Game) -> NoReturn:
    message = f"In {game.name} no seat plays against another, so its decks have no matchups."
    fix = "To see how often some decks win, run `rulekit balance` with `--decks`."
    refuse_option(game.source.file, message, fix)


def _card_row(scales: Scales, card: Card, verdict: Verdict | None) -> Json:
    rules, trial = scales.game.rules, latest_trial(scales, card)
    worth = scales.estimate(trial)
    return {
        "deck": rules.entries[card.deck - 1].name,
        "name": card.entry.name,
        "title": card.entry.title,
        "copies": rules.decks.cards[card.deck][card.entry.id],
        **(worth.data("worth") if worth else dict.fromkeys(("worth", "low", "high"))),
        "games": scales.games(trial),
        "verdict": verdict,
    }


def _figures(meetings: Meetings, cards: Sequence[Json]) -> Json:
    rules, teams = meetings.game.rules, meetings.sides.teams
    entries = [rules.entries[one - 1] for one in meetings.decks]

    def cell(deck: int, rival: int) -> Json:
        sides = range(len(teams) * (deck != rival))
        by_seat = [meetings.score(deck, rival, side=side).data() for side in sides]
        return {**meetings.score(deck, rival).data(), "by_seat": by_seat}

    def named(deck: str, verdict: Verdict) -> list[str]:
        own = [one for one in cards if (one["deck"], one["verdict"]) == (deck, verdict)]
        return [one["name"] for one in sorted(own, key=lambda one: -abs(one["worth"]))]

    return {
        "decks": [one.name for one in entries],
        "scores": [[cell(deck, rival) for rival in meetings.decks] for deck in meetings.decks],
        "overall": [
            {
                "name": one.name,
                "title": one.title,
                **meetings.overall(one.id).data(),
                "carried_by": named(one.name, "carries"),
                "better_without": named(one.name, "drags"),
            }
            for one in entries
        ],
        "seats": [
            {"name": team_name(rules, team), **meetings.seat(side).data(), "fair": meetings.fair}
            for side, team in enumerate(teams)
        ],
    }


def _leaning(found: Estimate, fair: float, edge: float) -> int:
    """1 if it is surely above what is fair, and by enough to matter; -1 if below; else 0."""
    if abs(found.value - fair) < edge:
        return 0
    return found.is_above(fair) - found.is_below(fair)


def _share(found: Estimate) -> str:
    return figure({**found.data(), "is_share": True})


def _about_changes(game: Game) -> Iterator[Note]:
    decks = game.rules.decks
    changes = (one for one in game.rules.actions() if isinstance(one, Change))
    own = (one for one in changes if one.stat is decks.stat and one.value is not decks.draw)
    if change := next(own, None):
        message = (
            "This rule changes a seat's deck, and these figures go by the deck that it started "
            "with. If players pick their decks here, leave that out and run this again."
        )
        yield Note("deck-changed", game.name, change.place, message)


def _conclusions(meetings: Meetings) -> Iterator[Note]:
    """The decks, the pairs and the seats share one risk."""
    game, decks, teams = meetings.game, meetings.decks, meetings.sides.teams
    entries = {one: game.rules.entries[one - 1] for one in decks}
    # Between two, the figure of one says all about the other.
    risk = RISK / 3 / (len(decks) if decks[2:] else 1)
    for deck, entry in entries.items():
        leaning = _leaning(meetings.overall(deck, risk), 0.5, _EDGE)
        if leaning > 0 or (leaning and decks[2:]):
            kind, word = ("advantage", "strong") if leaning > 0 else ("handicap", "weak")
            message = (
                f"{entry.title} is {word}: with the seats swapped, it scores "
                f"{_share(meetings.overall(deck))} against the other deck{'s' * bool(decks[2:])}."
            )
            yield Note(f"deck-{kind}", entry.name, entry.place, message)
    for pair in meetings.pairs if decks[2:] else ():
        found = meetings.score(*pair, RISK / 3 / len(meetings.pairs))
        if leaning := _leaning(found, 0.5, _LOPSIDED):
            winner, loser = (entries[one] for one in pair[::leaning])
            score = _share(meetings.score(winner.id, loser.id))
            message = f"{winner.title} against {loser.title} is lopsided: it scores {score}."
            yield Note("lopsided", winner.name, winner.place, message, more={"against": loser.name})
    risk = RISK / 3 / (len(teams) if teams[2:] else 1)
    for side, team in enumerate(teams):
        leaning = _leaning(meetings.seat(side, risk), meetings.fair, _EDGE)
        if leaning > 0 or (leaning and teams[2:]):
            kind, word = ("advantage", "an") if leaning > 0 else ("handicap", "a")
            message = (
                f"{team_name(game.rules, team)} has {word} {kind} that is the seat's and no "
                f"deck's: it scores {_share(meetings.seat(side))}, where "
                f"{percent(meetings.fair)} would be fair."
            )
            place = game.section_place("players")
            yield Note(f"seat-{kind}", game.players[team[0]], place, message)
    if meetings.unfinished:
        message = (
            f"{count_of(meetings.unfinished, 'game')} reached the limit on decisions. "
            "Each is scored as a draw."
        )
        yield Note("unfinished", game.name, game.section_place("endings"), message)
