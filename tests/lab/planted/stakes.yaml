# P1 wins three games in four, and loses 1.5 chips a game.
# Finds: seat-advantage P2, no-skill
rulekit: 1
name: Stakes
players: 2
stats:
  game: {die: 0}
flow: |
  die = roll(4)
  if die == 4: end "Big"
  end "Small"
endings:
  Small:
    winners: P1
  Big:
    winners: P2
    stakes: 9 if me == P2 else -9
