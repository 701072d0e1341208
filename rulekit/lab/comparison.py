"""Plays two sets of rules on the same seeds, and says what differs by more than luck."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from attrs import evolve, frozen

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.changes import rule_changes
from rulekit.lab.judging.advice import words_of
from rulekit.lab.judging.differences import compare_figures, compare_targets
from rulekit.lab.judging.findings import about_secrets, draw_conclusions
from rulekit.lab.judging.notes import Note
from rulekit.lab.judging.verdicts import sort_faults, summary
from rulekit.lab.measuring.skill import measure_skill
from rulekit.lab.measuring.standouts import find_standouts
from rulekit.lab.measuring.study import Study, open_study, play_randomly
from rulekit.lab.measuring.subjects import Subject, find_subjects
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.measuring.worth import Row, measure_worths
from rulekit.lab.playing.bench import Bench, Progress, check_count, open_bench
from rulekit.lab.playing.budget import MINUTE, Players, cast_panels, game_effort, games_within

_WORK = 0.5 * MINUTE
_MOST_LOOKS = 30
# Work, as a multiple of that of the main games: for all the worths, the ladder and each test.
_WORTHS, _SKILL, _TEST = 3.0, 0.4, 0.2
_TESTS = 3
_EDITED, _ASIDE = 6.0, 1 / 8  # weights: of an edited entry's worth, and of one that is not judged
_FEW_SUBJECTS = 30  # with more, an entry that was not edited has only its headline worth measured
_OTHER_SEEDS = 16  # the stage that the second game starts at, where it shares no seeds


@frozen
class Request:
    games: int | None = None
    players: Players = None
    same_seeds: bool = True
    worths: bool = True
    streams: bool = False


def compare(
    game: Game,
    other: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    same_seeds: bool = True,
) -> Json:
    """What `rulekit compare --json` prints. Differences are `other` less `game`."""
    request = Request(games, players, same_seeds)
    with open_bench(seed, jobs, cluster, progress) as bench:
        return deque(compare_on(bench, game, other, request), maxlen=1)[0]
    raise KeyboardInterrupt  # there is nothing to report


def compare_stream(
    game: Game,
    other: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cancelled: Callable[[], bool] | None = None,
    worths: bool = True,
) -> Iterator[Json]:
    """`compare`'s result again and again, as `games` grows towards `planned`.

    Stopping at the first look that shows a change would find many that are not there. So until
    the last result, which is `compare`'s own, the verdict is "running" and nothing is `changed`.
    Raises `rulekit.bots.Cancelled` soon after `cancelled()` turns true. Without `worths` it plays
    only the main games.
    """
    with open_bench(seed, jobs, cancelled=cancelled) as bench:
        yield from compare_on(bench, game, other, Request(games, players, True, worths, True))
        return
    raise KeyboardInterrupt


def compare_on(bench: Bench, game: Game, other: Game, request: Request) -> Iterator[Json]:
    """Raises KeyboardInterrupt only if that leaves nothing to report."""
    check_count("--games", request.games)
    games, stages = (game, other), (0, 0 if request.same_seeds else _OTHER_SEEDS)
    for one in games:
        targets_of(one.rules)
    random = [play_randomly(bench, one, stage=at) for one, at in zip(games, stages, strict=True)]
    # Both get the same bots, or a difference between the bots would pass for one in the rules.
    panels = cast_panels(bench.trainer, games, request.players, are_alike=request.same_seeds)
    before, after = studies = [
        open_study(bench, *parts) for parts in zip(games, panels, random, stages, strict=True)
    ]
    if before.sides.stake and after.sides.stake:  # so that a worth has one unit
        after.sides = evolve(after.sides, stake=before.sides.stake)
    efforts = [game_effort(one.game, one.panel) for one in studies]
    has_worths = request.worths and any(find_subjects(one, one) for one in random)
    parts = 1 + _SKILL + (_WORTHS + _TEST * _TESTS) * has_worths
    planned = request.games or games_within(_WORK / parts, sum(efforts))
    changes = rule_changes(game, other)
    try:
        for _ in _play_both(before, after, planned, request.streams):
            yield _report(before, after, planned, changes, is_final=False)
        if request.worths:
            _experiment(studies, efforts, changes)
    except KeyboardInterrupt:
        if not after.slices:
            raise
        bench.interrupted = True
    yield _report(before, after, planned, changes, is_final=True)


def _play_both(before: Study, after: Study, games: int, streams: bool) -> Iterator[None]:
    """They take turns, a slice at a time, so that Ctrl-C leaves the same games of each."""
    bench = before.bench
    pairs = list(
        zip(*(one.main_matches(games, _MOST_LOOKS) for one in (before, after)), strict=True)
    )
    steps = [[pair] for pair in pairs] if streams else [pairs]
    for step in steps:
        played = []
        try:
            played = bench.play("Playing both", [match for pair in step for match in pair])
        except KeyboardInterrupt:
            played = list(bench.cut_short)
            raise
        finally:
            for one, other in zip(played[::2], played[1::2], strict=False):
                if one.results.games == other.results.games:
                    before.slices.append(one)
                    after.slices.append(other)
        if step is not steps[-1]:
            yield


def _experiment(
    studies: Sequence[Study], efforts: Sequence[float], changes: Sequence[Json]
) -> None:
    games = studies[0].main.results.games
    for study in studies:
        study.find_subjects()
    if rows := _rows(studies, changes):
        measure_worths(rows, _WORTHS * games * sum(efforts), float(np.mean(efforts)))
    if not _is_identical(*studies):
        for study, effort in zip(studies, efforts, strict=True):
            seeds = int(_TEST * games * 2 / len(study.sides.teams))
            study.standouts = find_standouts(study.scales, study.main, study.subjects, seeds)
            study.skill = measure_skill(study.scales, study.main, effort, _SKILL)
            study.play_rematch(_SKILL * effort)


def _rows(studies: Sequence[Study], changes: Sequence[Json]) -> list[tuple[Row, float]]:
    """Each question, with its weight. One that either side has is put to both, if it can be."""
    edited = {
        word for change in changes for word in change["path"].replace(" ", "_").split(".")[:2]
    }
    rows: dict[str, list[tuple[Study, Subject]]] = {}
    for study in studies:
        for subject in study.subjects:
            rows.setdefault(subject.name, []).append((study, subject))
    weighed: list[tuple[Row, float]] = []
    for row in rows.values():
        study, subject = row[-1]
        is_edited = bool(edited & {subject.entry.name, *words_of(study.game, subject.entry)})
        is_judged = any(one.is_judged or one in own.targeted() for own, one in row)
        if is_judged or is_edited or subject.is_headline or len(rows) <= _FEW_SUBJECTS:
            weight = (_EDITED if is_edited else 1.0) * (1.0 if is_judged else _ASIDE)
            weighed.append(([(own.scales, one) for own, one in row], weight))
    return weighed


def _is_identical(before: Study, after: Study) -> bool:
    return before.random.is_same_as(after.random) and before.main.is_same_as(after.main)


def _conclusions(before: Study, after: Study) -> list[list[Note]]:
    """None, unless both have had every experiment: what was not looked for is not mended."""
    is_whole = before.skill and after.skill
    return [draw_conclusions(one) if is_whole else [] for one in (before, after)]


def _report(
    before: Study, after: Study, planned: int, changes: Sequence[Json], *, is_final: bool
) -> Json:
    metrics = compare_figures(before, after, is_final=is_final)
    targets = compare_targets(before, after, metrics)
    is_changed, is_identical = any(one["changed"] for one in metrics), _is_identical(before, after)
    notes = _conclusions(before, after)
    faults = sort_faults(notes[0], notes[1], [one["name"] for one in metrics if one["changed"]])
    ways = {target["direction"] for target in targets} & {"towards", "away"}
    weakness = {one.key: one for own in notes for one in own if one.kind == "weak-bots"}
    return {
        "before": {"name": before.game.name, "file": before.game.source.file},
        "after": {"name": after.game.name, "file": after.game.source.file},
        "planned": planned,
        "seed": before.bench.seed,
        "players": before.panel.names,
        "learners": before.panel.learners,
        "practice": before.panel.practice,
        "interrupted": before.bench.interrupted,
        "changes": list(changes),
        "games": before.main.results.games,
        "verdict": "running" if not is_final else "changed" if is_changed else "no change found",
        "identical": is_identical,
        "summary": summary(faults, is_changed=is_changed, is_identical=is_identical) * is_final,
        "weak_bots": [one.data() for one in weakness.values()],
        "leaks": [one.data() for one in about_secrets(after.game)] if is_final else [],
        **faults,
        "metrics": metrics,
        "targets": targets,
        "direction": "mixed" if len(ways) > 1 else next(iter(ways), None),
    }
