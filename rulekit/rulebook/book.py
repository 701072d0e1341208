"""Fills in the rulebook's templates."""

from __future__ import annotations

from collections.abc import Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.colors import WHITE, ink_on, legible
from rulekit.present.components.box import box
from rulekit.present.pictures import read_art
from rulekit.present.reference import reference
from rulekit.rulebook.glyphs import Glyphs
from rulekit.source.diagnostics import printable
from rulekit.source.nodes import spaced

_INK = "#2b2622"


def rulebook_html(game: Game) -> str:
    """One page that needs no other file. Raises RuleError if the game's setup does."""
    templates = Environment(
        loader=PackageLoader("rulekit.rulebook"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    rules, art = reference(game), read_art(game.source.art)
    templates.filters.update(words=spaced, on_paper=_on_paper, over=ink_on)
    templates.tests.update(wordy=lambda kinds: _is_wordy(rules["entries"][one] for one in kinds))
    templates.globals.update(
        rules=rules,
        box=box(game),
        art={
            name: (f"art-{n}", art[name]) for n, name in enumerate(rules["entries"]) if name in art
        },
        glyphs=Glyphs(one["glyph"] for one in (*rules["entries"].values(), *rules["players"])),
    )
    page = templates.get_template("rulebook.html").render(overrides=game.source.overrides)
    return "\n".join(map(printable, page.split("\n")))


def _on_paper(color: str | None) -> str:
    """The colour, darkened if it would not show on white."""
    return legible(color or _INK, WHITE, 2.5)


def _is_wordy(entries: Iterable[Json]) -> bool:
    """Whether any has more to it than a name and some numbers."""
    return any(
        len(entry["faces"]) > 1 or face["texts"] or face["keywords"] or face["shapes"]
        for entry in entries
        for face in entry["faces"]
    )
