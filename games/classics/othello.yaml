rulekit: 1
name: Othello
text: >
  Place a disc so that it traps a straight run of your opponent's discs against one of your own,
  and turn them to your colour. When neither player can, the one with more discs wins.

players:
  Black: {color: black}
  White: {color: white}

board:
  columns: 8
  rows: 8
  adjacent: all
  regions:
    corners: [a1, a8, h1, h8]

catalogs:
  discs:
    disc: {glyph: ●}

definitions:
  theirs(cell): cell.owner == opponent
  traps(cell, way): |
    step(cell, way) is theirs and first(c in ray(cell, way) where c is not theirs).owner == me
  held(p, cells): count(cell in cells where cell.owner == p)
  lead(cells): held(me, cells) - held(opponent, cells)

moves:
  play:
    text: Place a disc, and turn over every run that it traps.
    choose: cell in board
    only if:
      The cell is taken: cell is empty
      A disc there traps nothing: some way in directions has traps(cell, way)
    do: |
      put new disc owned by me on cell
      for way in directions where traps(cell, way):
        for c in ray(cell, way) while c is theirs: c.piece.owner = me
  pass:
    text: Miss your turn, when you have nowhere to play.

setup: |
  for cell in [d5, e4]: put new disc owned by Black on cell
  for cell in [d4, e5]: put new disc owned by White on cell

turn: |
  me takes play
  else:
    if opponent cannot play: end "More discs"
    me takes pass

endings:
  More discs:
    highest: held(me, board)

# A corner can never be turned over.
standing: lead(board) + 10 * lead(corners)

invariants:
  A disc never leaves the board: no cell in board has cell is empty and previous(cell is not empty)

tests:
  Black opens beside a white disc:
    options: [play c4, play d3, play e6, play f5]
    refused:
      play a1: traps nothing
  A trapped disc turns over:
    moves: [play d3]
    expect: d4.owner == Black and held(White, board) == 1
  A player with nowhere to play passes:
    given: |
      remove pieces
      put new disc owned by White on a1
      put new disc owned by Black on b1
    options: [pass]
    then:
      - moves: [pass, play c1]
        ending: More discs
        winners: [White]
