# The two swords stand in for each other, and the stick is poor.
# Finds: weak stick
# May find: unused stick
rulekit: 1
name: Twins
players: 2
stats:
  player: {score: 0}
zones:
  stall: {each player: true}
  bought: {each player: true}
catalogs:
  cards:
    sabre: {points: 6}
    rapier: {points: 6}
    stick: {points: 1}
setup: |
  for p in players, card in cards: put new card in p.stall
moves:
  buy:
    choose: card in me.stall
    do: put card in me.bought
flow: |
  repeat 1 times:
    for p in players:
      turn of p: me takes buy
  for p in players: p.score = roll(12) + roll(12) + sum(card.points for card in p.bought)
  end "Counted"
endings:
  Counted: {highest: me.score}
