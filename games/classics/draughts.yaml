rulekit: 1
name: Draughts
text: >
  English draughts, or checkers. Each player starts with twelve men on the dark cells of their
  nearest three rows; a1 is dark. Black begins, and turns alternate. In your turn, move or jump
  with one piece: if you can jump, you must. A man that reaches the far row is crowned, which ends
  the turn.

players:
  Black: {color: black}
  White: {color: white}

params:
  quiet_limit: {value: 80, range: 20..200}

board:
  columns: 8
  rows: 8
  adjacent: corners
  regions:
    dark: cell in board where cell.row + cell.column.number is even

stats:
  game:
    jumper: {holds: piece, shown: false}
    quiet turns:
      start: 0
      text: Turns in a row in which a king has moved without jumping.

catalogs:
  checkers:
    man:
      glyph: ●
      text: Moves and jumps diagonally forwards.
      ways: "[up_left, up_right] if owner == Black else [down_left, down_right]"
    king:
      glyph: ♚
      text: Moves and jumps diagonally, forwards or backwards.
      ways: directions

definitions:
  mine: cell in board where cell.owner == me
  steps(cell): step(cell, way) for way in cell.ways
  leaps(cell): step(cell, way, 2) for way in cell.ways where step(cell, way).owner == opponent
  far_row: 8 if me == Black else 1
  worth(p): sum(3 if c is king else 2 for c in board where c.owner == p)

moves:
  move:
    text: Move a piece to an empty cell diagonally beside it.
    choose: piece in mine, target in steps(piece)
    only if:
      You must jump: me cannot jump
      The cell is taken: target is empty
    do: |
      quiet_turns = quiet_turns + 1 if piece is king else 0
      put piece on target
  jump:
    text: >
      Jump over an opposing piece diagonally beside yours, to the empty cell just beyond, and remove
      it. While the same piece can jump again, it must. You need not take the longest way.
    choose: piece in mine, target in leaps(piece)
    only if:
      The same piece must jump on: jumper is nothing or piece == jumper
      The cell is taken: target is empty
    do: |
      quiet_turns = 0
      jumper = piece
      remove between(piece, target)
      put piece on target

setup: |
  for cell in dark where cell.row <= 3: put new man owned by Black on cell
  for cell in dark where cell.row >= 6: put new man owned by White on cell

turn: |
  me takes move or jump
  else: end "No move"
  while jumper is not nothing and me can jump: me takes jump
  jumper = nothing
  for cell in mine where cell.row == far_row: cell.kind = king

endings:
  No move:
    text: A player who can neither move nor jump, or has no pieces left, loses.
    winners: opponent
  No progress:
    text: After {quiet_limit} turns in a row with no jump and no man moved, the game is a draw.
    when: quiet_turns >= quiet_limit

standing: worth(me) - worth(opponent)

invariants:
  Pieces stay on dark cells: every piece in pieces has piece in dark
  Nobody gains a piece: count(pieces) <= previous(count(pieces))

tests:
  Black opens with a man of the third row:
    options: 7
    refused:
      move a1 b2: taken
  A jump is forced, but the player picks which:
    moves: [move c3 d4, move f6 e5, jump d4 f6]
    options: [jump e7 g5, jump g7 e5]
    refused:
      move b6 a5: must jump
  The same piece jumps on:
    given: |
      remove pieces
      for cell in [a1, g1]: put new man owned by Black on cell
      for cell in [b2, d4, f2]: put new man owned by White on cell
    moves: [jump a1 c3]
    options: [jump c3 e5]
    refused:
      jump g1 e3: same piece
  Crowning ends the turn:
    given: |
      remove pieces
      put new man owned by Black on b6
      for cell in [c7, e7]: put new man owned by White on cell
    moves: [jump b6 d8]
    expect: d8 is king
    decider: White
    then:
      - moves: [move e7 f6, move d8 e7, move f6 g5]
        expect: e7 is king
  A player who is blocked loses:
    given: |
      remove pieces
      put new man owned by White on h2
      for cell in [a1, g1]: put new man owned by Black on cell
    moves: [move a1 b2]
    ending: No move
    winners: [Black]
  Kings that only wander draw:
    given: |
      c3.kind = king
      quiet_turns = quiet_limit - 1
    moves: [move c3 d4]
    ending: No progress
