"""Writes small random games, with triggers, nested decisions, hidden zones and phases.

Their rules ask only about what everyone sees, so that a sample must keep every seat's view.
"""

import re
import textwrap

from hypothesis import strategies as st

# In each table the forms without a `<part>` end the recursion. `$` is a new name.
VALUES = {
    "number": [
        "1", "2", "0", "pot", "count(pile)", "count(deck)", "<player>.hp", "count(<player>.hand)",
        "(<number> + <number>) % 5", "<cell>.heat", "count(<cells>)", "top(pile).might",
        "<player>.limited", "count(route)", "(<number> if <flag> else <number>)",
    ],
    "flag": [
        "pot is even", "pile is empty", "<number> < <number>", "<cell> is empty", "<cell> is ace",
        "<player> is dazed", "not (<flag>)", "(<flag> and <flag>)", "(<flag> or <flag>)",
        "<cell> can be moved", "<cell>.owner == <player>", "runs([ace, two]) is empty",
    ],
    "player": ["me", "me", "me.next", "P1", "P2"],
    "cell": ["a1", "b1", "b2", "c2", "(first(<cells>) or else a2)", "(last(<cells>) or else c1)"],
    "cells": [
        "board", "route", "neighbours(<cell>)", "($ in board where $ is empty)",
        "($ in <cells> where $.owner == <player>)", "($ in <cells> where $ is not empty)",
    ],
    "piece": ["top(pile)", "first(me.hand)", "random(me.hand)", "<cell>.piece"],
    "kind": ["ace", "two", "three", "random(cards)"],
    "zone": ["pile", "me.hand", "me.stack", "<player>.stack"],
    "lasts": ["", "during this turn", "during their next 2 turns", "until their next turn"],
}  # fmt: skip
STATEMENTS = [
    "pot = <number>", "pot += 1", "<player>.hp -= <number>", "<player>.hp += roll(3)",
    "<cell>.heat at least <number>", "route = distinct(<cells> + route)", "route = []",
    "<player> is dazed <lasts>", "<player> is limited(<number>) <lasts>", "me is not dazed",
    "put <piece> in <zone>", "put <piece> under pile", "remove <piece>", "show <piece>",
    "show <piece> to <player>", "shuffle <zone>", 'say "{<number>} and {top(pile)}"',
    "if count(pieces) < 14 then put new <kind> owned by me in <zone>",
    "for $ in <cells> where $ is not empty: $.might += 1",
    "for $ in <cells> where $ is not empty: $.owner = <player>",
    "for $ in <cells> where $ is two: $.kind = <kind>",
    "me may lay $ in board where $ is empty:\n  put <piece> on $",
    "me may found $ in board where $ is empty and count(pieces) < 14:\n  put new <kind> on $",
    "announce bell(<number>)", "announce played(<piece>)", "favourite = top(pile)",
    "top(pile).effect()", "act(<number>)",
]  # fmt: skip
OUTSIDE_PHASES = [
    "put top(deck) in <player>.hand", "put random(<player>.hand) in <player>.hand",
    "put <piece> in deck", "shuffle deck", "show top(deck) to <player>",
    "me.next must drop $ in me.next.hand:\n  put $ in pile\n  <block>",
    "me must steal $ in me.next.hand:\n  put $ in me.hand",
]  # fmt: skip
BLOCKS = [
    "if <flag>:\n  <block>\nelse:\n  <block>", "if <flag>:\n  <block>",
    "for $ in 1..2:\n  <block $ number>\n  if <flag> then leave",
    "for $ in players where $.hp > 0:\n  <block $ player>",
    "repeat 2 times:\n  <block>", "if true:\n  let $ = <cells>\n  <block $ cells>",
    "if true:\n  let $ = <number>\n  <block $ number>\n  $ += 1\n  pot = $",
    "me must count $ in 1..2:\n  <block $ number>",
    "me may aim $ in <cells>:\n  <block $ cell>\nelse:\n  <block>",
    "me may use $ in me.hand:\n  <block $ piece>", "announce bell(<number>):\n  <block>",
]  # fmt: skip
EVENTS = [
    "when any played", "when bell", "when bell in hand, pile", "before bell",
    "when entering pile", "before leaving board", "when any moved", "before removed",
    "when turn starts", "when turn ends in stack",
]  # fmt: skip
STANDING = [
    "this cannot be moved", "owner.hp += 1", "pot at most 3", "owner is dazed",
    "for c in neighbours(this): c.heat += this.might", "owner cannot first",
]  # fmt: skip

