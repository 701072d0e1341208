import textwrap

import pytest

from rulekit.validate import playing
from rulekit.validate.validation import validate

NIM = """\
rulekit: 1
name: Nim
players: [Ann, Bob]
stats:
  game:
    sticks: 11
  player:
    hp: {start: 3, range: 0..5}
moves:
  take:
    choose: n in 1..3
    only if:
      There are not that many left: n <= sticks
    do: sticks -= n
endings:
  The last stick:
    when: sticks == 0
    winners: me
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Validates Nim with more sections after it, and each (old, new) of `changes` made."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(playing, "_EFFORT", playing._EFFORT // 10)

    def run(more="", *changes, base=NIM, quick=True, **options):
        text = base + textwrap.dedent(more).lstrip("\n")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "game.yaml").write_text(text, encoding="utf-8")
        return validate("game.yaml", quick=quick, **options)

    return run


@pytest.fixture
def told():
    """Each finding as (code, the text that it marks, its words)."""

    def marked(found):
        start = found.place.column - 1
        return found.source_line[start : start + found.place.length]

    return lambda validation: [
        (one.code, marked(one), f"{one.message} {one.fix}")
        for one in (finding.diagnostic for finding in validation.findings)
    ]
