"""What a seat is asked: the prompt, and each option with the keys of what is clicked for it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from attrs import asdict
from attrs.filters import exclude

from rulekit.game import Game, Move, State
from rulekit.game.log import running_rules
from rulekit.game.menu import move_text
from rulekit.game.moves import Part
from rulekit.game.selections import Selection
from rulekit.game.titles import Titles
from rulekit.game.words import GOES_ON, Json
from rulekit.present.names import heading, noun
from rulekit.present.reference import reference
from rulekit.source import RuleError
from rulekit.source.nodes import spaced

_MOST_REFUSALS = 3000  # past these, a click is refused without its reason
_NUMBERED = re.compile(r"(\w+) [0-9]+$")  # a zone of a row, such as `pile 2`


def options(state: State) -> Json:
    """For the deciding seat alone."""
    try:
        refused = state.refusals()[:_MOST_REFUSALS]
    except RuleError:  # too many to list
        refused = []
    return {
        "legal": [*_legal(state)],
        "refused": [option(state.game, move) | {"reason": reason} for move, reason in refused],
    }


def _legal(state: State) -> Iterator[Json]:
    """The steps of a selection come as one option, with all that is needed to make it at once."""
    moves, decision = state.legal_moves(), state.decision
    if decision and (selection := state.selection()):
        whole = {"text": selection.verb + GOES_ON, "verb": selection.verb, "help": "", "parts": []}
        yield whole | {"selection": _selection(state.game, selection) | {"is_begun": True}}
        moves = [move for move in moves if move.choice not in decision.choices[:2]]
    for move in moves:
        begun = state.after(move).selection() if move.text.endswith(GOES_ON) else None
        yield option(state.game, move) | (
            {"selection": _selection(state.game, begun)} if begun else {}
        )


def _selection(game: Game, selection: Selection) -> Json:
    parts = [option(game, item)["parts"][0] for item in selection.items]
    counts = Counter(part["key"] for part in parts)
    return {
        "wanted": wanted(selection, game.wording.titles),
        "least": selection.least,
        "most": selection.most,
        "in_order": selection.picking.in_order,
        "items": [*{one["key"]: one | {"count": counts[one["key"]]} for one in parts}.values()],
    }


def wanted(selection: Selection, titles: Titles) -> str:
    """Such as `Choose up to 2 cards to discard, in order.`"""
    words, name, picking = selection.amount, spaced(selection.name), selection.picking
    if selection.picked:
        words += " more"
    elif name.endswith("s") and len(name) > 2 and not words.endswith(" 1") and words != "1":
        words += f"{' of' * words.startswith('any')} {name}"
    words += f" to {spaced(selection.verb)}" * (not picking.follows_values)
    so_far = ", ".join(titles.shown(one.parts[0].text) for one in selection.picked)
    words += ", in order" * picking.in_order
    words += f". The last goes {picking.last_goes}" * bool(picking.last_goes)
    return f"So far: {so_far}. " * bool(so_far) + f"Choose {words}."


def option(game: Game, move: Move) -> Json:
    """The cells of a placement make one part, which lists their names as `cells`."""
    parts, choice = [], game.compiled.choices[move.choice]
    lists = {name for name, kind in zip(choice.names, choice.types, strict=False) if kind.item}
    for name, group in groupby(move.parts, lambda part: part.name):
        together = list(group)
        if name in lists and together[0].sort == "cell":
            whole = Part(name, "placement", written_together(together))
            parts.append(_part(game, whole) | {"cells": [one.text for one in together]})
        else:
            parts += (_part(game, part) for part in together)
    shown = _shown(move.text, game.wording.titles.shown_move(move.text))
    return {"text": move.text, "verb": move.verb, "help": choice.text, "parts": parts} | shown


def _shown(text: str, words: str) -> Json:
    """The key `shown`, if the text has titles."""
    return {} if words == spaced(text) else {"shown": words}


def _part(game: Game, part: Part) -> Json:
    key = game.wording.key(part.place, part.clicked) if part.place else f"{part.sort}:{part.text}"
    row = _NUMBERED.search(part.text) if part.sort == "zone" else None
    sort = row[1] if row else part.sort
    more = {"sort": key.partition(":")[0], "key": key, "noun": noun(part.name, sort)}
    more |= _shown(part.text, game.wording.titles.shown(part.text))
    return asdict(part, filter=exclude("clicked", "others")) | more


def written_together(parts: Sequence[Part]) -> str:
    """The parts of one thing that is chosen, as its move has them."""
    return move_text("", parts).lstrip()


def prompt(state: State, view: Json, news: Sequence[Json]) -> Json | None:
    """The rules' own `question`, if they ask one, and the `text` of the card or rule that asks.

    None for a plain move, which has a text of its own.
    """
    asked = view["decision"]
    if not asked:
        return None
    # On another player's turn, the rules further out may be those of a card that is hidden.
    outer = running_rules(state) if view["turn"] == view["seat"] else ()
    names = (title.partition(":")[0] for title in chain([asked["rule"]], outer))
    rules = reference(state.game)
    texts = (
        _text_of(rules, name, news)
        for name in names
        if name in rules["entries"] or not asked["is_move"]
    )
    text = next(filter(None, texts), "")
    question = asked["prompt"][:1].upper() + asked["prompt"][1:]
    is_plain = asked["is_move"] and not (question or text)
    return None if is_plain else {"question": question, "text": text}


def _text_of(rules: Json, name: str, news: Sequence[Json]) -> str:
    """Such as `Title: its text`. An entry speaks at the level of its piece that was last seen."""
    if entry := rules["entries"].get(name):
        pieces = (event.get("piece") or {} for event in reversed(news))
        levels = [one["level"] for one in pieces if one.get("kind") == name]
        # Unless one was seen, it is most likely the top level that has a choice to offer.
        text = entry["faces"][min([*levels[:1], len(entry["faces"])]) - 1]["text"]
        return f"{entry['title']}: {text}" if text else ""
    topics = (one for one in (*rules["moves"], *rules["rules"]) if one["title"] == heading(name))
    return next((f"{one['title']}: {one['text']}" for one in topics if one["text"]), "")
