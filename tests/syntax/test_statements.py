"""What statements mean, and how lines make blocks."""

import pytest

A, B, C = (f"Run(Call(_ {name} []))" for name in "abc")
MEANINGS = {
    "let x = y in ys where t": "Let(x Query(y [Binder(y ys _ t)]))",
    "me.hp -= 1": "Assign(me.hp -= 1)",
    "me.hp at least n + 1": "Assign(me.hp at least (n + 1))",
    "turn += 1\nend = force": "Assign(turn += 1) Assign(end = force)",
    "p is not stunned": "SetStatus(p stunned False _ _)",
    "p is limited([c]) during their next turn": (
        "SetStatus(p limited True ListOf([c]) Duration(next _ _ _))"
    ),
    "p is s during my next turns + 1 turns": (
        "SetStatus(p s True _ Duration(next (turns + 1) _ my))"
    ),
    "p is s during this turn": "SetStatus(p s True _ Duration(this _ _ _))",
    "p is s until their next turn": "SetStatus(p s True _ Duration(until _ _ _))",
    "p is s until the next turn of q.next": "SetStatus(p s True _ Duration(until _ q.next _))",
    "this cannot be moved": "Forbid(Can(this moved True) _)",
    'p cannot draw because "No"': "Forbid(Can(p draw False) Text([No]))",
    "put a + b in z": "Put((a + b) z False False)",
    "force put x under y if t else z": "Put(x Choice(t y z) True True)",
    "put new k owned by p with a = 1, b = n + 1 on to": (
        "Put(New(k p [[a 1] [b (n + 1)]]) to False False)"
    ),
    "force remove x in xs where t": "Remove(Query(x [Binder(x xs _ t)]) True)",
    "show to to to\nshow x": "Show(to to) Show(x _)",
    "shuffle deck\neliminate me": "Shuffle(deck) Eliminate(me)",
    'wait "Go"\nend "Won"\nstop': "Say(Text([Go]) True) End(Text([Won])) Jump(stop)",
    "a\nb()\nshow.effect(1)": f"{A} {B} Run(Call(show effect [1]))",
    "announce e\nannounce e(1):\n  a": f"Announce(e [] []) Announce(e [1] [{A}])",
    "if t then a": f"If(t [{A}] [])",
    "if t then\n  a\n  b": f"If(t [{A} {B}] [])",
    "if t: a\nelse if u:\n  b\nelse: c": f"If(t [{A}] [If(u [{B}] [{C}])])",
    "if t:\n  if u: a\nelse: b": f"If(t [If(u [{A}] [])] [{B}])",
    "for x in xs,\n    y in ys where t:\n  a": f"For([Binder(x xs _ _) Binder(y ys _ t)] [{A}])",
    "repeat times times do a\nrepeat: b": f"Repeat(times [{A}]) Repeat(_ [{B}])",
    "until t: a\nwhile t: b": f"While((not t) [{A}]) While(t [{B}])",
    "turn of p: a\ntogether: b": f"Turn(p [{A}]) Together([{B}])",
    "me takes add or remove or stop": "Takes(me [add remove stop] _ False)",
    "me takes x until done": "Takes(me [x done] _ True)",
    "me takes x\nelse: a": f"Takes(me [x] [{A}] False)",
    "if t: me takes x\nelse: a": f"If(t [Takes(me [x] _ False)] [{A}])",
    "me must remove c in cs: a": f"Ask(me False remove [Binder(c cs _ _)] _ [{A}] [])",
    'me may force c in cs where t asking "Which?":\n  a\nelse: b': (
        f"Ask(me True force [Binder(c cs _ t)] Text([Which?]) [{A}] [{B}])"
    ),
    "p may block: a": f"Ask(p True block [] _ [{A}] [])",
    "if t\nand u:  # why\n\n # odd comment\n     a": f"If((t and u) [{A}] [])",
    "put x\n  in y": "Put(x y False False)",
    "# nothing": "",
}


@pytest.mark.parametrize("code", MEANINGS)
def test_meaning(reader, code):
    assert reader.block(code) == MEANINGS[code]


@pytest.mark.parametrize(
    ("folded", "plain"),
    [
        ("setup:\n  x += 1\n  y += 1", "x += 1\ny += 1"),
        ("setup: x += 1\n  y += 1", "x += 1\ny += 1"),
        ("setup: >\n  x += 1  # why\n  y += 1", "x += 1\ny += 1"),
        ("setup: >\n  x = y\n  (z).a = 1", "x = y\n(z).a = 1"),
        ("setup: >\n  x = 1 +\n  2\n  + 3\n  a", "x = 1 + 2 + 3\na"),
        ("setup: >\n  p is s\n  during this turn", "p is s during this turn"),
        ("setup: put x\n  on y", "put x on y"),
        ("setup: >\n  if t:\n    a\n  b\n  c", "if t: a\nb\nc"),
        ("setup: if t then\n  a\n  b", "if t:\n  a\n  b"),
        ("setup:\n  if t then\n    a\n  b", "if t: a\nb"),
        ('setup: >\n  say "Well\n  played"', 'say "Well played"'),
        ('setup: "if t:\\n  a\\nb"', "if t: a\nb"),
    ],
)
def test_lines_that_yaml_folds_mean_what_they_look_like(reader, folded, plain):
    assert reader.short(reader.rules(folded).setup)[1:-1] == reader.block(plain)


@pytest.mark.parametrize(
    "code",
    ["".join(f"{' ' * n}if a:\n" for n in range(500)), "if a: b\n" + "else if a: b\n" * 2000],
    ids=["blocks", "else if"],
)
def test_nesting_is_limited(reader, code):
    (found,) = reader.mistakes(reader.under("setup", code))
    assert (found.code, found.place.line) == ("limit", 53)
    assert "50 deep" in found.message
