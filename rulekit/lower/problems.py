"""Words for what goes wrong while the rules run: the same on every engine."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check.model import Rules
from rulekit.lower.sites import PROBLEM_KINDS, Problem, Site
from rulekit.source import limits

_STEPS = f"{limits.MAX_STEPS:,}"
_ENDLESS = "Check that each loop here reaches a decision or an end."
_OF_CELLS = (Problem.CELL_TAKEN, Problem.BAD_FOOTPRINT)

# For each: its code, its message and its fix.
_WORDS = {
    Problem.TOO_DEEP: (
        "endless-rules",
        "Rules set one another off more than {depth} deep: {cycle}.",
        "Give one of them a condition that stops it.",
    ),
    Problem.TOO_MANY_STEPS: (
        "endless-rules",
        f"`{{rule}}` is still running after {_STEPS} steps with no decision.",
        _ENDLESS,
    ),
    Problem.TOO_MUCH_HAPPENS: (
        "endless-rules",
        "`{rule}` keeps going without reaching a decision, until there is too much to record.",
        _ENDLESS,
    ),
    Problem.LISTS_TOO_LONG: (
        "limit",
        f"The lists in use here hold more than {limits.MAX_LIST_WORDS:,} items.",
        "",
    ),
    Problem.STAT_LIST_TOO_LONG: (
        "limit",
        f"A changing list holds at most {limits.MAX_STAT_LIST} items, or one of each of its type.",
        "",
    ),
    Problem.TOO_MANY_SUBSETS: (
        "limit",
        f"`subsets` takes at most {limits.MAX_SUBSET_ITEMS} items.",
        "",
    ),
    Problem.TOO_MANY_PIECES: (
        "limit",
        "This would make more than {pieces} pieces at once.",
        "Remove pieces that are done with, or raise it, as in `limits: {{pieces: 1000}}`. "
        "A removed piece counts for as long as a rule or a stat names it.",
    ),
    Problem.TOO_MANY_OPTIONS: (
        "limit",
        f"This decision has more than {limits.MAX_OPTIONS:,} options.",
        "Split it into several choices.",
    ),
    Problem.OVERFLOW: (
        "overflow",
        f"A number here goes beyond {limits.MAX_NUMBER:,}, or as far below 0.",
        "Give the stat a `range`, or use smaller numbers.",
    ),
    Problem.DIVISION_BY_ZERO: ("run-time", "This divides by 0.", "Check for 0 first."),
    Problem.NO_SUCH_ITEM: (
        "run-time",
        "This list has no item {value}.",
        "Items count from 1. Add `or else` with a value to use instead.",
    ),
    Problem.EMPTY_LIST: (
        "run-time",
        "This list is empty, so there is no value to take from it.",
        "Add `or else` with a value to use instead.",
    ),
    Problem.CELL_TAKEN: (
        "run-time",
        "A piece is put on {cell}, which already holds one.",
        "Move or remove that one first, or check that the cell `is empty`.",
    ),
    Problem.AT_THE_RIM: (
        "limit",
        "The table has grown to its edge.",
        f"Give it more `columns` and `rows`, up to {limits.MAX_GROWING_SIDE}, and lay the first "
        "piece on `middle(board)`.",
    ),
    Problem.NO_WAY: (
        "run-time",
        "There is no way from the one place to the other, so they have no distance.",
        "Check `reaches(...)` first, or add `or else` with a number to use instead.",
    ),
    Problem.NOWHERE: (
        "run-time",
        "A piece is put nowhere: its destination is nothing.",
        "Check first that the destination `is not nothing`.",
    ),
    Problem.BAD_FOOTPRINT: (
        "run-time",
        "A piece cannot cover {cell} together with the other cells of this list.",
        "They must be on one board that has no `stacks`; behind a screen, on squares or hexes.",
    ),
    Problem.NO_KIND: ("run-time", "A piece's kind cannot be nothing.", "Check for that first."),
    Problem.CIRCLE: (
        "circular",
        "`{rule}` depends on itself here: standing effects each need the other's result.",
        "Give one of them a condition that does not read it, or keep such pieces apart.",
    ),
    Problem.NO_HOLDER: (
        "run-time",
        "This changes something that belongs to nothing.",
        "Check first that it `is not nothing`, or that the cell `is not empty`.",
    ),
    Problem.NO_PLAYER: ("run-time", "The player here is nothing.", "Check for that first."),
    Problem.NO_SUCH_LEVEL: (
        "run-time",
        "This piece's entry has no level {value}.",
        "Add a `level ...` key to the entry, or check its `top_level` first.",
    ),
    Problem.BAD_DIE: ("run-time", "A die cannot have {value} sides.", ""),
    Problem.NO_MOVE: (
        "no-move",
        "{player} must move but has no legal move, and no ending applies.",
        "Add an ending for this, a move such as `pass`, or an `else:` after `takes`.",
    ),
    Problem.NO_ENDING: (
        "no-ending",
        "The flow has run out, and no ending applies.",
        'Finish it with `end "Title"`, or put it under `repeat:`.',
    ),
    Problem.ALL_OUT: (
        "no-ending",
        "Every seat is out, and no ending applies.",
        "Let an ending allow for the last seats going out together: `when: count(players) <= 1`.",
    ),
    Problem.NOT_IN_PHASE: (
        "run-time",
        "This cannot happen inside `together`.",
        "Move it to after the phase.",
    ),
    Problem.OTHER_DECIDER: ("run-time", "Inside `together`, only `me` may decide.", ""),
    Problem.HIDDEN_IN_PHASE: (
        "run-time",
        "Inside `together`, a player may not take from a hidden zone that is not theirs.",
        "Deal the pieces before the phase. So too for a piece that is behind a screen.",
    ),
    Problem.NO_SAMPLE: (
        "run-time",
        "No reshuffle of the hidden pieces leaves the deciding player a move.",
        "Declare `pools` for hidden zones that never mix. Behind a screen, leave the pieces more "
        "room, so that they can be laid out again.",
    ),
    Problem.BROKEN_INVARIANT: (
        "broken-invariant",
        'The invariant "{rule}" does not hold.',
        "Mend the rule that breaks it, or the invariant if it asks too much.",
    ),
}


def is_stall(detail: int) -> bool:
    """Whether a failure is one that a flow comes to when it has nobody left to ask."""
    return detail in (
        Problem.TOO_MANY_STEPS,
        Problem.TOO_MUCH_HAPPENS,
        Problem.NO_PLAYER,
        Problem.NO_ENDING,
    )


def _cycle(chain: Sequence[Site], last: Site) -> str:
    """The rules that the last one comes back to itself through."""
    titles = [site.rule for site in chain]
    start = max((index for index, title in enumerate(titles) if title == last.rule), default=0)
    return ", then ".join(f"`{title}`" for title in [*titles[start:][-8:], last.rule])


def explain(rules: Rules, site: Site, detail: int, chain: Sequence[Site]) -> tuple[str, str, str]:
    """The code, the message and the fix."""
    value, number = divmod(detail, PROBLEM_KINDS)
    problem = Problem(number)
    words = {
        "rule": site.rule,
        "value": value,
        "pieces": rules.piece_limit,
        "depth": f"{len(chain):,}",
        "cycle": _cycle(chain, site),
        "cell": rules.board.cell_name(value) if problem in _OF_CELLS else "",
        "player": rules.players[value - 1].name if problem == Problem.NO_MOVE else "",
    }
    code, message, fix = _WORDS[problem]
    return code, message.format(**words), fix.format(**words)
