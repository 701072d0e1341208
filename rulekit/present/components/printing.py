"""What is printed on a piece, and how a heap of pieces is listed."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping

from attrs import frozen

from rulekit.check.analysis.possible import Possible
from rulekit.check.terms import Stat
from rulekit.check.types import ENTRY, FLAG, NUMBER
from rulekit.game import Game
from rulekit.game.words import Json, seat_of
from rulekit.present.components.looks import Look
from rulekit.present.components.supply import Supply
from rulekit.present.faces.cards import corner_text, corners_on
from rulekit.present.names import constant_text, has_own_label, label_title
from rulekit.present.reference import reference
from rulekit.source.nodes import spaced


@frozen
class Printer:
    game: Game
    possible: Possible
    supply: Supply

    def face(self, look: Look) -> Json:
        """`corner` shows in a fan of cards, and `marks` are the stats that the title leaves out."""
        rules, printed = self.game.rules, self._printed(look)
        entry, numbers = rules.entries[look.kind - 1], sum(one.type == NUMBER for one, _ in printed)
        # Without a `label`, only one stat that never changes is part of the name, as a rank is.
        is_rank = len(printed) == 1 and printed[0][0] not in self.supply.changing
        is_labelled = printed and () not in look.stats and (has_own_label(self.game) or is_rank)
        marks = [
            (spaced(stat.name), constant_text(rules, stat.type, held[0]) if held else "__")
            for stat, held in printed
        ]
        face: Json = {
            "kind": entry.name,
            "owner": seat_of(look.owner),
            "deck": rules.entries[look.deck - 1].name if look.deck else None,
            "level": look.level,
            "title": self._title(look) if is_labelled else entry.title,
            "corner": self._corner(printed) if is_labelled else "",
            "marks": [] if is_labelled and numbers < 2 else marks,
            "is_estimated": look.kind in self.supply.estimated,
        }
        return face | {"card": self._card(look, face)}

    def deck_face(self, deck: int) -> Json:
        """The card that stands for a deck. It is no piece, and so has no stats."""
        entry = self.game.rules.entries[deck - 1]
        blanks: Json = {"owner": None, "deck": None, "corner": "", "marks": []}
        card = self._described(Look(0, deck, 1, ()))
        face = {"kind": entry.name, "level": 1, "title": entry.title, "is_estimated": False}
        return blanks | face | {"card": card}

    def _described(self, look: Look) -> Json:
        name = self.game.rules.entries[look.kind - 1].name
        card: Json = reference(self.game)["entries"][name]["faces"][look.level - 1]["card"]
        return card

    def _card(self, look: Look, face: Json) -> Json:
        """The entry's card, with what this piece was made with. A blank is there to write in."""
        rules, card = self.game.rules, self._described(look)
        entry = rules.entries[look.kind - 1]
        held = {
            stat.name: corner_text(rules, stat.type, values[0]) if values else "__"
            for stat, values in zip(self.supply.stats, look.stats, strict=True)
            if not stat.printed
        }
        marks = [" ".join(mark) for mark in face["marks"] if mark[0] not in card["placed"]]
        line = {"style": "fields", "label": "", "text": " \N{MIDDLE DOT} ".join(marks)}
        title = face["title"] if card["title"] == entry.title else card["title"]
        return card | {
            "title": title + f" (level {look.level})" * (entry.top_level > 1),
            "printed": corners_on(card, held),
            "lines": card["lines"] + [line] * bool(marks),
        }

    def contents(self, counts: Mapping[Look, int], owner: int = 0) -> str:
        """A short list of pieces, by kind. Those of `owner` go without a name."""
        rules, items = self.game.rules, []
        for (whose, kind, level), group in itertools.groupby(
            sorted(counts), lambda look: (look.owner, look.kind, look.level)
        ):
            looks = list(group)
            notes = [rules.players[whose - 1].name] if whose not in (0, owner) else []
            notes += [f"level\N{NO-BREAK SPACE}{level}"] * (level > 1) + self._spread(looks)
            count, title = sum(counts[look] for look in looks), rules.entries[kind - 1].title
            name = f"{count}\N{MULTIPLICATION SIGN}\N{NO-BREAK SPACE}{title}"
            items.append(f"{name} ({', '.join(notes)})" if notes else name)
        return ", ".join(items)

    def _printed(self, look: Look) -> list[tuple[Stat, tuple[int, ...]]]:
        """A 0 is printed only if other pieces of the kind are made with something else."""

        def says_something(stat: Stat) -> bool:
            is_fixed = has_own_label(self.game) or stat not in self.supply.changing
            return is_fixed and stat.type != FLAG and any(self.possible.trait(look.kind, stat))

        label, changing = self.game.rules.label, self.supply.changing
        pairs = [one for one in zip(self.supply.stats, look.stats, strict=True) if one[0] in label]
        if all(held == (0,) and stat in changing for stat, held in pairs):
            return []  # play fills them in
        return [(stat, held) for stat, held in pairs if held != (0,) or says_something(stat)]

    def _title(self, look: Look) -> str:
        rules, wording = self.game.rules, self.game.wording
        entry = rules.entries[look.kind - 1]
        if not has_own_label(self.game):
            [(stat, (value,))] = self._printed(look)
            held = (
                spaced(stat.name) if stat.type == FLAG else constant_text(rules, stat.type, value)
            )
            return f"{entry.title} {held}"
        record = [0] * wording.piece_size
        record[wording.fields["kind"]], record[wording.fields["level"]] = look.kind, 1
        for stat, (value,) in zip(self.supply.stats, look.stats, strict=True):
            record[wording.layout.stats[stat]] = value
        return label_title(entry, wording.label(record))

    def _corner(self, printed: Iterable[tuple[Stat, tuple[int, ...]]]) -> str:
        """Its first number, or the glyph of what it holds."""
        for stat, (value,) in printed:
            if stat.type == NUMBER:
                return str(value)
            if value and stat.type == ENTRY and (glyph := self.game.rules.entries[value - 1].glyph):
                return glyph
        return ""

    def _spread(self, looks: Iterable[Look]) -> list[str]:
        """Such as `rank 1 to 10`, or `Two to Ace`."""
        found: dict[Stat, set[int]] = {}
        for stat, held in itertools.chain.from_iterable(map(self._printed, looks)):
            found.setdefault(stat, set()).update(held)
        spreads = []
        for stat, values in found.items():
            texts = [constant_text(self.game.rules, stat.type, one) for one in sorted(values)]
            is_run = len(values) > 2 and max(values) - min(values) == len(values) - 1
            name = spaced(stat.name)
            text = f"{texts[0]} to {texts[-1]}" if is_run else " or ".join(texts)
            if not values:
                spreads.append(f"{name} to write in")
            elif stat.type == FLAG:
                spreads.append(name)
            else:
                spreads.append(text if stat.type == ENTRY else f"{name} {text}")
        return spreads
