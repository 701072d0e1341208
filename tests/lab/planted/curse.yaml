# Curse is the worst card, though trashing it is the best move. Silver and Gold are equal.
# Finds: weak curse
# May find: unused curse
rulekit: 1
name: Curse
players: 2
zones:
  hand: {each player: true}
stats:
  player: {score: 0, turns: 0}
catalogs:
  cards:
    curse: {points: -3}
    silver: {points: 1}
    gold: {points: 1}
setup: |
  for p in players:
    put new curse in p.hand
    p.score = roll(6)
moves:
  buy:
    choose: card in cards
    do: put new card in me.hand
  trash:
    choose: card in me.hand
    do: remove card
turn: |
  me takes buy or trash
  me.turns += 1
endings:
  Done:
    when: every p in players has p.turns == 3
    highest: me.score + sum(c.points for c in me.hand)
