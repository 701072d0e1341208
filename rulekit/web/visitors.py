"""Decides whose view a page gets, and puts together all that it is sent."""

from __future__ import annotations

import hashlib
import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import frozen

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.play.frames import Frame, last_lines
from rulekit.play.match import Halt, Match
from rulekit.play.table import Refused
from rulekit.present.options import options
from rulekit.present.pictures import read_art
from rulekit.present.pictures.zones import zone_pictures
from rulekit.present.reference import reference
from rulekit.present.zones import card_zones, zone_backs
from rulekit.source import Diagnostic
from rulekit.source.diagnostics import without_seed
from rulekit.web.host import Host


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]


@lru_cache(maxsize=4)
def illustrated(game: Game, on_disk: Game) -> tuple[str, Json]:
    """The rules in words with their drawings and pictures, and a digest by which a page knows them.

    A save holds no pictures, so they come from the game as it is `on_disk`.
    """
    rules, art = reference(game), read_art(game.source.art)
    entries = {
        name: entry | {"art": art[name].svg() if name in art else None}
        for name, entry in rules["entries"].items()
    }
    rules = rules | {"entries": entries, "card_zones": card_zones(game.rules)}
    rules |= {
        "pictures": {key: one.digest for key, one in on_disk.source.pictures.items()},
        "backs": zone_backs(game.rules),
    }
    return digest(rules), rules


def describe(diagnostics: Iterable[Diagnostic]) -> list[Json]:
    return [
        {
            "file": one.place.file,
            "line": one.place.line,
            "column": one.place.column,
            "severity": one.severity,
            "code": one.code,
            "message": one.message,
            "fix": without_seed(one.fix),
            "source": one.source_line,
        }
        for one in diagnostics
    ]


@frozen
class Visitor:
    """A page: one seat's own tab, or the screen that all the people share."""

    host: Host
    tab: int | None = None
    holder: int | None = None  # of a shared screen, since its last hand-over

    @property
    def match(self) -> Match:
        return self.host.table.match

    @property
    def seats(self) -> list[int]:
        """Those that this page may act for."""
        people = self.match.seats.people
        return people if self.tab is None else [seat for seat in people if seat == self.tab]

    @property
    def handover(self) -> int | None:
        """The person who must take the shared screen before it shows their secrets."""
        match = self.match
        is_needed = len(self.seats) > 1 and match.game.hides_things and match.decider in self.seats
        return match.decider if is_needed and match.decider != self.holder else None

    @property
    def seat(self) -> int | None:
        """Whose view the page gets. None is a spectator's."""
        seats, decider = self.seats, self.match.decider
        if len(seats) == 1:
            return seats[0]
        if self.handover is not None:
            return None
        if decider in seats:
            return decider
        return self.holder if self.holder in seats else None

    @property
    def stamp(self) -> str:
        """Names the position that a click was meant for, by nothing but what this seat knows."""
        return self._stamp(self._frames()[-1])

    @property
    def may_download(self) -> bool:
        """The seed foretells every roll, so chance is a secret too."""
        match = self.host.table.fullest_match
        return match.is_over or not (match.game.hides_things or match.game.has_chance)

    def check(self, stamp: object) -> None:
        if stamp != self.stamp:
            raise Refused("The table has changed since that click, so it was not taken.")

    def page(self, frame: int | None = None, lines: int | None = None) -> Json:
        """The table now, or at one frame of the slider, with so many last lines of its log."""
        table, match, seat, frames = self.host.table, self.match, self.seat, self._frames()
        last, is_alone = len(frames) - 1, len(self.seats) == 1
        at = last if frame is None else min(frame, last)
        may_choose = at == last and (is_alone or seat == match.decider)
        state = match.choice_of(seat) if may_choose else None
        return {
            "looks": illustrated(match.game, table.game)[0],
            "edition": table.edition,
            "news": table.news,
            "kept": table.kept,
            "notice": None if seat is None else match.notices.get(seat),
            "players": match.seats.names,
            "training": self.host.training,
            "seat": seat,
            "seats": self.seats,
            "handover": self.handover,
            "waits_for_dice": is_alone and match.waits_for_dice(self.seats[0]),
            "stamp": self._stamp(frames[-1]),
            "frame": at,
            "last_frame": last,
            "scene": self._scene(frames, at, lines),
            "options": state and options(state),
            "chances": self._chances(frames),
            "may_undo": match.may_undo(self.seats),
            "undo_erases": match.undo_erases(self.seats),
            "may_download": self.may_download,
            "is_worth_keeping": not match.is_over or table.is_worth_keeping,
            "seed": str(match.seed) if match.is_over else None,
            "has_own_rules": match.game is not table.game,
            "snag": table.halt and self._halt(table.halt, frames[-1].move_count + 1),
            "mistakes": describe(table.mistakes),
            "failure": describe(table.failure),
        }

    def _frames(self) -> list[Frame]:
        """Only a page with one seat can choose ahead of the others in a simultaneous phase."""
        return self.match.frames(self.seat, ahead=len(self.seats) == 1)

    def _stamp(self, now: Frame) -> str:
        # A choice that waits for the dice has changed nothing that the seat sees, as yet.
        waits = self.seat in self.match.early and self.match.waits_for_dice(self.seat or 0)
        seen = now.moment.state.view(self.seat), now.digest
        return digest([self.host.table.edition, now.moment.is_pause, waits, seen])

    def _scene(self, frames: Sequence[Frame], at: int, most: int | None) -> Json:
        scene, game = frames[at].scene(), self.match.game
        pictures = zone_pictures(game.rules, game.source.art, scene["view"])
        drawn = [zone for zone in scene["view"]["zones"] if game.rules.zones[zone["name"]].picture]
        for zone, (name, svg) in zip(drawn, pictures.items(), strict=True):
            zone["picture"] = {"file": name, "svg": svg}
        skipped, lines = last_lines(frames, at, most)
        log = [{"kind": one["kind"], "text": one["text"], "seat": one.get("seat")} for one in lines]
        return scene | {"log": log, "log_start": skipped}

    def _chances(self, frames: Sequence[Frame]) -> Json | None:
        if (found := self.host.chances) is None:
            return None
        starts = [frame.index for frame in frames]
        return {
            "shares": [found.shares[index] for index in starts],
            "turns": [
                {"frame": bisect(starts, turn.index) - 1, "text": turn.text} for turn in found.turns
            ],
        }

    def _halt(self, halt: Halt, number: int) -> str:
        game = self.match.game
        opening = f"Under the new rules the game stops at move {number}"
        if halt.seat is None:
            return f"{opening}: it is over by then."
        if halt.seat != self.seat and (game.hides_things or halt.earlier.game.hides_things):
            return f"{opening}: {game.players[halt.seat]}'s choice can no longer be made."
        return f"{opening}, `{halt.move}`: {halt.reason.rstrip('.')}."
