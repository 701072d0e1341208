# A Bow scores only with Arrows, and the two together beat any other two.
# Finds: pair arrows bow
# May find: weak club, weak knife, weak sling, unused club, unused knife, unused sling
rulekit: 1
name: Pair
players: 2
stats:
  player: {score: 0}
zones:
  stall: {each player: true}
  bought: {each player: true}
catalogs:
  cards:
    bow: {points: 0}
    arrows: {points: 0}
    club: {points: 3}
    knife: {points: 3}
    sling: {points: 3}
setup: |
  for p in players, card in cards: put new card in p.stall
moves:
  buy:
    choose: card in me.stall
    do: put card in me.bought
flow: |
  repeat 2 times:
    for p in players:
      turn of p: me takes buy
  for p in players: p.score = roll(12) + roll(12) + kit(p)
  end "Counted"
endings:
  Counted: {highest: me.score}
definitions:
  kit(p): |
    sum(card.points for card in p.bought)
    + (11 if count(card in p.bought where card is bow or card is arrows) == 2 else 0)
