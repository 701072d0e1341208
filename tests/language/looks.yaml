rulekit: 1
name: Pieces that the table shows differently
players: [Ann, Bob]
zones:
  row: {ordered: true}
  hand:
label: "{kind} {power}"
stats:
  game: {leading: false, marked: 0}
  piece:
    power: 1
    wounds: 0
    mark: {start: 0, shown: false}
statuses:
  asleep: {on: piece}
catalogs:
  cards: [imp]
rules:
  The leader:
    always: if leading then first(row).power += 4
setup: for n in 1..2 do put new imp with mark = n in row
moves:
  pick:
    choose: card in row + hand
    only if:
      It is too weak: card.wounds < 9
    do: marked = card.mark
tests:
  What the table does not show makes no option:
    options: 1
  A standing effect does:
    given: leading = true
    options: [pick imp 5, pick imp 1]
    then:
      - moves: [pick imp 1]
        expect: marked == 2
      - moves: [pick imp 5]
        expect: marked == 1
  So do stats outside the label, statuses, owners and zones:
    given: |
      first(row).wounds = 2
      first(row) is asleep
      put new imp owned by Ann with mark = 3 in row
      put new imp with mark = 4 in hand
    options:
      [pick imp 1, pick imp 1 (wounds 2 and asleep), pick imp 1 (mine), pick imp 1 (in hand)]
    then:
      - moves: [pick imp 1 (in hand)]
        expect: marked == 4
  A shorter text stands for the first that it fits:
    given: for card in row do card.wounds = card.mark
    options: [pick imp 1]
    then:
      - moves: [pick imp 1]
        expect: marked == 1
  A text without the standing effect is still taken:
    given: |
      leading = true
      remove top(row)
    moves: [pick imp 1]
    expect: marked == 1
  But not for another piece's:
    given: |
      leading = true
      top(row).wounds = 9
    refused: {pick imp 1: too weak}