FRAME = """\
rulekit: 1
name: Generated
players: {seats}
board: {{columns: {side}, rows: {side}}}
zones:
  deck: {{ordered: true, seen by: nobody}}
  hand: {{each player: true, seen by: owner}}
  stack: {{each player: true, ordered: true}}
  pile: {{ordered: true}}
stats:
  game:
    pot: {{start: 1, range: 0..9}}
    fuel: 0
    route: {{holds: list of cells}}
    favourite: {{holds: piece}}
  player:
    hp: {{start: 5, range: 0..9}}
  piece: {{might: 1}}
  cell: {{heat: 0}}
statuses:
  dazed: {{}}
  limited: {{holds: number}}
events:
  bell: {{tone: number}}
  played: {{card: piece}}
catalogs:
  cards:
{cards}
    mirror:
      acts as: below(this)
      copies: [while on board, when played]
procedures:
{procedure}
moves:
{moves}
  pass: {{}}
setup: |
  for card in cards, n in 1..2: put new card with might = n in deck
  shuffle deck
  for p in players: put top(deck) in p.hand
  put new ace owned by P1 on a1
  put new two owned by P2 on b1
  put new three in pile
flow: |
  repeat 3 times:
    fuel = 4
{phase}
    for p in players:
      fuel = 4
      turn of p: me takes first or second or pass
  end "Time"
endings:
  Down:
    when: some p in players has p.hp == 0
    checked: at once
    highest: me.hp
  Time:
    highest: [me.hp, count(me.hand)]
invariants:
  Each piece is where it says: every p in pieces has p.cell.piece == p or p in p.zone
  Each piece is in one place: count(distinct(pieces)) == count(pieces)
  A stat names no removed piece: favourite is nothing or favourite in pieces
  Kinds are counted right: >
    every k in cards has count(c in board where c is k) == sum(1 if c is k else 0 for c in board)
  Owners are counted right: >
    every p in players has
    count(c in board where c.owner == p) == sum(1 if c.owner == p else 0 for c in board)
"""


class Writer:
    """Its tables and its frame can be changed, to write games of another sort."""

    values, statements, blocks, events, standing = VALUES, STATEMENTS, BLOCKS, EVENTS, STANDING
    outside_phases, frame = OUTSIDE_PHASES, FRAME

    def __init__(self, rng):
        self.rng, self.names = rng, 0
        self.has_phase = rng.random() < 0.5

    def fill(self, form, known, depth):
        self.names += 1
        form = form.replace("$", f"v{self.names}x")

        def part(found):
            sort, *named = found[1].split()
            if sort == "block":
                inner = [*known, tuple(named)] if named else known
                return self.block(inner, depth - 1).replace("\n", "\n  ")
            own = [name for name, kind in known if kind == sort]
            if own and self.rng.random() < 0.5:
                return self.rng.choice(own)
            forms = [one for one in self.values[sort] if depth > 0 or "<" not in one]
            return self.fill(self.rng.choice(forms), known, min(depth, 2) - 1)

        return re.sub(r"<(\w[\w ]*)>", part, form)

    def block(self, known, depth):
        forms = self.statements + self.outside_phases * (not self.has_phase)
        forms += self.blocks * 2 * (depth > 0)
        chosen = (self.rng.choice(forms) for _ in range(self.rng.randint(1, 3)))
        return "\n".join(self.fill(form, known, depth) for form in chosen)

    def rule(self, key, known=()):
        """Fuel keeps rules from setting one another off for ever."""
        last = "\ncancel" if key.startswith("before") and self.rng.random() < 0.5 else ""
        body = textwrap.indent(f"fuel -= 1\n{self.block(known, 1)}{last}", "    ")
        return f"{key}: |\n  if fuel > 0:\n{body}"

    def card(self, name):
        keys = ["effect", "when played", *self.rng.sample(self.events, 2)]
        rules = [self.rule(key, [("this", "piece")]) for key in keys]
        rules.append(f"while on board: |\n  {self.rng.choice(self.standing)}")
        return f"{name}:\n" + textwrap.indent("\n".join(rules), "  ")

    def move(self, name):
        chosen = self.rng.choice([("cell", "board"), ("piece", "me.hand"), ("number", "0..2")])
        known = [("it", chosen[0])]
        guard, body = self.fill("<flag>", known, 2), textwrap.indent(self.block(known, 2), "    ")
        head = f"{name}:\n  choose: it in {chosen[1]}\n  only if:\n    Not now: {guard} or pot > 0"
        return f"{head}\n  do: |\n{body}"

    def game(self):
        phase = "together:\n  repeat 2 times: me takes first or second or pass"
        return self.frame.format(
            seats=self.rng.randint(2, 3),
            side=self.rng.choice([3, 3, 3, 9]),
            cards=textwrap.indent("\n".join(map(self.card, ["ace", "two", "three"])), "    "),
            procedure=textwrap.indent(self.rule("act(n)", [("n", "number")]), "  "),
            moves=textwrap.indent("\n".join(map(self.move, ["first", "second"])), "  "),
            phase=textwrap.indent(phase * self.has_phase, "    "),
        )


def written_by(writer):
    return st.randoms(use_true_random=True).map(lambda rng: writer(rng).game())


programs = written_by(Writer)
