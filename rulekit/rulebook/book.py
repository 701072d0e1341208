"""Fills in the rulebook's templates."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.colors import WHITE, ink_on, legible
from rulekit.present.components.box import box
from rulekit.present.faces.fit import fit_card
from rulekit.present.pictures import read_art
from rulekit.present.reference import reference
from rulekit.rulebook.boards import figures, hundreds, shaped_sheets, sheets
from rulekit.rulebook.glyphs import Glyphs
from rulekit.rulebook.sheets import Printing, lay_out
from rulekit.source.diagnostics import printable
from rulekit.source.nodes import spaced

_INK = "#2b2622"
_WORDS = ("texts", "keywords", "shapes", "drawings")
_AS_USUAL = Printing()


def rulebook_html(game: Game, printing: Printing = _AS_USUAL) -> str:
    """One page that needs no other file. Raises RuleError if the game's setup does."""
    contents = box(game)
    return _page("rulebook.html", game, contents["cards"], printing, box=contents)


def cards_html(game: Game, cards: Sequence[Json], printing: Printing) -> str:
    """Only the sheets of these cards from the game's box."""
    return _page("deck.html", game, cards, printing)


def _page(name: str, game: Game, cards: Sequence[Json], printing: Printing, **more: Json) -> str:
    templates = Environment(
        loader=PackageLoader("rulekit.rulebook"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    rules, art = reference(game), read_art(game.source.art)
    templates.filters.update(words=spaced, on_paper=_on_paper, over=ink_on, hundreds=hundreds)
    templates.tests.update(wordy=lambda kinds: _is_wordy(rules["entries"][one] for one in kinds))
    templates.globals.update(
        rules=rules,
        figures=figures,
        board_sheets=sheets,
        shaped_sheets=shaped_sheets,
        printing=printing,
        card_sheets=list(lay_out(cards, printing)),
        fit_card=fit_card,
        pictures=_pictures(game, cards, printing),
        **more,
        art={
            name: (f"art-{n}", art[name]) for n, name in enumerate(rules["entries"]) if name in art
        },
        glyphs=Glyphs(one["glyph"] for one in (*rules["entries"].values(), *rules["players"])),
    )
    page = templates.get_template(name).render(overrides=game.source.overrides)
    return "\n".join(map(printable, page.split("\n")))


def _pictures(game: Game, cards: Sequence[Json], printing: Printing) -> dict[str, tuple[str, str]]:
    """Those that the cards show, by key: each one's id, and an address that holds it."""
    sides = ("picture", "back") if printing.backs else ("picture",)
    used = {look["card"][side] for look in cards for side in sides}
    return {
        key: (f"picture-{n}", f"data:{one.media_type};base64,{b64encode(one.data).decode()}")
        for n, (key, one) in enumerate(game.source.pictures.items())
        if key in used
    }


def _on_paper(color: str | None) -> str:
    """The colour, darkened if it would not show on white."""
    return legible(color or _INK, WHITE, 2.5)


def _is_wordy(entries: Iterable[Json]) -> bool:
    """Whether any has more to it than a name and some numbers."""
    return any(
        len(entry["faces"]) > 1 or face["card"]["type_line"] or any(map(face.get, _WORDS))
        for entry in entries
        for face in entry["faces"]
    )
