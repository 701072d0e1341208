"""`secret-leak`: each way for a secret to get out is told at its line, and its fix is quiet."""

import pytest

import rulekit
from rulekit.lab.leaks import find_leaks
from rulekit.validate.validation import validate

START = """\
rulekit: 1
name: Leaky
players: 3
zones:
  deck: {seen by: nobody}
  hand: {each player: true, seen by: owner}
stats:
  game:
    copied: {start: 0, shown: false}
    kept: {start: 0, seen by: nobody}
  player: {coins: 9}
catalogs:
  cards: [spy, cook, maid]
definitions:
  spying(p): first(p.hand) is spy
setup: |
  for c in cards: put new c in deck
  for p in players: put random(deck) in p.hand
endings:
  Right: {winners: P1}
  Wrong: {winners: P2}
flow: |
"""
GUESS = """
  P1 must guess n in 1..3:
    if n == {}: end "Right"
  end "Wrong"
"""

# Each leaks at its first line, and then comes with its fix: the lines, what is guessed, and words.
LEAKS = {
    "a stat left off the table": ("copied = first(P2.hand).kind.number", "copied", "read `copied`"),
    "a name": ("let it = first(P2.hand).kind.number", "it", "read `it`"),
    "a name drawn at random": ("let it = random(1..3)", "it", "read `it`"),
    "a roll": ("let it = roll(3)\n  kept = it", "kept", "tells everyone this roll"),
    "a choice": ("P2 must hide n in 1..3: kept = n", "kept", "tells everyone this choice"),
    "a made piece": ("P2 must send k in cards: put new k in deck", "1", "this choice"),
    "a showing": ("for p in players where spying(p): show p.hand to p", "1", "what is shown"),
    "who is asked": ("for p in players where spying(p) do spy_acts(p)", "1", "who is asked"),
    "the options": ("P1 must name p in players where spying(p): kept = 1", "1", "their options"),
}
SOUND = [
    ("kept = first(P2.hand).kind.number", "kept"),
    ("let it = first(P2.hand)", "it.kind.number"),
    ("kept = roll(3)", "kept"),
    ("seen by P2:\n    P2 must hide n in 1..3: kept = n", "kept"),
    ("seen by everyone:\n    P2 must send k in cards: put new k in deck", "1"),
    ("P2 must buy k in cards:\n    put new k in deck\n    P2.coins -= k.number", "1"),
    ("for p in players where spying(p):\n    seen by p: show p.hand", "1"),
    ("copied = first(P2.hand).kind.number", "1"),
]
ACTS = "procedures:\n  spy_acts(p): |\n    p must nod: kept = 1\n"


@pytest.fixture
def file(tmp_path):
    def write(lines, guessed):
        text = f"{START}  {lines}{GUESS.format(guessed)}" + ACTS * ("spy_acts" in lines)
        (tmp_path / "leaky.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "leaky.yaml"

    return write


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_told_at_its_line(file, name):
    lines, guessed, words = LEAKS[name]
    findings = (one.diagnostic for one in validate(file(lines, guessed), random_games=5).findings)
    [found] = (one for one in findings if one.code == "secret-leak")
    line = "p must nod: kept = 1" if "spy_acts" in lines else lines.split("\n")[0]
    assert (found.severity, found.source_line.strip()) == ("warning", line)
    assert words in found.message


@pytest.mark.parametrize(("lines", "guessed"), SOUND)
def test_a_secret_that_is_kept_or_is_not_meant_to_be_draws_no_warning(file, lines, guessed):
    assert not find_leaks(rulekit.load(file(lines, guessed)))


@pytest.mark.parametrize(
    "name", ["runebags", "saltmarket", "elements-hands", "hearts", "kuhn-poker", "liars-dice"]
)
def test_the_shipped_games_keep_their_secrets(name):
    assert not find_leaks(rulekit.load(name))


def test_the_lab_puts_a_leak_first(file):
    game = rulekit.load(file(*LEAKS["a name"][:2]))
    first = rulekit.balance(game, 60, players="mcts:8", seed=1)["findings"][0]
    assert (first["kind"], first["subject"]) == ("secret-leak", "it")
    assert rulekit.compare(game, game, 60, players="mcts:8", seed=1)["leaks"] == [first]
