rulekit: 1
extends: runebags

# Watches where the points come from, and changes no rule. A point scored inside a turn is
# Eihwaz's if the turn discarded something, and otherwise Odal's. A game can end inside a turn.
stats:
  game:
    in_turn: false
    discarding: false
    scored_earlier: 0
    odal_points: 0
    eihwaz_points: 0

definitions:
  scored: White.score + Black.score
  this_turn: scored - scored_earlier if in_turn else 0
  by_odal: odal_points + (0 if discarding else this_turn)
  by_eihwaz: eihwaz_points + (this_turn if discarding else 0)
  by_lines: rounds - lost - (1 if in_turn else 0)

rules:
  Counting:
    when turn starts: |
      in_turn = true
      discarding = false
      scored_earlier = scored
    before entering discards: discarding = true
    when turn ends: |
      odal_points = by_odal
      eihwaz_points = by_eihwaz
      in_turn = false

measures:
  points from lines: by_lines
  points from Berkana: scored - by_lines - by_odal - by_eihwaz
  points from Odal: by_odal
  points from Eihwaz: by_eihwaz
