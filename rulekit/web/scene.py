"""One moment as one seat sees it. All of it comes from that seat's view, log and options."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from attrs import asdict

from rulekit.game import Game, Move, State
from rulekit.game.story import condense
from rulekit.game.verdict import verdict
from rulekit.game.words import Json
from rulekit.pictures.zones import zone_pictures
from rulekit.source import RuleError
from rulekit.web.match import Moment

_MOST_REFUSALS = 3000  # past these, a click is refused without its reason


def scene(moment: Moment, before: Moment | None, seat: int | None) -> Json:
    game, view, log = moment.state.game, moment.state.view(seat), moment.state.log(seat)
    news = log[before.told(seat) if before else 0 :]
    pause = None
    if moment.is_pause:
        pause = log[-1]["text"] if log and log[-1]["kind"] == "wait" else "Continue"
        view |= {"current_player": None, "decision": None}
    pictures = zone_pictures(game.rules, game.source.art, view)
    drawn = [zone for zone in view["zones"] if game.rules.zones[zone["name"]].picture]
    for zone, (name, svg) in zip(drawn, pictures.items(), strict=True):
        zone["picture"] = {"file": name, "svg": svg}
    _name_pieces(game, view, seat)
    _add_passers(view, news)
    return {
        "view": view,
        "pause": pause,
        "verdict": _verdict(game, view["result"]),
        "log": [
            {"kind": told["kind"], "text": told["text"], "seat": told.get("seat")}
            for told in condense(log)
        ],
        "rolls": [[one["sides"], one["result"]] for one in news if one["kind"] == "roll"],
        **_on_the_board(log),
    }


def _verdict(game: Game, result: Json | None) -> Json | None:
    if not result or result["unfinished"]:
        return None
    return asdict(verdict(game.rules, result["ending"], result["winners"], result["returns"]))


def options(state: State) -> Json:
    """For the deciding seat alone."""
    try:
        refused = state.refusals()[:_MOST_REFUSALS]
    except RuleError:  # too many to list
        refused = []
    return {
        "legal": [option(state.game, move) for move in state.legal_moves()],
        "refused": [option(state.game, move) | {"reason": reason} for move, reason in refused],
    }


def option(game: Game, move: Move) -> Json:
    """Each part has the key of what is clicked to choose it."""
    parts = []
    for part in move.parts:
        on_board = 0 < part.place <= game.rules.grid.size
        sort = "cell" if on_board else part.sort
        key = f"{sort}:{part.text}"
        if part.place and not on_board:
            key = _piece_key(game.wording.place_name(part.place), part.text)
        parts.append(asdict(part) | {"sort": sort, "key": key})
    text = game.compiled.choices[move.choice].text
    return {"text": move.text, "verb": move.verb, "help": text, "parts": parts}


def _piece_key(place: str, text: str) -> str:
    return f"piece:{place}:{text}"


def _name_pieces(game: Game, view: Json, seat: int | None) -> None:
    """Gives each piece off the board the key that a move of this seat's would name it by."""
    names = game.players

    def name_all(place: str, pieces: Sequence[Json], ordered: bool, suffix: str = "") -> None:
        unseen = 0
        for position, piece in enumerate(pieces, 1):
            if piece.get("hidden"):
                unseen += 1
                piece["key"] = _piece_key(place, f"{place} {position if ordered else unseen}")
                continue
            whose = ""
            if piece["owner"] not in (None, seat):
                whose = "their " if len(names) == 2 else f"{names[piece['owner']]} "
            piece["key"] = _piece_key(place, f"{whose}{piece['label']}{suffix}")

    for zone in view["zones"]:
        whose = "" if zone["owner"] is None else f"{names[zone['owner']]}'s "
        zone["place"] = whose + zone["name"]
        name_all(zone["place"], zone["pieces"], game.rules.zones[zone["name"]].ordered)
    for number, space in enumerate(view["track"], 1):
        name_all(str(number), space["pieces"], True, f" on {number}")


def _add_passers(view: Json, news: Sequence[Json]) -> None:
    """Pieces that came and went between two looks, as cards turned and taken, are left in sight."""
    puts = [event for event in news if event["kind"] == "put"]
    crossed = {
        event["to"]["zone"]
        for index, event in enumerate(puts)
        if "zone" in event["to"] and any(later["from"] == event["to"] for later in puts[index:])
    }
    for zone in view["zones"]:
        if zone["name"] in crossed and not zone["pieces"]:
            place = {"zone": zone["name"], "owner": zone["owner"]}
            zone["passed"] = [event["piece"] for event in puts if event["from"] == place]


def _on_the_board(log: Sequence[Json]) -> Json:
    """What the last move to touch the board did there, and the lines marked since."""
    changed: list[str] = []
    left: list[str] = []
    lines: list[list[str]] = []

    def is_recent(event: Json) -> bool:
        return event["kind"] != "move" or not (changed or left)

    for event in takewhile(is_recent, reversed(log)):
        if event["kind"] == "mark" and not (changed or left):
            lines.append(event["cells"])
        elif event["kind"] in ("put", "remove", "refit"):
            for cells, end in ((changed, "to"), (left, "from")):
                if cell := (event.get(end) or {}).get("cell"):
                    cells.insert(0, cell)
    return {"changed": changed, "left": left, "lines": lines}
