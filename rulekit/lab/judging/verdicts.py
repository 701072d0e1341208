"""Sets the conclusions about two sets of rules side by side: what was mended, and what broke."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from rulekit.game.words import Json
from rulekit.lab.judging.notes import Note
from rulekit.lab.showing.phrases import listed, sentence

_PAST = {"is": "was", "are": "were", "has": "had", "have": "had", "decides": "decided"}
_MOST_NAMED = 3  # faults of a sort, in the one sentence
_SORTS = {
    "mended": "mended",
    "broke": "broken",
    "remains": "still wrong",
    "open": "still open",
}


def sort_faults(
    before: Sequence[Note], after: Sequence[Note], changed: Collection[str]
) -> dict[str, list[Json]]:
    """A fault is mended only if it was surely there, and is surely gone.

    It is new if it surely was not there, or if its figure is among those that `changed`.
    """
    sides = [_by_key(notes) for notes in (before, after)]
    found: dict[str, list[Json]] = {sort: [] for sort in _SORTS}
    for key in dict.fromkeys([*sides[0], *sides[1]]):
        was, now = (side.get(key) for side in sides)
        if now and not now.is_open:
            is_new = not was or (was.is_open and now.figure in changed)
            sort, note = "broke" if is_new else "remains", now
        elif was and not was.is_open:
            sort, note = "open" if now else "mended", was
        else:
            continue
        found[sort].append({**note.data(), "brief": note.brief})
    return found


def _by_key(notes: Sequence[Note]) -> dict[tuple[str, str], Note]:
    """A finding prevails over a question."""
    faults = sorted(
        (one for one in notes if one.brief and one.kind != "weak-bots"),
        key=lambda one: not one.is_open,
    )
    return {one.key: one for one in faults}


def summary(faults: dict[str, list[Json]], *, is_changed: bool, is_identical: bool) -> str:
    """The one sentence that leads a comparison."""
    if is_identical:
        return "No game differed: the two play exactly alike."
    told = {sort: _briefly(own) for sort, own in faults.items() if own}
    parts = [
        f"{_SORTS[sort]}: {_in_the_past(text) if sort in ('mended', 'open') else text}"
        for sort, text in told.items()
    ]
    if not (faults["mended"] or faults["broke"]):
        start = "the game changed, but" if is_changed else "no change was found, and"
        parts.insert(0, f"{start} nothing was surely mended or broken")
    elif not faults["broke"]:
        parts.insert(1, "nothing was found broken")
    return sentence("; ".join(parts)) + "."


def _in_the_past(text: str) -> str:
    """Leaves alone what is in backticks."""
    return re.sub(r"`[^`]*`|\w+", lambda word: _PAST.get(word[0], word[0]), text)


def _briefly(faults: Sequence[Json]) -> str:
    """`Ace is dominant, and King and Queen are weak`."""
    subjects: dict[str, list[str]] = {}
    for fault in faults:
        start, is_entry, end = fault["brief"].rpartition(" is ")
        if is_entry and fault["kind"] in ("dominant", "weak", "unused"):
            subjects.setdefault(end, []).append(start)
        else:
            subjects[fault["brief"]] = []
    return ", and ".join(
        f"{listed(names, _MOST_NAMED)} {'are' if names[1:] else 'is'} {what}" if names else what
        for what, names in subjects.items()
    )
