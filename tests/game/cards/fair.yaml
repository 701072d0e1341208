rulekit: 1
name: Fair
players: [Ann, Bob]
catalogs from: {cards: fair.csv}
catalogs:
  types: [beast, charm]
zones:
  stall: {lies: by kind}
  hand: {each player: true, seen by: owner}
  field: {each player: true}
  pile: {ordered: true, seen by: nobody}
  dock: {numbered: 2, ordered: true}
pools:
  undrawn: {zones: [pile]}
stats:
  game: {turns: 0}
  piece: {tired: false}
decks:
  Haggler: {text: Pays 1 less., discount: 1}
  Banker: {text: Pays in full.}
setup: |
  deal cards into stall
  repeat 2 times: deal cards into pile
  for p in players: deal cards into p.hand
turn: |
  me takes play or buy or ship or peek or bury until done
  turns += 1
moves:
  play:
    choose: card in me.hand
    only if:
      Too dear: card.price < 6 or turns > 0
    do: |
      put card in me.field
      if card.type == beast: card is tired
  buy:
    choose: item in stall, any number of paid in me.hand
    only if:
      That is not enough: sum(c.price for c in paid) >= item.price - me.discount
    do: |
      put paid in stall
      put item in me.hand
  ship:
    choose: card in me.hand, d in dock
    do: put card in d
  peek:
    only if:
      Only at the start: count(pile) == 12 and turns == 0
    do: |
      let seen = pile[n] for n in 10..12
      show seen to me
      me must stack 3 those in seen in order: put those in pile
  bury:
    choose: 2 lost in me.hand in order
    do: put lost under pile
endings:
  Dusk: {when: turns == 4, winners: me}
tests:
  Titles are typed as they are printed:
    moves: [play Powder-Keg Goblin, play 2nd Wind, done, "play Kraken, the Old One"]
    expect: count(Ann.field) == 2 and first(Bob.field) is kraken_the_old_one
