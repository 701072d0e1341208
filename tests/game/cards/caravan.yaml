rulekit: 1
name: Caravan
text: Draft goods, then pay for camels with them. The most camels wins.
players: [Ann, Bob]
zones:
  deck: {ordered: true, seen by: nobody}
  pack: {each player: true, seen by: owner, lies: in a row}
  hand: {each player: true, seen by: owner, lies: fanned}
  market: {lies: by kind}
  herd: {each player: true}
  spent: {lies: stacked}
stats:
  player:
    health: 6
  piece:
    health: 0
catalogs:
  goods:
    salt: {worth: 1, color: gray}
    silk: {worth: 2, color: purple}
    spice: {worth: 3, color: orange}
  beasts:
    camel: {price: 6, points: 3, health: 2}
    mule: {price: 4, points: 1, health: 1}
setup: |
  for kind in goods, n in 1..10: put new kind in deck
  for kind in beasts, n in 1..4: put new kind in market
  shuffle deck
  for p in players, n in 1..8: put top(deck) in p.pack
moves:
  buy:
    text: Pay for a beast with goods. There is no change.
    choose: beast in market, any number of wares in me.hand
    only if:
      That is not enough: sum(card.worth for card in wares) >= beast.price
    do: |
      put wares in spent
      beast.owner = me
      put beast in me.herd
  raid:
    text: Spend two like goods to hurt a beast or a trader.
    choose: target in opponent.herd + opponent, 2 wares in me.hand
    only if:
      They must be alike: every card in wares has card.kind == first(wares).kind
    do: |
      put wares in spent
      target.health -= 1
      if target is a piece and target.health == 0: remove target
flow: |
  together:
    me must keep 5 cards in me.pack asking "Keep five, and pass the rest.": put cards in me.hand
  for p in players: put p.pack in p.opponent.hand
  repeat 3 times:
    for p in players:
      turn of p:
        me takes buy or raid until done
        me may swap up to 2 cards in me.hand in order:
          put cards under deck
          repeat count(cards) times: put top(deck) in me.hand
        put top(deck) in me.hand
  end "Home"
standing: 4 * sum(beast.points for beast in me.herd) + me.health
endings:
  Home:
    highest: [sum(beast.points for beast in me.herd), me.health]
