"""One moment as one seat sees it: its view, with all that is needed to draw it and click on it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulekit.game import Game, State
from rulekit.game.view import Survey
from rulekit.game.words import Json, Record
from rulekit.present.contents import boards_now, described_places
from rulekit.present.facts import Describer
from rulekit.present.marks import Marks, take_player
from rulekit.present.names import owned
from rulekit.present.options import prompt
from rulekit.present.outcomes import outcome, summary
from rulekit.present.reference import reference
from rulekit.present.zones import BEFORE_PLAYERS, FANNED, STACKED, way_now
from rulekit.source.nodes import spaced

_NO_MARKS = Marks()
_MOST_SWEPT = 12
_SAYS_UNSEEN = re.compile(r"(un[a-z]{2,}(ed|en|wn|lt)|hidden)(_|$)")  # as `undealt` does


def scene(
    state: State,
    seat: int | None,
    marks: Marks = _NO_MARKS,
    news: Sequence[Json] = (),
    before: State | None = None,
    *,
    is_pause: bool = False,
    is_open: bool = False,
) -> Json:
    """`news` is what the seat has been told since `before`. `is_open` turns every piece face up."""
    game, decides = state.game, seat == state.current_player

    def named_by(piece: int, surveyed: Record) -> Record:
        # In an older save, moves name a piece by its stored stats.
        is_stored = decides and not game.rules.corrected.options
        return state.piece_record(piece) if is_stored else surveyed

    world = state.survey(seat, is_open=is_open)
    survey = Survey(game.wording, world, state.viewer(seat), is_open, named_by)
    view, pause = state.view_through(survey), None
    drawn = boards_now(game.rules, view["board"], state.legal_moves if decides else list)
    view = _described(game, view, marks, drawn)
    if is_pause:
        pause = news[-1]["text"] if news and news[-1]["kind"] == "wait" else "Continue"
        view |= {"current_player": None, "decision": None, "result": None}
    earlier = (before or state).view(seat) if is_pause or view["result"] else None
    return {
        "view": view,
        "boards": drawn,
        "prompt": prompt(state, view, news),
        "pause": pause,
        "summary": earlier and summary(game.rules, view, earlier, news),
        **outcome(game.rules, view["result"]),
        "rolls": [[one["sides"], one["result"]] for one in news if one["kind"] == "roll"],
        "changed": marks.changed,
        "left": marks.left,
        "lines": marks.lines,
    }


def _described(game: Game, view: Json, marks: Marks, drawn: list[Json]) -> Json:
    words = Describer(game)
    view = words.holder("game", view)
    view["players"] = [
        words.holder("player", one) | {"key": f"player:{one['name']}"} for one in view["players"]
    ]
    if view["board"]:
        view["board"] |= described_places(words, view["board"], drawn)
    for screen in view.get("screens", ()):
        screen["pieces"] = [*map(words.piece, screen["pieces"])]
    view["track"] = [
        words.holder("space", space)
        | {"keys": [f"space:{name}", f"place:{name}"]}
        | {"pieces": [*map(words.piece, space["pieces"])]}
        for n, space in enumerate(view["track"], 1)
        for name in [space.get("name", n)]
    ]
    for zone in view["zones"]:
        _lay_out(game, zone, words, marks)
    for pool in view["pools"]:
        pool["unseen"] = [*map(words.piece, pool["unseen"])]
        pool["title"] = "unseen " * (not _SAYS_UNSEEN.match(pool["name"])) + spaced(pool["name"])
        pool["place"] = owned(game.rules, pool["owner"], pool["title"])
    return view


def _lay_out(game: Game, zone: Json, words: Describer, marks: Marks) -> None:
    """Says how it `lies`. Pieces that came and went at once are left in sight, as `passed`."""
    key, declared = (zone["name"], zone["owner"]), reference(game)["zones"].get(zone["name"])
    zone["title"] = spaced(zone["name"])
    zone["place"] = owned(game.rules, zone["owner"], zone["name"])
    zone["pieces"] = [*map(words.piece, zone["pieces"])]
    if (numbered := game.rules.zones[zone["name"]]).number:
        zone["key"] = f"zone:{game.wording.place_name(numbered.places[zone['owner'] or 0])}"
    zone["lies"] = declared and way_now(game.rules, declared, zone["pieces"])
    if zone["lies"] == BEFORE_PLAYERS:
        played = list(marks.played.get(key, ()))
        for piece in zone["pieces"]:
            piece["by"] = take_player(played, piece)
    swept = marks.swept.get(key, ())
    is_laid_out = zone["lies"] not in (None, FANNED, STACKED)
    if is_laid_out and not zone["pieces"] and 0 < len(swept) <= _MOST_SWEPT:
        zone["passed"] = [words.piece(piece) | {"by": seat} for piece, seat in swept]
