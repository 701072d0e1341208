"""The sections that say how a game is played: events, rules, moves and endings."""

from __future__ import annotations

from rulekit.syntax import declarations as d
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.abilities import TRIGGERS, standing_effect_under
from rulekit.syntax.sections.shapes import Key, each, fields, list_of, one_of, record

EVENTS = each(
    "round ends:",
    v.NEW_NAME,
    each("victim: player", v.NEW_VARIABLE, v.HOLDS, lambda name, holds: (name, holds)),
    d.Event,
    listed=True,
)

RULES = each(
    "Income: {when turn starts: me.coins += 1}",
    v.TITLE,
    record(
        "a rule",
        v.TEXT,
        TRIGGERS,
        standing_effect_under("always", "A standing effect that lasts the whole game."),
    ),
    lambda title, values: d.Rule(title, **fields(values)),
)

_GUARDS = each("The cell is taken: cell is empty", v.PROSE, v.EXPRESSION, lambda *guard: guard)

MOVES = each(
    "pass: {do: passes += 1}",
    v.VERB,
    record(
        "a move",
        Key("choose", v.BINDERS, "What the player picks: `card in me.hand, cell in board`."),
        Key(
            "only if",
            _GUARDS,
            "Each reason for refusing the move, with what must hold.",
            field="guards",
            harmless=True,
        ),
        Key(
            "if possible",
            _GUARDS,
            "As `only if`, but each is waived when no option would pass it.",
            field="preferences",
            harmless=True,
        ),
        Key("do", v.BLOCK, "The statements that the move runs.", field="body"),
        v.TEXT,
    ),
    lambda head, values: d.Move(*head, **fields(values)),
    listed=True,
)

ENDINGS = each(
    "The last stick: {when: sticks == 0}",
    v.TITLE,
    record(
        "an ending",
        Key("when", v.EXPRESSION, "Ends the game when it holds."),
        Key(
            "checked",
            one_of("when it is checked", {"after each move": False, "at once": True}),
            "`after each move` (the default), or `at once`: after every change.",
            field="at_once",
        ),
        Key("winners", v.EXPRESSION, "A player or a list of them."),
        Key("highest", list_of(v.EXPRESSION), "A number for `me`, or several as tie-breaks."),
        Key("lowest", list_of(v.EXPRESSION), "As `highest`, where less is better."),
        Key("stakes", v.EXPRESSION, "What `me` gains or loses. By default 1, 0 or -1."),
        Key("show", v.EXPRESSION, "Cells to mark on the board, or a list of such lines."),
        v.TEXT,
        partial=True,
    ),
    lambda title, values: d.Ending(title, **fields(values)),
)
