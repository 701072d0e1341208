# The Crown is worth far more than the rest, which are equal.
# Finds: dominant crown
rulekit: 1
name: One too good
players: 2
stats:
  player: {score: 0}
zones:
  stall: {each player: true}
  bought: {each player: true}
catalogs:
  cards:
    crown: {points: 10}
    ring: {points: 3}
    cup: {points: 3}
    seal: {points: 3}
    bell: {points: 3}
setup: |
  for p in players, card in cards: put new card in p.stall
moves:
  buy:
    choose: card in me.stall
    do: put card in me.bought
flow: |
  repeat 3 times:
    for p in players:
      turn of p: me takes buy
  for p in players: p.score = roll(12) + roll(12) + sum(card.points for card in p.bought)
  end "Counted"
endings:
  Counted: {highest: me.score}
