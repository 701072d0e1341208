"""Tests on sets of cells give what plain loops do, on boards of every size and kind."""

import random
import re
from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulekit
from rulekit.core.build import ONE
from rulekit.lower.expressions import lists, space
from rulekit.lower.sets import cells, lanes, spreading, words
from rulekit.lower.sets.leaves import NoPlan
from tests.benchmarks.phrasings import PHRASINGS, phrased
from tests.game import laws
from tests.games.shipped import shipped

MAP = """board:
  places: [a1, b1, c1, e1, a2, b2, c2, a3, b3, c3, e3]
  links: [a1 - b1 - c1 - e1 - e3 - c3 - b3 - a3 - a2 - a1, a1 - b2 - c3, a2 - b2 - c2, b1 -> b2]"""
SEVERAL = """board: {columns: 6, rows: 5}
boards:
  farm: {each player: true, columns: 4, rows: 5, adjacent: all}"""
BOARDS = {
    "few": "board: {columns: 4, rows: 3}",
    "63": "board: {columns: 9, rows: 7, adjacent: all}",
    "64": "board: {columns: 8, rows: 8}",
    "65": "board: {columns: 13, rows: 5, adjacent: corners}",
    "128": "board: {columns: 16, rows: 8}",
    "holes": "board: {columns: 9, rows: 9, holes: [c3, d3, a8, i9, e5]}",
    "rhombus": "board: {hexes: rhombus, columns: 11, rows: 7}",
    "hexagon": "board: {hexes: hexagon, side: 5}",
    "rectangle": "board: {hexes: rectangle, columns: 6, rows: 6}",
    "links": "board: {columns: 5, rows: 5, links: true}",
    "map": MAP,
    "several": SEVERAL,
    "wide": "board: {columns: 12, rows: 11}",  # lowered as the very largest are
}

# `<part>` is an expression of that sort, and `<part $>` one that may speak of the new cell `$`.
FORMS = {
    "number": [
        "2",
        "n",
        "<cell>.row",
        "<cell>.worth",
        "(<number> + <number>)",
        "(<number> - 1)",
        "count(<cells>)",
        "count(<near>)",
        "count($ in <near> where <flag $>)",
        "count($ in ray(<cell>, <way>) while <flag $>)",
        "sum(1 if <flag $> else 0 for $ in <near>)",
        "count(l$ in <lines> where every $ in l$ has <flag $>)",
        "count(l$ in <lines> where count($ in l$ where <flag $>) == 2)",
        "count(g$ in groups(<cells>) where some $ in g$ has <flag $>)",
        "count(runs([fire, water]))",
        "count(runs([fire, fire, fire]))",
        "count(matches(motif))",
        "count(matches(motif if n > 0 else bend, <cell>))",
        "count(runs([fire, <cell>.kind, fire], <cell>))",
    ],
    "flag": [
        "n > 0",
        "<cell> is empty",
        "<cell> is not empty",
        "<cell> is fire",
        "<cell> is wet",
        "<cell> is marked",
        "<cell> in [fire, air]",
        "<cell>.piece is nothing",
        "<cell>.owner == <player>",
        "<cell>.owner != <player>",
        "<cell>.kind == <cell>.kind",
        "<cell>.row == <number>",
        "mine(<cell>, <player>)",
        "<cell> in <cells>",
        "<cell> in <near>",
        "<cell> == <cell>",
        "<number> <= <number>",
        "<number> > 1",
        "not (<flag>)",
        "(<flag> and <flag>)",
        "(<flag> or <flag>)",
        "(<flag> if <flag> else <flag>)",
        "(some $ in <near> has <flag $>)",
        "(every $ in <near> has <flag $>)",
        "(some $ in <cells> has <flag $>)",
        "(some w$ in directions, $ in board has <flag $> and step($, w$) is fire)",
        "(some w$ in directions has first($ in ray(<cell>, w$) where <flag $>) is water)",
        "(some l$ in <lines> has no $ in l$ has <flag $>)",
        "reaches(<cell>, <cell>, <cells>)",
        "touching(<cells>, <cells>)",
    ],
    "walk": [
        "count($ in ray(x, right) while <flag $>) + count($ in ray(x, left) while $ is wet) > 1",
        "(some $ in neighbours(x) has <flag $>) or (every $ in ray(x, <way>) has $ is empty)",
    ],
    "player": ["Ann", "Bob", "who", "nobody", "<cell>.owner"],
    "way": ["right", "left", "up_right", "down_left"],
    "cell": [
        "here",
        "gone",
        "last(board)",
        "step(<cell>, <way>)",
        "step(<cell>, <way>, -2)",
        "first(<cells>)",
        "last(<cells>)",
        "last($ in <near> where <flag $>)",
        "(<cell> if <flag> else <cell>)",
    ],
    "near": [
        "neighbours(<cell>)",
        "ray(<cell>, <way>)",
        "[<cell>, <cell>]",
        "(neighbours(<cell>) + ray(<cell>, <way>))",
        "($ in neighbours(<cell>) while <flag $>)",
    ],
    "lines": [
        "lines(2)",
        "lines(4)",
        "lines(3, <cells>)",
        "lines(3, <cell>)",
        "placements(bend)",
        "placements(bend, here)",
    ],
    "cells": [
        "board",
        "kept",
        "rows(2)",
        "<near>",
        *["($ in board where <flag $>)"] * 4,
        "($ in all_cells where <flag $>)",
        "($ in <cells> where <flag $>)",
        "group(<cell>, $ in board where <flag $>)",
        "group(<cell>, <cells>, n)",
        "neighbours(<cells>)",
        "(<cells> + <cells>)",
        "reversed(<cells>)",
        "distinct(<cells>)",
        "(<cells> if <flag> else <cells>)",
        "(last($ for l$ in <lines>, $ in l$ where <flag $>) for p$ in players)",
        "last(l$ in <lines> where every $ in l$ has <flag $>)",
        "last(g$ in groups(<cells>) where count(g$) > 1)",
    ],
}
PART = re.compile(r"<(\w+)( \$)?>")

