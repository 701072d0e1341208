"""Slips in a card game that would leave it playing on, with the wrong numbers."""

from pathlib import Path

import pytest

RULES = """\
rulekit: 1
name: Brawl
players: 2
catalogs from: {cards: cards.csv}
zones: {field: {each player: true}}
stats: {player: {hp: 9}, piece: {attack: 0}}
setup: "for p in players, kind in cards: put new kind owned by p in p.field"
moves:
  hit:
    choose: card in me.field
    do: opponent.hp -= card.attack + card.cost
endings: {Out: {when: opponent.hp <= 0, winners: me}}
"""


def sheet(attack="Attack", last_cost="1"):
    rows = [f"Card,Cost,{attack}", *(f"Imp {n},1,2" for n in range(7)), f"Ogre,{last_cost},3"]
    Path("cards.csv").write_text("\n".join(rows))


def warnings(validation):
    return [(one.diagnostic.code, one.diagnostic.message) for one in validation.findings]


def test_a_sound_sheet_has_none(check):
    sheet(last_cost="0")
    assert warnings(check(base=RULES)) == []


@pytest.mark.parametrize("header", ["ATK", "Power"])
def test_a_column_under_another_name_than_its_stat(check, header):
    sheet(header)
    [(code, message)] = warnings(check(base=RULES))
    assert code == "misspelt-field" and f"`{header}`" in message and "`attack`" in message


def test_the_one_row_with_no_number(check):
    sheet(last_cost="")
    [(code, message)] = warnings(check(base=RULES))
    assert code == "blank-cell" and message.startswith("Row 9") and "no `Cost`" in message


@pytest.mark.parametrize(("whose", "codes"), [("", ["no-owner"]), (" owned by me", [])])
def test_a_piece_that_needs_an_owner_and_is_made_with_none(check, whose, codes):
    sheet()
    aura = "catalogs: {cards: {ogre: {while in field: owner.hp += 1}}}"
    call = "moves:\n", f"moves:\n  call: {{do: put new ogre{whose} in me.field}}\n"
    assert [code for code, _ in warnings(check(aura, call, base=RULES))] == codes
