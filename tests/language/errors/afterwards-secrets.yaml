rulekit: 1
name: Afterwards, with secrets
players: [Ann, Bob]
boards:
  sea: {columns: 2, rows: 1, seen by: owner}
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  table:
stats:
  game:
    n: 0
    marked: {holds: piece}
  player:
    gold: {start: 3, seen by: owner}
    luck: 0
catalogs:
  cards:
    ace: {cost: 1, while in hand: owner.luck += 1}
    two: {cost: 2}
procedures:
  pay(p, card): p.gold -= card.cost  # error[not-allowed-here]: `afterwards` in `spend` would give a secret away: this reads a piece that may be hidden.
setup: |
  for kind in cards: put new kind in deck
  marked = top(deck)
moves:
  draw:
    only if:
      A two: afterwards(no card in me.hand has card is two)  # error[not-allowed-here]: a piece that may be hidden
    do: put top(deck) in me.hand
  turn:
    only if:
      An ace: afterwards(last(table)) is ace  # error[not-allowed-here]: a piece that may be hidden
    do: put top(deck) in table
  spend:
    only if:
      Too dear: afterwards(me.gold >= 0)
    do: pay(me, top(deck))
  rob:
    only if:
      They are poor: afterwards(opponent.gold >= 0)  # error[not-allowed-here]: the secret `gold`
    do: opponent.gold -= 1
  hope:
    only if:
      Unlucky: afterwards(me.luck > 0)  # error[not-allowed-here]: which may be hidden
    do: put top(deck) in me.hand
  fetch:
    only if:
      Not there: afterwards(count(deck) == 1)
    do: put marked in table  # error[not-allowed-here]: `marked`, which may name a hidden piece
  fire:
    only if:
      A miss: afterwards(sea.a1 is empty)  # error[not-allowed-here]: a board behind a screen
  play:
    choose: card in me.hand where card is two
  taunt:
    only if:
      They can answer: afterwards(opponent cannot play)  # error[not-allowed-here]: `afterwards` in `taunt`
  steal:
    choose: 2 loot in opponent.hand
    only if:
      Too much: afterwards(me.gold < 9)
    do: me.gold += sum(card.cost for card in loot)  # error[not-allowed-here]: `afterwards` in `steal`
  cycle:
    choose: card in me.hand
    only if:
      This is fine: afterwards(me.gold >= 0 and card is ace and count(me.hand) < 5)
    do: |
      me.gold -= count(c in me.hand where c is two)
      put card in table
      put top(deck) in me.hand
