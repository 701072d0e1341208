# The Giant costs nearly all that a player has, for no more than the others give.
# Finds: weak giant
# May find: no-skill
rulekit: 1
name: Overpriced
players: 2
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
stats:
  player: {gold: 9, score: 0}
catalogs:
  cards:
    scout: {cost: 2, power: 3}
    archer: {cost: 2, power: 3}
    guard: {cost: 2, power: 3}
    monk: {cost: 2, power: 3}
    giant: {cost: 8, power: 3}
setup: |
  for card in cards, copy in 1..6: put new card in deck
  shuffle deck
  for p in players, n in 1..4: put top(deck) in p.hand
moves:
  play:
    choose: card in me.hand
    only if:
      Too dear: card.cost <= me.gold
    do: |
      me.gold -= card.cost
      me.score += card.power
      remove card
flow: |
  repeat 4 times:
    for p in players:
      turn of p:
        me takes play
        else: say "{me} can play nothing."
  for p in players: p.score += roll(6)
  end "Counted"
endings:
  Counted: {highest: me.score}
