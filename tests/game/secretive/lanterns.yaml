# Everyone sees your cards but you, and clues are all that you learn of them.
rulekit: 1
name: Lanterns
players: [Ann, Bob]
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, ordered: true, seen by: owner.opponent}
  sky:
  ashes:
stats:
  game: {clues: 4, slips: 0}
  piece: {rank: 0}
catalogs:
  colours: [red, green, blue]
definitions:
  height(k): count(c in sky where c is k)
setup: |
  for k in colours, n in [1, 1, 2, 2, 3]: put new k with rank = n in deck
  shuffle deck
  for p in players:
    repeat 3 times: put top(deck) in p.hand
moves:
  colour:
    choose: k in colours
    only if: {No clues are left: clues > 0}
    do: |
      clues -= 1
      for c in opponent.hand: show c is k
  above:
    choose: n in 1..2
    only if: {No clues are left: clues > 0}
    do: |
      clues -= 1
      for c in opponent.hand: show c.rank > n
  light:
    choose: c in me.hand
    do: |
      if c.rank == height(c.kind) + 1: put c in sky
      else:
        put c in ashes
        slips += 1
      put top(deck) in me.hand
endings:
  Dawn:
    when: slips == 3 or some p in players has p.hand is empty
    stakes: count(sky)
