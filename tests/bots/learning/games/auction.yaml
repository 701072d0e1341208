# Best play: bid high on the large prizes. Both bid at once, each number once.
rulekit: 1
name: Auction
players: 2
zones:
  hand: {each player: true}
  bid: {each player: true}
stats:
  game: {prize: 0}
  player: {score: 0}
  piece: {size: 0}
catalogs:
  things: [chip]
label: "{size}"
setup: |
  for p in players, n in 1..5: put new chip with size = n in p.hand
moves:
  bid:
    choose: offer in me.hand
    do: put offer in me.bid
flow: |
  for n in [3, 5, 1, 4, 2]:
    prize = n
    together:
      me takes bid
    for p in players where first(p.bid).size > first(p.opponent.bid).size: p.score += prize
    for p in players: remove p.bid
  end "Sold"
endings:
  Sold: {highest: me.score}
