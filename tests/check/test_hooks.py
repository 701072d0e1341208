"""Every statement in every hook either does what it says or fails validation. None is ignored."""

import textwrap

import pytest

from rulekit import RuleError
from tests.game import laws

RULES = """\
rulekit: 1
name: Hooks
players: [Ann, Bob]
board: {columns: 2, rows: 1}
zones:
  box: {ordered: true}
  attic: {}
stats:
  game: {count: 0, armed: true}
statuses:
  dazed: {}
  always on:
    while active: |
      <status>
events: [go, echo]
catalogs:
  things:
    stone: {}
    host:
      effect: |
        <effect>
      when go: |
        <when>
      before go: |
        <before>
      when entering attic: |
        <entering>
      while on board: |
        <standing>
procedures:
  shout: say "Shouted"
  hook: |
    <procedure>
rules:
  Echo:
    when echo: say "Echoed"
  Rule:
    when go: |
      <rule>
    when turn starts: |
      <turn>
    always: |
      <always>
moves:
  pass: {}
  start:
    do: |
      <move>
      a1.effect()
      hook()
      announce go:
        <announce>
      put new host in attic
      me must pick n in [1]:
        <choice>
      together:
        <together>
setup: |
  put new host on a1
  put new stone in box
  Ann is always_on
  <setup>
flow: |
  <flow>
  turn of Ann: me takes start
  end "Done"
endings: {Done: {}, Early: {}}
"""
HOOKS = [line.strip(" <>") for line in RULES.splitlines() if line.lstrip().startswith("<")]
STANDING = {"status", "standing", "always"}
# Each statement, and words that it leaves in the trace.
STATEMENTS = {
    "count += 2": "Count: 0 → 2",
    "Bob is dazed": "Bob is dazed",
    "Bob is dazed during their next turn": "Bob will be dazed",
    "top(box).owner = Bob": "becomes Bob's stone",
    "put box on b1": "to b1",
    "put new stone under box": "put into the box",
    "remove box": "is removed",
    "show box to Bob": "shown to Bob",
    "shuffle box": "Shuffled: the box",
    "count = roll(1)": "rolls 1",
    'say "Said"': "Said",
    'wait "Waited"': "Waited",
    "shout()": "Shouted",
    "announce echo": "Echoed",
    "Ann must nod: count = 1": "Ann: nod",
    "Ann must nod 2 ns in [1, 2]: count = 1": "Ann: nod 1, 2",
    "Ann takes pass": "Ann: pass",
    "turn of Bob: count = 1": "Bob's turn",
    'together: say "Joined"': "Joined",
    "eliminate Bob": "Bob is out",
    'end "Early"': "Early",
    "cancel": "cancelled",
    "leave": None,
    "Bob cannot pass": None,
}
IN_STANDING = {"count += 2", "Bob is dazed", "Bob cannot pass"}
NOT_TOGETHER = ("turn of", "together", "eliminate", "end")


def is_allowed(hook, statement):
    if hook in STANDING:
        return statement in IN_STANDING
    if statement == "cancel":
        return hook == "before"
    if hook == "together" and statement.startswith(NOT_TOGETHER):
        return False
    return STATEMENTS[statement] is not None


def rules_with(hook, statements):
    lines = []
    for line in RULES.splitlines():
        name, indent = line.strip(" <>"), line[: line.find("<")]
        if line.lstrip().startswith("<"):
            line = textwrap.indent(statements if name == hook else "let unused = 0", indent)
        lines.append(line)
    return "\n".join(lines)


@pytest.mark.parametrize("hook", HOOKS)
def test_what_a_hook_does_not_allow_is_refused_on_its_line(hook):
    text = rules_with(hook, "\n".join(STATEMENTS))
    with pytest.raises(RuleError) as caught:
        laws.game_of(text)
    errors = [one for one in caught.value.diagnostics if one.severity == "error"]
    refused = {text.splitlines()[one.place.line - 1].strip() for one in errors}
    assert refused == {one for one in STATEMENTS if not is_allowed(hook, one)}


@pytest.mark.parametrize("hook", sorted(set(HOOKS) - STANDING))
def test_what_a_hook_allows_happens(hook):
    allowed = [one for one in STATEMENTS if is_allowed(hook, one)]
    cases = "\n".join(
        f"if armed and chosen == {index}:\n  armed = false\n  {one}"
        for index, one in enumerate(allowed)
    )
    guard = "if me == Ann:\n" if hook == "together" else "if true:\n"
    text = rules_with(hook, guard + textwrap.indent(cases, "  "))
    # One build serves every statement: the first decision of setup picks one.
    text = text.replace("armed: true", "armed: true, chosen: 0").replace(
        "setup: |\n", f"setup: |\n  Ann must try n in 0..{len(allowed) - 1}: chosen = n\n"
    )
    game = laws.game_of(text)
    for index, statement in enumerate(allowed):
        state = game.new_state(0)
        state.apply(f"try {index}")
        while not state.is_over:
            state.apply(state.legal_moves()[0])
        story = " ".join(event["text"] for event in state.trace())
        assert STATEMENTS[statement] in story, statement


@pytest.mark.parametrize("hook", sorted(STANDING))
def test_what_a_standing_effect_allows_holds(hook):
    rules = rules_with(hook, "\n".join(sorted(IN_STANDING)))
    state = laws.game_of(rules.replace("me takes start", "Bob takes start or pass")).new_state(0)
    view = state.view(None)
    assert view["stats"]["count"] == 2 and view["players"][1]["statuses"]["dazed"]["on"]
    assert laws.texts(state) == ["start"]
