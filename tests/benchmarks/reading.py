"""Shows that the time to load a game grows in step with it: up to ten times Runebags, and up to
1,000 cards in a spreadsheet.

python -m tests.benchmarks.reading
"""

import csv
import re
import sys
import tempfile
import time
from pathlib import Path

import yaml

from rulekit.check import check_rules
from rulekit.game import Game
from rulekit.lower import lower_rules
from rulekit.source import Report, read_source, shipped_games
from rulekit.syntax import parse_rules
from rulekit.validate.warnings import warn

TIMES = 10
CARDS = 1_000
ALLOWED = 1.5  # the time for each byte of the large file, against that of the small
NAMED = ("params", "definitions", "procedures", "moves")


def enlarged(times):
    """Runebags with that many copies of each parameter, rune, definition, procedure and move."""
    text = shipped_games()["runebags"].read_text(encoding="utf-8")
    whole = yaml.safe_load(text)
    del whole["tests from"]
    keys = [key for section in NAMED for key in whole[section]] + [*whole["catalogs"]["runes"]]
    names = {re.match(r"\w+", key)[0] for key in keys} - {"defaults", "remove"}
    pattern = re.compile(rf"\b(?:(?<!in )(?<!\.)shop|{'|'.join(sorted(names - {'shop'}))})\b")
    for number in range(2, times + 1):
        copy = yaml.safe_load(pattern.sub(rf"\g<0>_{number}", text))
        for section in NAMED:
            whole[section] = copy[section] | whole[section]
        whole["catalogs"]["runes"] = copy["catalogs"]["runes"] | whole["catalogs"]["runes"]
        whole["flow"] += copy["flow"].removeprefix("repeat:\n")
        for section in ("invariants", "measures"):
            whole[section] |= {f"{title} {number}": one for title, one in copy[section].items()}
    whole["events"]["round ends"] = {}
    return yaml.safe_dump(whole, allow_unicode=True, sort_keys=False, width=1000)


DUEL = """
rulekit: 1
name: Many cards
players: 2
catalogs from: {cards: cards.csv}
catalogs: {types: [creature, spell]}
keywords: [swift, guard]
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  field: {each player: true}
stats: {player: {hp: 20, gold: 3, might: 0}, piece: {wounds: 0}}
events: {played: {card: piece}}
setup: |
  for kind in cards: put new kind in deck
  shuffle deck
turn: |
  put top(deck) in me.hand
  me.gold += 2
  me takes play or pass
moves:
  pass:
  play:
    choose: card in me.hand
    only if: {Too dear: card.cost <= me.gold}
    do: |
      me.gold -= card.cost
      card.owner = me
      put card in me.field
      announce played(card)
      if card.type == spell: card.effect()
      if card is swift: opponent.hp -= card.attack + card.bonus + me.might
endings:
  Beaten: {when: opponent.hp <= 0, winners: me}
  No cards: {when: deck is empty, highest: me.hp}
"""
HEADERS = (
    "Card", "Cost", "Attack", "Bonus", "Type", "Keywords", "Text", "Flavour", "Effect",
    "When played", "When turn starts in field", "While in field",
)  # fmt: skip


def card(n):
    """Each has code of its own, of one of five sorts."""
    code = [""] * 5
    code[n % 5] = (
        f"count(owner.field) + {n % 7}",
        f"for c in opponent.field where c.cost < {n % 9}:\n  c.wounds {'+' * (n % 2)}= {n}",
        f"if me.hp < {n}: me.hp += attack",
        f"if owner == me: owner.gold += {n} % 2",
        f"owner.might += {n} % 3",
    )[n % 5]
    kind, keywords = ("Spell", "") if n % 5 == 1 else ("Creature", "swift, guard")
    words = "Deal {attack} damage.", f"It's the {n}th, they say."
    return f"Imp no. {n}", n % 6, n % 4, code[0], kind, keywords, *words, *code[1:]


def with_cards(count, folder):
    with (folder / "cards.csv").open("w", newline="") as file:
        csv.writer(file).writerows([HEADERS, *map(card, range(count))])
    return DUEL


def stages(path):
    """Seconds of processor time for each stage."""
    report, spent = Report(), {}

    def timed(name, run):
        start = time.process_time()
        result = run()
        spent[name] = time.process_time() - start
        return result

    source = timed("source", lambda: read_source(path, report))
    file = timed("syntax", lambda: parse_rules(source.root, report))
    rules = timed("check", lambda: check_rules(file, report))
    game = Game(source, report, timed("lower", lambda: lower_rules(rules, report)), "native")
    timed("compile", game.sessions.current)
    spent["load"] = sum(spent.values())
    timed("warnings", lambda: warn(source, file, rules, report))
    return spent


def is_in_step(unit, sizes, write):
    """`write` puts a game of some size in a folder, and gives its rule file's text."""
    runs = []
    for size, count in zip(sizes, (3, 1), strict=True):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.yaml")
            path.write_text(write(size, path.parent), encoding="utf-8")
            runs.append([stages(path) for _ in range(count)])
    small, large = ({name: min(run[name] for run in some) for name in some[0]} for some in runs)
    growth = sizes[1] / sizes[0]
    print(f"{unit:10}{sizes[0]:>9,}{sizes[1]:>9,}{growth:>7.1f}x")
    for name in small:
        print(
            f"{name:10}{small[name]:>8.3f}s{large[name]:>8.3f}s{large[name] / small[name]:>7.1f}x"
        )
    return large["load"] / small["load"] <= ALLOWED * growth


def main():
    texts = {len(text): text for text in (enlarged(1), enlarged(TIMES))}
    rules = is_in_step("bytes", [*texts], lambda size, _: texts[size])
    print()
    cards = is_in_step("cards", (CARDS // TIMES, CARDS), with_cards)
    return not (rules and cards)


if __name__ == "__main__":
    sys.exit(main())
