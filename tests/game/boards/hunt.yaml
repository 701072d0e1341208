rulekit: 1
name: Hunt
text: The fox moves unseen. The hounds move in the open, and sniff the cell that they come to.
players: [Fox, Hounds]
board: {columns: 4, rows: 4, stacks: true, seen by: owner if owner == Fox else everyone}
stats:
  game:
    hours: 12
catalogs:
  animals:
    fox: {glyph: F}
    hound: {glyph: H}
setup: |
  put new fox owned by Fox on random(rows(3..4))
  for cell in [a1, d1]: put new hound owned by Hounds on cell
moves:
  run:
    choose: one in pieces where one.owner == me, cell in neighbours(one)
    do: put one on cell
  track:
    choose: one in pieces where one.owner == me, cell in neighbours(one)
    do: |
      put one on cell
      show cell
      if fox in cell.pieces: end "Caught"
flow: |
  while hours > 0:
    turn of Fox: me takes run
    turn of Hounds: me takes track
    hours -= 1
    if hours % 4 == 0:
      show one in pieces where one is fox
  end "Nightfall"
endings:
  Caught: {winners: Hounds}
  Nightfall: {winners: Fox}
