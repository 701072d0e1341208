"""Writers of random games that each lean on one promise of the language."""

# ruff: noqa: RUF012

import re
import textwrap

from tests.lower.programs import BLOCKS, EVENTS, FRAME, STANDING, STATEMENTS, VALUES, Writer

AURAS = [
    "for c in neighbours(this) where c is not empty: c.might += 2", "owner.hp -= 2", "pot += 2",
    "for c in pile: c.might += 1", "for c in board where c is two: c cannot be removed",
    "for c in ray(this, up) where c is not empty: c.might += this.might",
]  # fmt: skip
LISTS = [
    "remove <cells>", "put <cells> in <zone>", "put <zone> under pile", "remove pile",
    "put first(pile) in pile", "put top(<zone>) under <zone>", "put <piece> under <player>.stack",
    "for $ in [<piece>] where $ in pieces: favourite = $",
    "for $ in <cells> where $ is not empty: $.might -= <number>",
    "<player> is dazed until the next turn of <player>", "pot = pot - 1",
    "<player> is limited(<number>) during the next turn of <player>",
]  # fmt: skip


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


class Rich(Writer):
    statements, standing = STATEMENTS + LISTS, STANDING + AURAS
    events = [*EVENTS, "when any removed", "when any leaving board"]
    frame = changed(FRAME, ("piece: {{might: 1}}", "piece: {{might: {{start: 1, range: 0..6}}}}"))


class Dropouts(Rich):
    """Seats drop out anywhere but in a phase, and loops wait for seats to act."""

    values = VALUES | {"player": ["me", "me", "P1", "P2", "last(everyone)"]}
    statements = (
        Rich.statements + ["if not inside and count(players) > 1 then eliminate <player>"] * 9
    )
    outside_phases = [
        "<player> may nod:\n  <block>",
        "if true:\n  let $ = <player>\n  until $.hp >= 3:\n    $ must heal n in 1..2: $.hp += 4",
    ]
    frame = changed(
        Rich.frame,
        ("    fuel: 0\n", "    fuel: 0\n    inside: false\n    actions: 0\n"),
        ("{phase}\n", "    inside = true\n{phase}\n    inside = false\n"),
        (
            "      turn of p: me takes first or second or pass\n",
            "      turn of p:\n        actions = 2\n        while actions > 0: act_once()\n",
        ),
        ("procedures:\n", "procedures:\n  act_once: |\n    me takes first or second or pass\n"
         "    if me is not out then actions -= 1\n"),
    )  # fmt: skip


class Churn(Rich):
    """Pieces come and go in little room. Each has a serial number, which its names check."""

    statements = Rich.statements + ["churn()", "remove <piece>"] * 8
    blocks = BLOCKS + [
        "if true:\n  let $ = <piece>\n  let $n = $.serial\n  <block $ piece>\n  same($, $n)",
        "if true:\n  let $ = top(pile)\n  $ = <piece>\n  let $n = $.serial\n  <block $ piece>\n"
        "  same($, $n)",
        "for $ in pieces, $n in [$.serial]:\n  <block $ piece>\n  same($, $n)\n"
        "  if <flag> then leave",
        "me may hold $ in me.hand:\n  let $n = $.serial\n  <block $ piece>\n  same($, $n)",
        "if true:\n  let $ = <piece>\n  remove $\n  relic = $\n  relic_serial = $.serial",
    ] * 3  # fmt: skip
    frame = changed(
        Rich.frame,
        ("    fuel: 0\n", "    fuel: 0\n    mistaken: false\n    relic: {{holds: piece}}\n"
         "    relic_serial: {{start: 0, shown: false}}\n"),
        ("piece: {{might", "piece: {{serial: {{start: 0, shown: false}}, might"),
        ("procedures:\n", "limits: {{pieces: 24}}\nprocedures:\n"
         "  same(card, serial): if card.serial != serial then mistaken = true\n"
         "  churn: |\n    repeat 12 times:\n"
         "      put new mirror in furnace\n      remove furnace\n"),
        ("zones:\n", "zones:\n  furnace:\n"),
        ("invariants:\n", "invariants:\n  A name keeps its piece: not mistaken\n"
         "  So does a stat: seats_add_up or relic.serial == relic_serial\n"),
    )  # fmt: skip

    def rule(self, key, known=()):
        head, _, body = super().rule(key, known).partition("\n")
        if ("this", "piece") not in known:
            return f"{head}\n{body}"
        return f"{head}\n  let own = this.serial\n{body}\n  same(this, own)"

    def game(self):
        text = super().game().replace("seats_add_up", str(self.has_phase).lower())
        text = text.replace("with might = n in", "with might = n, serial = roll(999999) in")
        return re.sub(
            r"(put new (?!card with)\S+(?: owned by \w+)?) ",
            r"\1 with serial = roll(999999) ",
            text,
        )


