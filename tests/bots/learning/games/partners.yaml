# Best play: help your partner, which gains twice what helping yourself does.
rulekit: 1
name: Partners
players: 4
stats:
  game: {turns: 0}
  player: {points: 0}
definitions:
  partner(p): ahead(p, 2)
  team(p): p.points + partner(p).points
moves:
  help:
    choose: p in players
    do: |
      p.points += roll(3) if p == me else 2 + roll(3)
      turns += 1
endings:
  Dusk:
    when: turns == 12
    winners: p in players where team(p) > team(p.next)
strategies:
  loyal: help p where p == partner(me)
