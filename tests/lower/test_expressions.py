"""Generated expressions against a plain model, on boards with bit masks and without."""

import re
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tests.game import laws

WAYS = {"right": (1, 0), "up": (0, 1), "up_right": (1, 1), "up_left": (-1, 1), "down": (0, -1)}
KINDS, PLAYERS = ["fire", "water", "air"], ["Ann", "Bob"]


class World:
    """A cell is its row and its column, from 1, or None."""

    def __init__(self, rng, columns, rows):
        self.board = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
        crowding, kinds = rng.random(), KINDS[: rng.randint(1, 3)]
        taken = [cell for cell in self.board if rng.random() < crowding]
        self.kind = {cell: rng.choice(kinds) for cell in taken}
        self.owner = {cell: rng.choice([*PLAYERS, None]) for cell in taken}
        self.here, self.n = rng.choice(self.board), rng.randint(-2, 4)
        self.route = rng.choices(self.board, k=4)
        self.step, self.lines, self.runs = cache(self.step), cache(self.lines), cache(self.runs)

    def step(self, cell, across, upwards):
        reached = cell and (cell[0] + upwards, cell[1] + across)
        return reached if reached in self.board else None

    def ray(self, cell, way):
        cell = self.step(cell, *WAYS[way])
        return [cell, *self.ray(cell, way)] if cell else []

    def neighbours(self, cell):
        steps = (self.step(cell, *way) for way in [(0, -1), (-1, 0), (1, 0), (0, 1)])
        return list(filter(None, steps))

    def lines(self, length):
        every = ([c, *self.ray(c, way)][:length] for way in list(WAYS)[:4] for c in self.board)
        return [line for line in every if len(line) == length]

    def runs(self, *kinds):
        straight = [line for line in self.lines(len(kinds)) if is_straight(line)]
        return [line for line in straight if kinds in map(self.kinds_of, (line, line[::-1]))]

    def kinds_of(self, cells):
        return tuple(map(self.kind.get, cells))


def is_straight(line):
    return line[0][0] == line[1][0] or line[0][1] == line[1][1]


def until(items, test):
    return items[: next((at for at, item in enumerate(items) if not test(item)), len(items))]


def written(value):
    if isinstance(value, list):
        return ", ".join(map(written, value)) or "none"
    if isinstance(value, tuple):
        return f"{chr(96 + value[1])}{value[0]}"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value or "nothing")


# Each form and its meaning. A `<part>` is given as a function; `<part $>` as one of the cell `$`.
FORMS = {
    "number": {
        "2": lambda w: 2,
        "n": lambda w: w.n,
        "(<number> - <number>)": lambda w, a, b: a() - b(),
        "(<number> * <number> % 7)": lambda w, a, b: a() * b() % 7,
        "(<number> / 2)": lambda w, a: a() // 2,
        "<cell>.row": lambda w, c: (c() or [0])[0],
        "count(<cells>)": lambda w, cs: len(cs()),
        "sum(<number $> for $ in <cells>)": lambda w, f, cs: sum(map(f, cs())),
        "(highest(<number $> for $ in <cells>) or else -1)": lambda w, f, cs: max(
            map(f, cs()), default=-1
        ),
        "count(runs([fire, water]))": lambda w: len(w.runs("fire", "water")),
        "count(runs([fire, fire, fire], <cell>))": lambda w, c: sum(
            c() in run for run in w.runs("fire", "fire", "fire")
        ),
        "count(l$ in lines(2, <cell>) where every $ in l$ has <flag $>)": lambda w, c, f: sum(
            all(map(f, line)) for line in w.lines(2) if c() in line
        ),
    },
    "flag": {
        "n > 0": lambda w: w.n > 0,
        "<cell> is empty": lambda w, c: bool(c()) and c() not in w.kind,
        "<cell> is fire": lambda w, c: w.kind.get(c()) == "fire",
        "<cell> is wet": lambda w, c: w.kind.get(c()) in ("water", "air"),
        "<cell>.kind == <cell>.kind": lambda w, a, b: w.kind.get(a()) == w.kind.get(b()),
        "<cell>.owner == <player>": lambda w, c, p: w.owner.get(c()) == p(),
        "mine(<cell>, <player>)": lambda w, c, p: w.owner.get(c()) == p() and c() in w.kind,
        "<cell> in <cells>": lambda w, c, cs: c() in cs(),
        "<cell> == <cell>": lambda w, a, b: a() == b(),
        "<number> <= <number>": lambda w, a, b: a() <= b(),
        "not (<flag>)": lambda w, a: not a(),
        "(<flag> and <flag>)": lambda w, a, b: a() and b(),
        "(<flag> or <flag>)": lambda w, a, b: a() or b(),
        "(n != 0 and <number> / n > 0)": lambda w, a: w.n != 0 and a() // w.n > 0,
        "(some $ in <cells> has <flag $>)": lambda w, cs, f: any(map(f, cs())),
        "(every $ in <cells> has <flag $>)": lambda w, cs, f: all(map(f, cs())),
    },
    "player": {
        "Ann": lambda w: "Ann",
        "Bob": lambda w: "Bob",
        "<cell>.owner": lambda w, c: w.owner.get(c()),
    },
    "cell": {
        "here": lambda w: w.here,
        "a1": lambda w: (1, 1),
        "last(board)": lambda w: w.board[-1],
        "above(<cell>)": lambda w, c: w.step(c(), 0, 1),
        "first(<cells>)": lambda w, cs: next(iter(cs()), None),
        "last(<cells>)": lambda w, cs: next(reversed(cs()), None),
        "(<cell> or else <cell>)": lambda w, a, b: a() or b(),
    },
    "cells": {
        "board": lambda w: w.board,
        "route": lambda w: w.route,
        "rows(1)": lambda w: [cell for cell in w.board if cell[0] == 1],
        "($ in board where <flag $>)": lambda w, f: list(filter(f, w.board)),
        "($ in <cells> where <flag $>)": lambda w, cs, f: list(filter(f, cs())),
        "($ in <cells> while <flag $>)": lambda w, cs, f: until(cs(), f),
        "(<cell $> for $ in <cells>)": lambda w, f, cs: list(map(f, cs())),
        "neighbours(<cell>)": lambda w, c: w.neighbours(c()),
        "ray(<cell>, up_left)": lambda w, c: w.ray(c(), "up_left"),
        "ray(<cell>, down)": lambda w, c: w.ray(c(), "down"),
        "[<cell>, <cell>]": lambda w, a, b: [a(), b()],
        "(<cells> + <cells>)": lambda w, a, b: a() + b(),
        "reversed(<cells>)": lambda w, cs: cs()[::-1],
        "distinct(<cells>)": lambda w, cs: list(dict.fromkeys(cs())),
        "(<cells> if <flag> else <cells>)": lambda w, a, f, b: a() if f() else b(),
        "last(l$ in lines(3) where every $ in l$ has <flag $>)": lambda w, f: next(
            (line for line in w.lines(3)[::-1] if all(map(f, line))), []
        ),
    },
}
PART = re.compile(r"<(\w+)( \$)?>")


