# Best play: bet on a nine or higher. The rank of a card is a stat, and the hands are secret.
rulekit: 1
name: Nines
players: 2
zones:
  deck: {seen by: nobody}
  hand: {each player: true, seen by: owner}
stats:
  game: {stake: 1}
  piece: {rank: 0}
catalogs:
  suits: [cups, coins]
setup: |
  for suit in suits, r in 1..16: put new suit with rank = r in deck
  for p in players: put random(deck) in p.hand
moves:
  bet: {do: stake = 5}
  check: {do: stake = 1}
  call:
flow: |
  turn of P1: me takes bet or check
  P2 takes call
  end "Showdown"
definitions:
  height(p): first(p.hand).rank
endings:
  Showdown:
    highest: height(me)
    stakes: 0 if height(me) == height(opponent) else stake if height(me) > height(opponent) else -stake
