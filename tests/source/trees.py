"""Plain views of a tree, for comparing."""

from rulekit.source import Mapping, Report, RuleError, Scalar, Sequence
from rulekit.source.reading import read_tree


def plain(node):
    if isinstance(node, Mapping):
        return {key.text: plain(value) for key, value in node.pairs}
    return [plain(item) for item in node.items] if isinstance(node, Sequence) else node.text


def scalars(node):
    if isinstance(node, Scalar):
        yield node
    else:
        for inner in node.items if isinstance(node, Sequence) else sum(node.pairs, ()):
            yield from scalars(inner)


def read(text):
    """The tree, or None if there is none, and the diagnostics."""
    report = Report()
    try:
        return read_tree("rules.yaml", text, report), report.diagnostics
    except RuleError as error:
        return None, error.diagnostics


SAMPLE = """\
rulekit: 1
name: Café Duel
players: [North, 'South']  # seats

params:
  start_hp: {value: 10, range: 5..20}
  heal: 1

catalogs:
  spells:
    burn:
      sequence:
        - fire
        - air
      text: Your opponent loses {start_hp} HP,
        and you gain none.
      effect: |
        if me.hp > 1:
          opponent.hp -= 1  # ouch

        me.hp += heal
    flood:
      text: "Flood: it's \\"wet\\""
      prompt: >
        Pick a cell
        to flood.
      moves: [
        write fire c7,
        {a: b},
      ]
      effect: |
        opponent is flooded
"""