RULES = """\
rulekit: 1
name: Sets
players: [Ann, Bob]
{board}
shapes:
  bend: {{shape: {bend}, turned: true}}
  motif: {{shape: [fire x _], turned: true}}
stats:
  game:
    here: {{holds: cell}}
    gone: {{holds: cell}}
    who: {{holds: player}}
    kept: {{holds: list of cells}}
    n: 0
  cell: {{marked: false}}
keywords: [wet]
catalogs:
  runes: {{fire: {{worth: 2}}, water: {{keywords: [wet], worth: 1}}, air: {{keywords: [wet]}}}}
definitions:
  all_cells: {all_cells}
  mine(cell, p): cell.owner == p and cell.piece is not nothing
  touching(these, those): some one in these has one in neighbours(those)
moves:
  pass: {{}}
  pick:
    choose: x in [here, last(board)], y in all_cells
    only if:
      Refused: |
        {guard}
flow: |
  let crowding = roll(5)
  for c in all_cells:
    if roll(5) <= crowding: put new random([fire, fire, water, air]) owned by random([Ann, Ann, Bob, nobody]) on c
    if roll(2) == 1: c is marked
  here = random(all_cells)
  who = random([Ann, Bob, nobody])
  kept = [random(all_cells), here, gone, here]
  n = roll(4) - 1
  {lines}
  Ann takes pick or pass
"""  # noqa: E501


def expression(rng, sort, names, depth):
    if sort == "cell" and names and rng.random() < 0.75:
        return rng.choice([*names, names[-1], names[-1]])
    forms = [form for form in FORMS[sort] if depth > 0 or "$" not in form]
    if depth < 0:
        forms = [form for form in forms if not PART.search(form)] or forms[:1]
    name = f"c{depth + 9}_{len(names)}"

    def part(found):
        return expression(rng, found[1], [*names, name] if found[2] else names, depth - 1)

    return PART.sub(part, rng.choice(forms)).replace("$", name)


def program(rng, board):
    def make(sort, *names, depth=2):
        return expression(rng, sort, list(names), depth)

    lines = []
    for sort in ("number", "flag", "cell", "cells"):
        lines += [f"let value = {make(sort)}", 'say "{value}"']
    for number in range(4):
        lines += [
            f"let set{number} = x in all_cells where {make('flag', 'x', depth=1 + number // 2)}",
            f'say "{{count(set{number})}} {{last(set{number})}} {{here in set{number}}}"',
        ]
    lines += [
        f'for x in [here, gone, last(board)]: say "{{{make("walk", "x", depth=1)}}}"',
        'for x in set0 where x in set1 or x is fire: say "{x}"',
        "for x in set2: remove x",
        'say "{set3} {count(c in set3 where c is empty)} {set3[2]}"',
    ]
    return RULES.format(
        board=BOARDS[board],
        bend="[xx]" if "hexes" in BOARDS[board] else "[xx, x.]",
        all_cells="board + Ann.farm + Bob.farm" if board == "several" else "board",
        guard=make("flag", "x", "y", depth=1),
        lines="\n  ".join(lines),
    )


