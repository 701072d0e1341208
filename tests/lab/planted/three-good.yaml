# Three equal cards are good, and four are useless. None of the three is dominant.
# Finds: weak dust, weak lint, weak rust, weak soot
# May find: unused dust, unused lint, unused rust, unused soot
rulekit: 1
name: Three good
players: 2
stats:
  player: {score: 0}
zones:
  stall: {each player: true}
  bought: {each player: true}
catalogs:
  cards:
    ruby: {points: 5}
    jade: {points: 5}
    opal: {points: 5}
    dust: {points: 0}
    lint: {points: 0}
    rust: {points: 0}
    soot: {points: 0}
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
