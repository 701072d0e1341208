"""Turns a stretch of a log into what a person wants to read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rulekit.game.moves import spoken
from rulekit.game.narration import journey, sentence
from rulekit.game.words import HIDDEN_PIECE, Json

_MERGED = ("put", "remove", "refit")
_NAMED_FIRST = 3  # more pieces than this are counted first, and listed after


def condense(events: Iterable[Json]) -> list[Json]:
    """Like events told as one, and without those that only repeat a move.

    Each has `kind` and `text`. One that stands for several pieces' events has no other keys.
    """
    told: list[Json] = []
    for kind, run in groupby(_news(list(events)), lambda event: event["kind"]):
        if kind == "move":
            told += _counted(map(_as_read, run))
        elif kind in _MERGED:
            for group in _groups(run):
                text = _changed(group) if kind == "refit" else _moved(group)
                told.append(group[0] if len(group) == 1 else {"kind": kind, "text": sentence(text)})
        else:
            told += run
    return told


def _as_read(event: Json) -> Json:
    """A move in its `words`, if it has any."""
    move = event.get("words", event)["move"]
    return event | {"move": move, "text": event["text"].removesuffix(event["move"]) + move}


def _counted(moves: Iterable[Json]) -> Iterator[Json]:
    """Moves that read the same only because their pieces are hidden."""
    for text, group in groupby(moves, lambda event: event["text"]):
        first, *rest = group
        if rest and HIDDEN_PIECE in text:
            times = f" ({len(rest) + 1} times)"
            yield first | {"move": first["move"] + times, "text": text + times}
        else:
            yield from (first, *rest)


def _news(events: Sequence[Json]) -> Iterator[Json]:
    move: Json | None = None  # until what it says has happened, or the turn is over
    is_first = False  # whether it has yet to do anything to a piece
    for event, after in zip(events, [*events[1:], {}], strict=False):
        kind = event["kind"]
        if kind == "move":
            move, is_first = event if event.get("picked", 1) == 1 else None, True
        elif kind == "turn":
            move = None
            if after.get("kind") == "move" and after["seat"] == event["seat"]:
                continue
        elif kind == "put" and event["from"] == event["to"] and "label" not in event["piece"]:
            continue  # as when every card, those in the deck too, is put back in the deck
        elif move and kind in ("put", "remove"):
            # A step across the board may come after what it captures.
            is_step = all("cell" in (event.get(end) or {}) for end in ("from", "to"))
            is_due, is_first = is_step or (is_first and not _is_capture(event, after)), False
            if is_due and _repeats(event, move):
                move = None
                continue
        yield event


def _is_capture(event: Json, after: Json) -> bool:
    return after.get("kind") == "put" and event["kind"] == "remove" and after["to"] == event["from"]


def _repeats(event: Json, move: Json) -> bool:
    """Whether the move names the piece, and the cell that it goes to if there is one."""
    origin, goal = event["from"] or {}, event.get("to") or {}
    needed = [origin.get("cell") or event["piece"].get("label", HIDDEN_PIECE)] if origin else []
    if "zone" in goal:
        # Laying down a piece of one's own is plain enough. Giving or taking one is not.
        if origin.get("owner") != move["seat"] or goal["owner"] not in (None, move["seat"]):
            return False
    elif goal:
        needed.append(goal.get("cell"))
    return all(word and f" {spoken(word)} " in f" {spoken(move['move'])} " for word in needed)


def _groups(run: Iterable[Json]) -> Iterator[list[Json]]:
    """Events with one goal. None is told earlier than an event that it builds on."""
    groups: dict[tuple[object, ...], list[Json]] = {}
    origins: set[str] = set()
    goals: set[str] = set()
    for event in run:
        words = event["words"]
        start, end = words.get("from"), words["to"]
        is_refit = event["kind"] == "refit"
        if (end in goals) if is_refit else (start in goals or end in origins):
            yield from groups.values()
            groups, origins, goals = {}, set(), set()
        key = (words["was"], words["piece"]) if is_refit else (end, bool(start))
        groups.setdefault(key, []).append(event)
        origins.update([start] if start else [])
        goals.update([end] if end else [])
    yield from groups.values()


def _changed(group: Sequence[Json]) -> str:
    words = group[0]["words"]
    places = _listed([event["words"]["to"] for event in group])
    return f"{words['was']} becomes {words['piece']} on {places}"


def _moved(group: Sequence[Json]) -> str:
    names = [event["words"]["piece"] for event in group]
    starts = list(dict.fromkeys(event["words"]["from"] for event in group))
    end = group[0]["words"]["to"]
    start = _listed(starts)
    if len(starts) > _NAMED_FIRST and all("cell" in event["from"] for event in group):
        start = "the board"
    if not end:
        what = f"are removed from {start}"
    elif not start:
        what = f"are put {'into' if 'zone' in group[0]['to'] else 'on'} {end}"
    elif len(starts) == 1:
        what = f"go {journey(start, end)}"
    elif any("zone" in event["from"] for event in group):
        what = f"go to {end}"
    else:
        what = f"go from {start} to {end}"
    if set(names) == {HIDDEN_PIECE}:
        return f"{len(names)} hidden pieces {what}"
    if len(set(names)) == len(names) <= _NAMED_FIRST:
        return f"{_listed(names)} {what}"
    counted = (name if n == 1 else f"{name} ({n})" for name, n in Counter(names).items())
    return f"{len(names)} pieces {what}: {', '.join(counted)}"


def _listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
