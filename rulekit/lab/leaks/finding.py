"""Judges pairs of worlds: what a seat is told, and what its bot is handed, in each."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest

from attrs import frozen

from rulekit.check.actions import terms_of
from rulekit.check.board import Part
from rulekit.check.model import Rules
from rulekit.check.terms import Stat, is_op, walk
from rulekit.game import Game, State
from rulekit.game.events import Event
from rulekit.game.log import narrate
from rulekit.game.view import Survey
from rulekit.game.words import Json
from rulekit.lab.leaks import suspects
from rulekit.lab.leaks.pairs import Splitter, World
from rulekit.source import Place, RuleError

_SAMPLE_SEED = 1
_PLAYED_ON = 30  # moves, to see whether two samples come to differ
_PRIVATELY = "Put it under `seen by ...:`, naming those who may know"
_OR_OPENLY = "If all are meant to, put it under `seen by everyone:`."


@frozen
class Leak:
    place: Place
    subject: str  # a stat, a zone, a move or a name
    message: str
    fix: str
    reaches_bots: bool  # bots know what players do not; otherwise players are told too


@lru_cache(maxsize=4)  # a comparison asks again each time that it reports
def find_leaks(game: Game, seed: int = 0) -> tuple[Leak, ...]:
    """One for each line, in the order of the file."""
    terms = (term for action in game.rules.actions() for term in terms_of(action))
    draws_unseen = any(is_op(part, "random") for term in terms for part in walk(term))
    if not (game.rules.has_secrets or draws_unseen):
        return ()
    judge, found = _Judge(game, seed), dict[tuple[str, int], Leak]()
    for one, other in judge.splitter.pairs():
        with suppress(RuleError):
            for leak in judge.leaks(one, other):
                found.setdefault((leak.place.file, leak.place.line), leak)
    return tuple(found[line] for line in sorted(found))


class _Judge:
    def __init__(self, game: Game, seed: int) -> None:
        self.splitter = Splitter(game, seed)
        self._game, self._flows = game, game.compiled.layout.secrecy.flows
        self._hidden = suspects.told_then_hidden(self._flows)
        self._deciders = suspects.secret_deciders(self._flows)
        self._kept = list(suspects.kept_secrets(self._flows))

    def leaks(self, one: World, other: World) -> Iterator[Leak]:
        for pair in zip_longest(one.heard, other.heard):
            if None in pair or pair[0][1] != pair[1][1]:
                yield from self._in_the_log([part for part in pair if part], one.seat)
                return
        seat, states = one.seat, (one.state, other.state)
        if all(state.current_player == seat for state in states):
            tables = [self._table(state.view(seat)) for state in states]
            if tables[0] == tables[1]:
                yield from self._in_the_options(*states, seat)
                yield from self._in_the_samples(*states, seat)

    def _in_the_log(self, first: list[tuple[Event, Json]], seat: int) -> Iterator[Leak]:
        """`first` is where the two logs part."""
        name = self._game.players[seat]
        for event, told in first:
            kind, at = event.note.kind, event.site.place
            said = f'{name} reads "{told["text"]}"'
            source = next((one for one in self._hidden if _is_in(one, at, kind)), None)
            if kind in ("roll", "move") and source and told.get("seat") != seat:
                what = "roll" if kind == "roll" else "choice"
                message = f"The log tells everyone this {what}, which the rules then hide: {said}."
                subject = self._hidden[source] or event.note.word
                yield Leak(at, subject, message, f"{_PRIVATELY}. {_OR_OPENLY}", False)
            elif kind == "move" and at in self._deciders and _movers_differ(first):
                message = f"A secret decides who is asked here, and the log names them: {said}."
                yield Leak(at, event.note.word, message, f"{_PRIVATELY}. {_OR_OPENLY}", False)
            elif _is_blind_showing(told) and not any(_is_sight(one) for _, one in first):
                message = f"A secret decides what is shown here, and the log gives it away: {said}"
                subject = told.get("stat") or told.get("from", {}).get("zone", "")
                yield Leak(at, subject, message, f"{_PRIVATELY}.", False)

    def _table(self, view: Json) -> Json:
        """Without the stats that are left off the table."""
        for stat in self._game.rules.stats:
            for stats in _stats_in(view, stat) if not stat.shown else ():
                del stats[stat.name]
        return view

    def _in_the_options(self, one: State, other: State, seat: int) -> Iterator[Leak]:
        moves = set(one.legal_moves()) ^ set(other.legal_moves())
        if moves and one.decision and one.decision == other.decision:
            move, name = min(moves, key=str), self._game.players[seat]
            at = self._game.compiled.sites[one.decision.site].place
            if one.decision.is_move:
                at = self._game.rules.moves[move.choice].routine.place
            message = (
                f"Whether {name} may `{move}` depends on something hidden from them, so their "
                "options give it away."
            )
            fix = "Offer the move anyway, and test the hidden thing after it is chosen."
            yield Leak(at, move.verb, message, fix, False)

    def _in_the_samples(self, one: State, other: State, seat: int) -> Iterator[Leak]:
        samples = [state.sample(seat, _SAMPLE_SEED) for state in (one, other)]
        tables, rules = [_open_table(sample, seat) for sample in samples], self._game.rules
        knows = f"which {self._game.players[seat]} has not been told"
        stats = [
            stat
            for stat in rules.stats
            if not stat.shown or stat in rules.secret_stats
            if len({str([its[stat.name] for its in _stats_in(one, stat)]) for one in tables}) > 1
        ]
        zones = [
            a["name"] for a, b in zip(*(one["zones"] for one in tables), strict=True) if a != b
        ]
        boards = [
            (rules.screens.get(part) or rules.backs[part], part.name or "board")
            for part in rules.hidden_boards
            if _pieces_on(tables[0], rules, part) != _pieces_on(tables[1], rules, part)
        ]
        if not (stats or zones or boards or self._kept) or not self._come_apart(*samples):
            return
        for stat in stats:
            message = f"Bots can read `{stat.name}`, {knows}: a secret is written into it here."
            fix = "Give it `seen by: nobody` or `seen by: owner`, or keep the piece itself."
            yield Leak(suspects.secret_write(self._flows, stat), stat.name, message, fix, True)
        for zone in zones[:1]:
            message = f"Bots can tell something of what is in `{zone}`, {knows}."
            fix = "Put pieces that are set aside in a hidden zone, and change none while unseen."
            yield Leak(rules.zones[zone].place, zone, message, fix, True)
        for seen_by, board in boards[:1]:
            message = f"Bots can tell something of what is on `{board}`, {knows}."
            fix = "Let everyone know what shapes the pieces have, and change none while unseen."
            yield Leak(seen_by.place, board, message, fix, True)
        for name, at in self._kept[:1] if not (stats or zones or boards) else ():
            message = f"Bots can read `{name.name}`, {knows}: it holds a secret while they decide."
            fix = "Keep the value in a stat with `seen by`, or keep the piece and read it later."
            yield Leak(at, name.name, message, fix, True)

    def _come_apart(self, one: State, other: State) -> bool:
        """Whether the same moves and dice lead to different games."""
        for salt in range(_PLAYED_ON):
            if one.is_over or other.is_over or one.legal_moves() != other.legal_moves():
                return (one.returns, one.legal_moves()) != (other.returns, other.legal_moves())
            salt += self.splitter.moves * _PLAYED_ON
            one, other = (self.splitter.move_on(state, salt) for state in (one, other))
            traces = [list(narrate(self._game, [state.latest], None)) for state in (one, other)]
            if traces[0] != traces[1]:
                return True
        return False


def _is_in(source: Place, at: Place, kind: str) -> bool:
    return source == at or (kind == "roll" and (source.file, source.line) == (at.file, at.line))


def _movers_differ(first: list[tuple[Event, Json]]) -> bool:
    return len({(told["kind"], told.get("seat")) for _, told in first}) == len(first)


def _is_showing(told: Json) -> bool:
    return told["kind"] in ("show", "fact", "told", "look")


def _is_sight(told: Json) -> bool:
    """Whether it is a showing to the one who reads it."""
    is_blind = "hidden" in told.get("piece", {"hidden": True})
    return _is_showing(told) and (
        not is_blind or bool(told.get("fact")) or bool({"value", "is_empty"} & {*told})
    )


def _is_blind_showing(told: Json) -> bool:
    return _is_showing(told) and not _is_sight(told)


def _open_table(state: State, seat: int) -> Json:
    world = state.survey(seat, is_open=True)
    return Survey(state.game.wording, world, state.viewer(seat), is_open=True).table()


def _pieces_on(table: Json, rules: Rules, part: Part) -> list[object]:
    places = table["board"]["cells"] | table["board"].get("links", {})
    held = (places[rules.board.cell_name(place)] for place in rules.board.places_of(part))
    return [one.get("pieces", one["piece"]) for one in held]


def _stats_in(table: Json, stat: Stat) -> list[Json]:
    """The stats of each holder of this one. Those of pieces go with their zones."""
    holders = {
        "game": [table],
        "player": table["players"],
        "cell": table["board"]["cells"].values() if table["board"] else (),
        "link": (table["board"] or {}).get("links", {}).values(),
        "space": table["track"],
    }
    return [holder["stats"] for holder in holders.get(stat.holder, ())]
