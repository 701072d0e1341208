"""The balance report: every experiment on one game, as plain data."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rulekit.check.model import Entry
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.entries import games_needed
from rulekit.lab.judging.findings import draw_conclusions, judged_targets, with_advice
from rulekit.lab.judging.outcomes import WIN_RATE, difficulty, is_only_scored
from rulekit.lab.measuring import skill
from rulekit.lab.measuring.habits import timings, ways_of_winning
from rulekit.lab.measuring.pairs import find_pairs
from rulekit.lab.measuring.samples import Played, headlines, where
from rulekit.lab.measuring.standouts import find_standouts
from rulekit.lab.measuring.study import Study, open_study, play_randomly
from rulekit.lab.measuring.subjects import Subject, find_subjects, is_ingredient
from rulekit.lab.measuring.targets import Quantity, targets_of
from rulekit.lab.measuring.worth import Trial, measure_worths, settle_worths
from rulekit.lab.playing.bench import Bench, Progress, check_count, open_bench
from rulekit.lab.playing.budget import MINUTE, Players, cast_panels, game_effort, games_within
from rulekit.present.geometry import boards, places_of

# Work, in minutes: for any game, for each entry that is judged, and the most for a whole report.
_BASE, _FOR_EACH, _MOST = 0.1, 0.035, 1.0
# Work, as a multiple of that of the main games: for each such entry, and for each further test.
_WORTH, _TEST = 0.6, 0.3
_MOST_JUDGED = 24  # more entries than this share the work of this many
_USUAL_TESTS = 6
_ASIDE = 1 / 16  # the weight of a worth that no finding and no target rests on
_MOST_BARS = 40
_USES = ("offered", "chosen", "fired")


def balance(
    game: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    thorough: bool = False,
) -> Json:
    """What `rulekit balance --json` prints.

    `games` counts the main games, between equal bots. The other experiments grow with it.
    """
    check_count("--games", games)
    targets_of(game.rules)
    study = None
    with open_bench(seed, jobs, cluster, progress) as bench:
        study = _begin(bench, game, players, thorough)
        _carry_out(study, games, thorough)
    if not (study and study.slices):
        raise KeyboardInterrupt  # there is nothing to report
    return _report(study, ",".join(dict.fromkeys(study.panel.names)) if players else "")


def _begin(bench: Bench, game: Game, players: Players, thorough: bool) -> Study:
    random = play_randomly(bench, game)
    [panel] = cast_panels(bench.trainer, [game], players, 1 + thorough)
    return open_study(bench, game, panel, random)


def _carry_out(study: Study, games: int | None, thorough: bool) -> None:
    effort = game_effort(study.game, study.panel)
    judged = min(
        sum(one.is_judged for one in find_subjects(study.random, study.random)), _MOST_JUDGED
    )
    parts = 1 + skill.SHARE + _WORTH * judged + _TEST * min(judged, _USUAL_TESTS)
    work = min(_BASE + _FOR_EACH * judged, _MOST) * MINUTE
    games = games or games_within(work / parts, effort)
    study.play_main("Playing", games)
    study.find_subjects()
    scales, targeted = study.scales, study.targeted()
    rows = [
        ([(scales, one)], 1 if one.is_judged or one in targeted else _ASIDE)
        for one in study.subjects
    ]
    if rows:
        measure_worths(rows, _WORTH * max(judged, 1) * games * effort, effort)
    if thorough:
        settle_worths(scales, [one for one in study.subjects if one.is_headline or one in targeted])
    seeds = int(_TEST * games * 2 / len(study.sides.teams) * (1 + thorough))
    study.standouts = find_standouts(scales, study.main, study.subjects, seeds)
    study.skill = skill.measure_skill(scales, study.main, effort)
    study.pairs = find_pairs(scales, study.standouts, study.main, seeds // 2)
    study.play_rematch(effort)


def _report(study: Study, players: str) -> Json:
    game, main, sides = study.game, study.main, study.sides
    notes = [with_advice(study, one, players) for one in draw_conclusions(study) if one.message]
    targets = judged_targets(study)
    return {
        "ok": all(target["status"] != "missed" for target in targets),
        "findings": [one.data() for one in notes if not one.is_open],
        "questions": [one.data() for one in notes if one.is_open],
        "name": game.name,
        "file": game.source.file,
        "overrides": list(game.source.overrides),
        "games": main.results.games,
        "random_games": study.random.results.games,
        "seed": study.bench.seed,
        "players": study.panel.names,
        "learners": study.panel.learners,
        "practice": study.panel.practice,
        "interrupted": study.bench.interrupted,
        "teams": [[game.players[seat] for seat in team] for team in sides.teams],
        "stake": sides.stake or None,
        **_outcomes(main),
        "difficulty": _difficulty(study),
        "lengths": _lengths(main.detail.decisions),
        "skill": study.skill and skill.skill_data(study.skill, is_share=not sides.stake),
        "entries": [row for entry in game.rules.entries for row in _entry_rows(study, entry)],
        "uses": _uses(study),
        "pairs": list(study.pairs),
        "ways": ways_of_winning(main, sides, _weak_moves(study)),
        "board": _board(main),
        "heat": _heat(main),
        "targets": targets,
    }


def _outcomes(main: Played) -> Json:
    rules, results = main.rules, main.results
    seats = []
    for seat, player in enumerate(rules.players):
        found = main.sample(Quantity(player.name, "wins", True, seat)).estimate()
        stakes = Quantity(player.name, "stakes", index=seat)
        seats.append(
            {
                "name": player.name,
                "wins": results.wins[seat],
                **found.data("win_rate"),
                "of_decided": main.figure(Quantity(player.name, "seat", True, seat)),
                "mean_return": results.returns[seat] / results.games,
                "stakes": main.figure(stakes) if rules.has_stakes else None,
            }
        )
    unwon = {
        kind: {"count": getattr(results, kind), **main.figure(Quantity(kind, kind, True))}
        for kind in ("draws", "losses", "unfinished")
    }
    apart = ("seat", "wins", "stakes", *unwon, "ending")
    return {
        "seats": seats,
        **unwon,
        "endings": [
            {"count": count, **main.figure(Quantity(ending.title, "ending", True, index))}
            for index, (ending, count) in enumerate(
                zip(rules.endings, results.endings, strict=True)
            )
        ],
        "metrics": [main.figure(one) for one in headlines(main) if one.kind not in apart],
    }


def _weak_moves(study: Study) -> set[tuple[str, int]]:
    found = study.standouts.found.items() if study.standouts else ()
    return {one.kind for one, why in found if one.question == "use" and why.reason != "dominant"}


def _difficulty(study: Study) -> Json | None:
    """Of a game that is played alone or together."""
    if not study.game.rules.has_no_draws or is_only_scored(study.game):
        return None
    found = study.main.sample(WIN_RATE).estimate()
    random = study.random.sample(WIN_RATE).value
    return {"label": difficulty(found), **found.data("win_rate"), "random_win_rate": random}


def _lengths(decisions: Sequence[int]) -> Json:
    """How many games lasted from `shortest + N * width` decisions to just under the next."""
    lengths = np.asarray(decisions)
    shortest = int(lengths.min())
    width = (int(lengths.max()) - shortest) // _MOST_BARS + 1
    width += width % 2 * (width > 1)  # or turn order would make the bars alternate
    counts = np.bincount((lengths - shortest) // width)
    return {"shortest": shortest, "width": width, "counts": counts.tolist()}


def _worth(study: Study, subject: Subject | None) -> Json | None:
    if not (subject and study.standouts and subject in study.standouts.worths):
        return None
    games = study.scales.games(Trial(subject.experiment))
    return {**study.standouts.worths[subject].data(), "games": games}


def _entry_rows(study: Study, entry: Entry) -> list[Json]:
    """One for each level. A worth is that of all the levels."""
    main, standouts = study.main, study.standouts
    own = [one for one in study.subjects if one.entry is entry]
    headline = next((one for one in own if one.is_headline), None)
    worth = _worth(study, headline)
    if worth and headline and standouts:
        typical = standouts.typical(headline)[0]
        worth |= {"typical": typical, "question": headline.question, "of": headline.name}
    found = standouts.found if standouts else {}
    reasons = {found[one].reason for one in found if one.entry is entry and one.is_judged}
    has_fired = any(one.question == "text" for one in own)
    shared = {
        "ingredient": is_ingredient(study.game.rules, entry, has_fired=has_fired),
        "dominant": "dominant" in reasons,
        "weak": bool(reasons - {"dominant"}),
        "worth": worth,
        "games_needed": headline and games_needed(study, headline),
        **{
            f"{question}_worth": _worth(
                study, next((one for one in own if one.question == question), None)
            )
            for question in ("text", "deck")
        },
    }
    rows = []
    for level in range(1, entry.top_level + 1) if entry.top_level > 1 else [0]:
        counts, aimless = (
            {use: getattr(played.detail, use)[entry.id, level] for use in _USES}
            for played in (main, study.random)
        )
        head = {"name": entry.name, "title": entry.title, "catalog": entry.catalog}
        rows.append(
            {
                **head,
                "level": level or None,
                **where(entry.place),
                **{use: counts[use] / main.results.games for use in _USES},
                "seen": {use: counts[use] + aimless[use] for use in _USES},
                **shared,
            }
        )
    return rows


def _uses(study: Study) -> list[Json]:
    results, when = study.main.results, timings(study.main)
    return [
        {
            "move": subject.name,
            "entry": subject.entry.name,
            "worth": worth.pop("value"),
            **worth,
            "made": results.moves[subject.kind] / results.games,
            "when": when.get(subject.kind),
        }
        for subject in study.subjects
        if subject.question == "use" and (worth := _worth(study, subject))
    ]


def _board(main: Played) -> list[list[float]]:
    """Pieces put on each cell in a game, by rows from the bottom, if it is a plain grid."""
    if not (board := main.rules.board).is_plain:
        return []
    arrivals = np.asarray(main.detail.arrivals, dtype=float) / main.results.games
    return list(arrivals.reshape(-1, board.columns).tolist())


def _heat(main: Played) -> Json | None:
    """The pieces `put` on each cell and link in a game, and the `boards` as they are drawn."""
    board, arrivals = main.rules.board, main.detail.arrivals
    put = {
        board.cell_name(place): arrivals[place - 1] / main.results.games for place in board.places
    }
    used = [name for name, count in put.items() if count]
    if not used:
        return None
    drawn = boards(main.rules, used)
    return {"put": {name: put[name] for name in places_of(drawn)}, "boards": drawn}
