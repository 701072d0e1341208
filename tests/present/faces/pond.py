"""A small card game in a spreadsheet, with pictures."""

from PIL import Image

from rulekit.present.pictures.loading import load_with_art
from rulekit.present.reference import reference

CARDS = """Card,Cost,Attack,Health,Type,Keywords,Text,Flavour,Art,Stock
Otter,1,2,1,Beast - Swimmer,swift,,Just here.,art/otter.png,2
Dam,0,0,5,Structure,,Holds {health} logs.,,art/dam.jpg,1
Flood,4,0,0,Weather,,All get wet.,,,1
Drought,3,,,Weather,,All get dry.,,,1
"""
RULES = """rulekit: 1
name: Pond
players: 2
catalogs from: {cards: cards.csv}
keywords: {swift: Acts on the turn in which it arrives.}
zones:
  hand: {each player: true, seen by: owner}
  bank: {each player: true}
stats: {piece: {attack: 0, health: 0}}
moves:
  play:
    choose: card in me.hand
    do: |
      put card in me.bank
      if card.health > 0:
        card.attack += 1
        card.health -= 1
setup: |
  for p in players, c in cards:
    repeat c.stock times: put new c in p.hand
endings:
  Done: {when: me.hand is empty, winners: me}
"""


def paint(path, color="teal", size=(30, 20)):
    path.parent.mkdir(exist_ok=True, parents=True)
    Image.new("RGB", size, color).save(path)


def pond(folder, more="", cards=CARDS):
    paint(folder / "art/otter.png")
    paint(folder / "art/dam.jpg", "brown")
    (folder / "cards.csv").write_text(cards, encoding="utf-8")
    (folder / "pond.yaml").write_text(RULES + more, encoding="utf-8")
    return folder / "pond.yaml"


def cards_of(file):
    entries = reference(load_with_art(str(file), (), None))["entries"]
    return {name: entry["faces"][0]["card"] for name, entry in entries.items()}