def expression(rng, world, sort, names, depth):
    """Its text, and a function from the cells that `names` stand for to its value."""
    if sort == "cell" and names and rng.random() < 0.7:
        name = rng.choice([*names, names[-1]])
        return name, lambda known: known[name]
    forms = [form for form in FORMS[sort] if depth > 0 or "$" not in form]
    if depth < 0:
        forms = [form for form in forms if not PART.search(form)]
    form, name = rng.choice(forms), f"c{depth}_{len(names)}"
    parts = [
        expression(rng, world, part, [*names, name] if binds else names, depth - 1)
        for part, binds in PART.findall(form)
    ]
    texts = (text for text, _ in parts)

    def value(known):
        given = [
            lambda *cell, part=part: part(known | dict(zip([name], cell, strict=False)))
            for _, part in parts
        ]
        return FORMS[sort][form](world, *given)

    return PART.sub(lambda _: next(texts), form).replace("$", name), value


RULES = """\
rulekit: 1
name: Expressions
players: [Ann, Bob]
board: {{columns: {columns}, rows: {rows}}}
stats:
  game: {{here: {here}, n: {n}, route: [{route}]}}
keywords: [wet]
catalogs:
  runes: {{fire: {{}}, water: {{keywords: [wet]}}, air: {{keywords: [wet]}}}}
definitions:
  mine(cell, p): cell.owner == p and cell.piece is not nothing
moves:
  pass: {{}}
  pick:
    choose: x in {xs}, y in {ys}
    only if:
      First: {first}
      Second: {second}
flow: |
  {lines}
  Ann takes pick or pass
"""
SIZES = [(4, 3), (1, 5), (5, 1), (7, 6), (8, 8), (13, 5), (3, 3)]


@given(rng=st.randoms(use_true_random=True), size=st.sampled_from(SIZES))
@laws.examples(0.6)
def test_expressions_mean_what_a_plain_model_says(rng, size):
    world = World(rng, *size)

    def make(sort, *names, depth=2):
        return expression(rng, world, sort, list(names), depth)

    lines = [
        f"put new {kind} owned by {written(world.owner[cell])} on {written(cell)}"
        for cell, kind in world.kind.items()
    ]
    said = []
    for sort in ["number", "flag", "cell", "cells", "cells"] * 3:
        text, value = make(sort)
        lines += [f"let value = {text}", 'say "{value}"']
        said.append((text, str(value({})) if sort == "number" else written(value({}))))
    (source, cells), (text, test) = make("cells", depth=1), make("flag", "x")
    lines.append(f'for x in {source} where {text}: say "{{x}}"')
    said += [(lines[-1], written(cell)) for cell in cells({}) if test({"x": cell})]
    xs, ys = make("cells", depth=1), make("cells", "x", depth=0)
    first, second = make("flag", "x", depth=1), make("flag", "x", "y", depth=1)
    rows = [{"x": x, "y": y} for x in xs[1]({}) for y in ys[1]({"x": x})]
    allowed = [row for row in rows if first[1](row) and second[1](row)]
    text = RULES.format(
        columns=size[0], rows=size[1], here=written(world.here), n=world.n,
        route=written(world.route), lines="\n  ".join(lines),
        xs=xs[0], ys=ys[0], first=f"|\n        {first[0]}", second=f"|\n        {second[0]}",
    )  # fmt: skip

    state = laws.game_of(text).new_state(0)

    heard = [event["text"] for event in state.log(None) if event["kind"] == "say"]
    assert list(zip((text for text, _ in said), heard, strict=True)) == said
    options = {f"pick {written(row['x'])} {written(row['y'])}" for row in allowed}
    assert set(laws.texts(state)) == {"pass", *options}
