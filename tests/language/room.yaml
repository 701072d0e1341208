rulekit: 1
name: Room for pieces and for recursion
players: [Ann, Bob]
board: {columns: 26, rows: 26}
zones: [deck]
stats:
  cell: {wet: false}
catalogs:
  cards: [ace]
events:
  flooded: {spot: cell}
rules:
  Water spreads:
    when flooded: fill(spot)
procedures:
  fill(c): |
    c.wet = true
    for next in neighbours(c):
      if not next.wet: announce flooded(next)
  add(count): |
    let twice = 2 * count
    repeat twice times: put new ace in deck
setup: for p in players do add(250)
moves:
  pour: {do: fill(a1)}
  quit: {do: eliminate me}
tests:
  A procedure makes a large deck:
    expect: count(deck) == 1000
  A recursion goes through the largest board:
    moves: [pour]
    expect: every c in board has c.wet
  Steps go nowhere, and backwards:
    expect: |
      (step(c3, up_left, n) for n in -3..3) == [nothing, e1, d2, c3, b4, a5, nothing]
      step(above(z26), up, 0) is nothing
