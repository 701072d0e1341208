"""Looks for failures in random games, and shrinks each to a few moves."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve, frozen

from rulekit.core.nodes import Trap
from rulekit.core.subset import record_fields
from rulekit.engines import start
from rulekit.game import Game, State
from rulekit.lower.sites import PROBLEM_KINDS
from rulekit.source import Diagnostic, RuleError
from rulekit.validate.reach import Reached, reached_on

_CODE = [Path(__file__).parent / "runtime" / name for name in ("links.py", "trials.py")]
_FIELDS = record_fields(_CODE[0], "Trial")

_EFFORT = 200_000_000  # about a second
_SLICE = _EFFORT // 16  # Ctrl-C waits for a call to end
_GAMES = 20_000
_LONGEST = 100_000  # moves; a game that is allowed more is given up here
_FAILED_GAMES = 500
_FAILURES = 3  # different ones
_REPLAYS = 5_000  # to shrink one


@frozen
class Failure:
    diagnostic: Diagnostic
    game: Game
    seed: int
    moves: tuple[str, ...]  # the last is the one that fails, if any is needed


@frozen
class Played:
    games: int
    unfinished: int
    longest: int  # the decisions after which a game counted as unfinished
    failures: tuple[Failure, ...]
    reached: Reached
    legal: frozenset[int]  # the choices that were ever on offer
    has_effects: bool  # whether any move made a difference


@frozen
class _Failing:
    """A game that went wrong, as the module knows it."""

    diagnostic: Diagnostic
    cause: tuple[int, int]  # the site, and the kind of problem
    seed: int
    codes: tuple[int, ...]
    picks: tuple[int, ...]


class _Trials:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.longest = min(game.rules.decision_limit, _LONGEST)
        free = game.compiled.layout.size
        rows = free + len(_FIELDS)
        self.at = {
            "trial": free,
            "MADE": rows,
            "PICKED": rows + self.longest,
            "WANTED": rows + 2 * self.longest,
            "WAS_LEGAL": rows + 3 * self.longest,
            "START": rows + 3 * self.longest + len(game.compiled.choices),
        }
        links = {**self.at, "LONGEST": self.longest, "MEASURES": len(game.rules.measures)}
        self.machine = start(
            game.compiled.program(_CODE, links),
            ("play_trials", "replay_trial", "drop_trial"),
            engine=game.engine,
            watched=True,
        )
        self.machine.reserve(self.at["START"] + game.compiled.layout.world_size)

    def __getitem__(self, field: str) -> int:
        return self.machine.read(self.at["trial"] + _FIELDS[field], 1)[0]

    def run(self, export: str, *arguments: int) -> _Failing | None:
        try:
            self.machine.call(export, *arguments)
        except Trap as trap:
            (diagnostic,) = self.game.failure(trap, self.machine, None).diagnostics
            cause = trap.site, trap.detail % PROBLEM_KINDS
            codes, picks = (
                tuple(self.machine.read(self.at[row], self["made"])) for row in ("MADE", "PICKED")
            )
            self.machine.call("drop_trial")
            return _Failing(diagnostic, cause, self["seed"], codes, picks)
        return None

    def shrunk(self, failing: _Failing) -> _Failing:
        """Leaves out ever shorter stretches of moves, while the same thing still goes wrong."""
        effort, replays = self["spent"] + _EFFORT // 4, 0
        size, before = len(failing.codes) // 2, len(failing.codes)
        while size:
            at = len(failing.codes) - size
            while at >= 0:
                replays += 1
                if replays > _REPLAYS or self["spent"] > effort:
                    return failing
                codes = failing.codes[:at] + failing.codes[at + size :]
                self.machine.write(self.at["WANTED"], codes)
                found = self.run("replay_trial", failing.seed, len(codes))
                if found and found.cause == failing.cause:
                    failing = found
                at = min(at - max(size // 4, 1), len(failing.codes) - size)
            # Short stretches are tried at every length, since a round may be any number of moves.
            size = size // 2 if size > 16 else size - 1
            if not size and len(failing.codes) < before:
                size, before = min(len(failing.codes) // 2, 8), len(failing.codes)
        return failing


def play_randomly(game: Game, seed: int, shares: int = 1, wanted: int | None = None) -> Played:
    """The same games on any computer. `shares` is how many such runs divide the effort."""
    trials, failed = _Trials(game), 0
    games, effort = (wanted, wanted * _EFFORT) if wanted else (_GAMES // shares, _EFFORT // shares)
    shortest: dict[object, _Failing] = {}
    while trials["spent"] < effort and failed < _FAILED_GAMES:
        if trials["begun"] == games and not trials["left"]:
            break
        if found := trials.run("play_trials", seed, games, min(trials["spent"] + _SLICE, effort)):
            failed += 1
            key = found.diagnostic.place, found.diagnostic.code
            shortest[key] = min(shortest.get(key, found), found, key=lambda one: len(one.codes))
    unfinished, longest = trials["unfinished"], trials.longest
    if trials["begun"] == 1 and trials["left"]:  # one game took all the effort
        unfinished, longest = 1, trials["made"]
    first = sorted(shortest.values(), key=lambda one: len(one.codes))[:_FAILURES]
    failures = tuple(_in_words(game, trials.shrunk(one)) for one in first)
    played = trials["ended"] + unfinished + failed
    reached = reached_on(trials.machine, game.compiled)
    offered = trials.machine.read(trials.at["WAS_LEGAL"], len(game.compiled.choices))
    legal = frozenset(choice for choice, was in enumerate(offered) if was)
    return Played(
        played, unfinished, longest, failures, reached, legal, bool(trials["has_effects"])
    )


def _in_words(game: Game, failing: _Failing) -> Failure:
    moves: list[str] = []
    if failing.picks:
        moves = _texts(game.new_state(failing.seed), failing.picks)
    count = len(moves)
    when = f"after {count} move{'s' * (count != 1)}" if count else "before any move"
    seats = f" for {len(game.players)} players" * (len(game.rules.seat_counts) > 1)
    message = f"{failing.diagnostic.message} It happened in a random game{seats}, {when}."
    return Failure(evolve(failing.diagnostic, message=message), game, failing.seed, tuple(moves))


def _texts(state: State, picks: Sequence[int]) -> list[str]:
    texts = []
    for pick in picks:
        texts.append(next(move.text for move in state.legal_moves() if move.index == pick))
        try:
            state.apply(texts[-1])
        except RuleError:
            break
    return texts
