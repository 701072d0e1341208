rulekit: 1
name: Chess
text: >
  White begins, and turns alternate. Move one piece, and capture the opposing piece that it lands
  on. You may never leave your king attacked. If it is attacked and you have no move, you lose.

players:
  White: {color: white}
  Black: {color: black}

board:
  columns: 8
  rows: 8
  adjacent: all

stats:
  game:
    passed: {holds: cell, text: Where a pawn may be captured in passing.}
    quiet turns: {start: 0, text: Turns in a row with no capture and no pawn moved.}
  piece:
    castles: {start: false, shown: false, text: Whether a rook may still castle.}

catalogs:
  men:
    king:
      glyph: ♚
      text: >
        Steps one cell. To castle, it goes two towards a rook, which jumps over it. Neither may have
        moved, and the king may not start on or cross an attacked cell.
      covers: neighbours(this.cell)
    queen:
      glyph: ♛
      text: Slides along a row, a column or a diagonal.
      worth: 9
      covers: slides(this.cell, directions)
    rook:
      glyph: ♜
      text: Slides along a row or a column.
      worth: 5
      covers: slides(this.cell, straight)
    bishop:
      glyph: ♝
      text: Slides along a diagonal.
      worth: 3
      covers: slides(this.cell, [up_left, up_right, down_left, down_right])
    knight:
      glyph: ♞
      text: Leaps one cell straight, and one diagonally onwards.
      worth: 3
      covers: c for way in straight, c in fork(step(this.cell, way), way)
    pawn:
      glyph: ♟
      text: >
        Steps forwards, or two cells from its first row. It captures diagonally forwards, also a
        pawn that has just stepped over that cell. On the far row it is promoted.
      worth: 1
      covers: fork(this.cell, forwards(owner))

definitions:
  army(p): cell in board where cell.owner == p
  forwards(p): up if p == White else down
  rank(cell): cell.row if me == White else 9 - cell.row
  straight: [up, down, left, right]
  slides(cell, ways): c for way in ways, c in ray(cell, way)
  fork(cell, way): step(cell, turned(way, side)) for side in [-1, 1]
  clear(a, b): every cell in between(a, b) has cell is empty
  attacked(cell): some c in army(opponent) has cell in c.covers and clear(c, cell)
  in_check: attacked(first(cell in army(me) where cell is king))

  advances(cell): |
    c in ray(cell, forwards(me))
      while c is empty and distance(cell, c) <= (2 if rank(cell) == 2 else 1)
  captures(cell): c in cell.covers where c.owner == opponent or c == passed
  watched_by_a_pawn(cell): some c in army(opponent) has c is pawn and cell in c.covers
  promoting(cell): cell is pawn and rank(cell) == 7
  castlings(cell): |
    between(cell, corner)[2] for corner in army(me)
      where corner.castles and clear(cell, corner) and not in_check
      and not attacked(first(between(cell, corner)))
  targets(cell): |
    advances(cell) + captures(cell) if cell is pawn
      else cell.covers + castlings(cell) if cell is king
      else cell.covers

  forces: cell in board where cell is not empty and cell is not king
  shade(cell): (cell.row + cell.column.number) % 2
  material(p): sum(cell.worth for cell in army(p))

procedures:
  go(from, to): |
    quiet_turns = 0 if from is pawn or to is not empty else quiet_turns + 1
    if from is pawn and to == passed: remove step(to, forwards(opponent))
    passed = first(c in between(from, to) where from is pawn and c is watched_by_a_pawn)
    from.castles = false
    if from is king:
      for cell in army(me): cell.castles = false
      if distance(from, to) == 2:
        let corner = last(ray(from, right if to.column == g else left))
        put corner on first(between(from, to))
    remove to
    put from on to

moves:
  move:
    text: Move a piece. To castle, move the king two cells.
    choose: piece in army(me), destination in targets(piece)
    only if:
      Something is in the way: clear(piece, destination)
      Your own piece is there: destination.owner != me
      Say what the pawn becomes: piece is not promoting
      Your king would be attacked: afterwards(not in_check)
    do: go(piece, destination)
  move and promote:
    text: Move a pawn to the far row, and say what it becomes.
    choose: |
      piece in army(me) where piece is promoting, destination in targets(piece),
        promotion in [queen, rook, bishop, knight]
    only if:
      Your king would be attacked: afterwards(not in_check)
    do: |
      go(piece, destination)
      destination.kind = promotion

setup: |
  for column in columns, p in players:
    let kind = [rook, knight, bishop, queen, king, bishop, knight, rook][column.number]
    let home = column.bottom if p == White else column.top
    put new kind owned by p on home
    if kind is rook: home.castles = true
    put new pawn owned by p on step(home, forwards(p))

turn: |
  if quiet_turns >= 100 and me can move: end "Fifty moves"
  me takes move
  else:
    if in_check: end "Checkmate"
    end "Stalemate"

position: [board, passed]

limits:
  positions: 100

endings:
  Checkmate:
    text: A player who is in check, and has no move, loses.
    winners: opponent
  Stalemate:
    text: A player who has no move, and is not in check, draws.
  Fifty moves:
    text: The game is drawn when each player has made 50 moves with no capture and no pawn moved.
  Repetition:
    text: The game is drawn when a position comes for the third time.
    when: opponent.repeats == 2
  Too few pieces:
    text: The game is drawn if the kings have only one knight with them, or bishops on one colour.
    when: |
      count(forces) == 1 and first(forces) is knight
        or (every cell in forces has cell is bishop and shade(cell) == shade(first(forces)))

standing: material(me) - material(opponent)

tests:
  White opens with a pawn or a knight:
    options: 20
    refused:
      move a1 a3: in the way
      move d1 d2: own piece
  The shortest game:
    moves: [move f2 f3, move e7 e5, move g2 g4, move d8 h4]
    ending: Checkmate
    winners: [Black]
  A check must be answered:
    moves: [move e2 e4, move f7 f6, move d1 h5]
    options: [move g7 g6]
    refused:
      move a7 a6: king would be attacked
  Castling moves the rook too:
    given: remove [f1, g1]
    moves: [move e1 g1]
    expect: f1 is rook and h1 is empty
  A pawn is captured in passing:
    moves: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, move e5 d6]
    expect: d5 is empty
  A pawn is promoted:
    given: |
      remove b7
      put a2 on b7
    refused:
      move b7 a8: what the pawn becomes
    then:
      - moves: [move b7 a8 knight]
        expect: a8 is knight and a8.owner == White
  The opening position comes for the third time:
    moves: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1]
    ending: none
    then:
      - moves: [move f6 g8]
        ending: Repetition