class OneSeat(Rich):
    """Each move's statements are under `ALONE:`, which stands for a phase or for nothing."""

    frame = changed(
        Rich.frame,
        ("hand: {{each player: true,", "hand: {{each player: true, ordered: true,"),
        ("{phase}\n", ""),
        # Endings are checked as a phase starts and ends, so only one that the flow names is kept.
        ("    when: some p in players has p.hp == 0\n    checked: at once\n", ""),
    )

    def __init__(self, rng):
        super().__init__(rng)
        self.has_phase = True

    def move(self, name):
        head, _, body = super().move(name).partition("  do: |\n")
        start = "    let actor = me\n    ALONE:\n      if me == actor:\n"
        return f"{head}  do: |\n{start}{textwrap.indent(body, '    ')}"


class Watched(Rich):
    """Stops the table after each statement."""

    statements = [f'{one}\nwait "look"' for one in Rich.statements]
    standing = AURAS
    frame = changed(Rich.frame, ("fuel: 0", "fuel: {{start: 0, shown: false}}"))


class Symmetric(Writer):
    """No rule favours a side of the board or a seat, and what one statement sets off commutes."""

    values = {
        "number": ["1", "2", "3", "pot", "me.hp", "it.might", "count(<cells>)", "count(tomb) % 3"],
        "flag": ["pot is even", "it is empty", "<number> < <number>", "me is dazed", "it is ace"],
        "player": ["me", "me.next", "ahead(me, -1)"],
        "kind": ["ace", "two", "three", "mirror"],
        "cells": [
            "board", "neighbours(it)", "rows(it.row)", "ray(it, up)", "[it, step(it, up, -1)]",
            "($ in <cells> where $.owner == <player>)", "($ in <cells> where $.might > <number>)",
        ],
    }  # fmt: skip
    statements = [
        "remove <cells>", "put <cells> in tomb", "<player>.hp -= <number>", "pot += <number>",
        "if it is not empty then it.might -= <number>", "announce bell(<number>)",
        "<player> is dazed until the next turn of <player>",
        "for $ in <cells> where $ is empty: put new <kind> owned by me on $",
    ]  # fmt: skip
    blocks, outside_phases = ["if <flag>:\n  <block>"], []
    TRIGGERS = (
        "when any removed: tally += 1", "when removed: tally += this.might",
        "when bell: tally += tone",
        "when any entering tomb: if piece.owner == owner then tally += 1", "before bell: tone += 1",
        "when any leaving board: if piece != this then tally += 2",
    )  # fmt: skip
    TOGETHER = (
        "pot += n", "pot -= n", "me.next.hp -= n", "ahead(me, -1).hp += n", "me.next is dazed",
        "for p in players: p.hp += n - 2", "for p in players: p is dazed during their next n turns",
        "for c in board where c is not empty and c.owner == me.next: c.might += n - 2",
        "remove c in board where c.owner == me and c.might == n",
    )  # fmt: skip
    frame = """\
rulekit: 1
name: Symmetric
players: 3
board: {{columns: 3, rows: 3}}
zones: [tomb]
stats:
  game: {{pot: {{start: 4, range: 0..9}}, tally: 0}}
  player: {{hp: {{start: 5, range: 0..9}}}}
  piece: {{might: {{start: 1, range: 0..6}}}}
statuses: [dazed]
events:
  bell: {{tone: number}}
catalogs:
  cards:
{cards}
    mirror:
      acts as: below(this)
      copies: [while on board]
moves:
{moves}
setup: |
{setup}
flow: |
  repeat 3 times:
    for p in players_from(P1):
      turn of p: me takes first or second
    together:
      me must vote n in 1..3:
{together}
  end "Time"
endings:
  Time: {{highest: me.hp}}
"""

    def card(self, name):
        triggers = self.rng.sample(self.TRIGGERS, 3)
        auras = [one for one in AURAS if "pile" not in one] + [
            "for c in neighbours(this): c cannot be moved"
        ]
        lines = [*triggers, f"while on board: |\n  {self.rng.choice(auras)}"]
        return f"{name}:\n" + textwrap.indent("\n".join(lines), "  ")

    def move(self, name):
        return f"{name}:\n  choose: it in board\n  do: |\n" + textwrap.indent(
            self.block([], 1), "    "
        )

    def game(self):
        choice, cells = self.rng.choice, [f"{column}{row}" for column in "abc" for row in "123"]
        setup = (
            f"put new {choice(self.values['kind'])} owned by P{choice('123')} on {cell}"
            for cell in self.rng.sample(cells, 7)
        )
        return self.frame.format(
            cards=textwrap.indent("\n".join(map(self.card, ["ace", "two", "three"])), "    "),
            moves=textwrap.indent("\n".join(map(self.move, ["first", "second"])), "  "),
            setup=textwrap.indent("\n".join(setup), "  "),
            together=textwrap.indent("\n".join(self.rng.sample(self.TOGETHER, 3)), " " * 8),
        )