@contextmanager
def plain_loops():
    def refuse(*_):
        raise NoPlan

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lanes.Planner, "test", refuse)
        patch.setattr(cells, "_by_form", refuse)
        patch.setattr(spreading, "is_possible", lambda _: False)
        patch.setattr(lists, "may_have_runs", lambda *_: ONE)
        patch.setattr(space, "may_match", lambda *_: ONE)
        yield


def outcome(game, seed):
    state = game.new_state(seed)
    said = [event["text"] for event in state.log(None) if event["kind"] == "say"]
    return said, laws.texts(state)


RESHUFFLED = """
rulekit: 1
name: Reshuffled
players: [Ann, Bob, Cat]
{board}
catalogs:
  stones: [stone]
definitions:
  full(p): line in lines({length}) where every c in line has c.owner == p
moves:
  play:
    choose: cell in board where cell is empty
    do: |
      put new stone owned by me on cell
      if roll(4) == 1: remove random(c in board where c is not empty)
      if roll(30) == 1: remove (c in board where c.row is even and c is not empty)
      for p in players where full(p) is not empty:
        if roll(3) > 1: remove first(first(full(p)))
setup: |
  for c in board:
    if roll(9) <= {length}: put new stone owned by random([Ann, Ann, Ann, Bob]) on c
endings:
  Never:
    when: no cell in board has cell is empty
invariants:
  The memo is right: every p in players has (full(p) is empty) == (count(full(p)) == 0)
"""


@pytest.mark.parametrize(
    ("board", "length"),
    [
        ("board: {columns: 13, rows: 10}", 2),
        ("board: {columns: 15, rows: 15, holes: [h8, c3]}", 5),
        ("board: {hexes: hexagon, side: 7}", 4),
        ("boards: {farm: {each player: true, columns: 16, rows: 15}}", 8),
    ],
)
def test_a_line_is_found_whatever_has_changed_since_the_last_look(board, length):
    game = laws.game_of(RESHUFFLED.format(board=board, length=length), "native")
    assert any(name.startswith("memos") for name in game.compiled.layout.at)
    rng = random.Random(0)
    states = [game.new_state(seed, check=True) for seed in range(3)]
    for _ in range(60):
        state = rng.choice(states)
        for _ in range(rng.randint(1, 5)):
            state.apply(rng.choice(state.legal_moves()))


@pytest.mark.parametrize("name", [name for name in PHRASINGS if name != "9 by 8"])
def test_each_phrasing_of_a_line_plays_as_the_shipped_file_does(name):
    games = laws.game_of(phrased(name), "native"), shipped("connect-four")
    results = [rulekit.simulate(game, 300, seed=1, jobs=1) for game in games]
    for key in ("decisions", "wins", "endings"):
        assert results[0][key] == results[1][key]


@pytest.mark.parametrize("board", BOARDS)
@given(seed=st.integers(0, 2**32))
@laws.examples(0.08)
def test_sets_give_what_plain_loops_do(board, seed):
    text = program(random.Random(f"{board} {seed}"), board)
    with pytest.MonkeyPatch.context() as patch:
        if board == "wide":
            patch.setattr(words, "_FEW_WORDS", 1)
        quick = laws.game_of(text, "native")
    with plain_loops():
        plain = laws.game_of(text, "native")
    for deal in range(4):
        assert outcome(quick, deal) == outcome(plain, deal), text


def test_rules_that_would_make_a_vast_plan_are_compiled_as_loops():
    """Each definition and each name is used twice by the next, and two long counts are alike."""
    padding = " and ".join(["n >= 0"] * 20)
    chain = [f"  d{n}: d{n - 1} if {padding} else reversed(d{n - 1})" for n in range(1, 26)]
    names = [f"    let v{n} = max(v{n - 1}, v{n - 2})" for n in range(2, 40)]
    crowd = "count(x in ray(c, right) where x is empty)"
    game = laws.game_of(f"""
rulekit: 1
name: Vast
players: [Ann, Bob]
board: {{columns: 26, rows: 2}}
stats:
  game: {{n: 1}}
definitions:
  d0: c in board where c is empty
{chr(10).join(chain)}
  on_row(c): |
    let v0 = n
    let v1 = n + 1
{chr(10).join(names)}
    c.row == v39
flow: |
  say "{{count(d25)}} {{count(c in board where on_row(c))}}"
  say "{{count(c in board where {crowd} == 12 or {crowd} == 13)}}"
  end "Said"
endings:
  Said: {{}}
""")
    assert outcome(game, 0)[0] == ["52 26", "4"]
