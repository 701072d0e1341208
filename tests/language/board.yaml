rulekit: 1
name: A board
players: [Ann, Bob]
params:
  side: 4
board:
  columns: side
  rows: side
  adjacent: sides
  regions:
    centre: b2..c3
    home:
      Ann: rows(1)
      Bob: rows(3..4)
stats:
  game:
    here: b2
    nowhere: {holds: cell}
    odd rows: 0
  cell:
    height: 1
catalogs:
  runes: {fire: {}, water: {}}
setup: |
  put new fire owned by Ann on a1
  put new fire owned by Ann on b1
  put new water owned by Bob on c1
  put new fire owned by Ann on b2
  put new fire owned by Ann on c3
moves:
  drop:
    choose: column in [a, d], way in directions where step(column.bottom, way) is empty
tests:
  Regions:
    expect: |
      centre == [b2, c2, b3, c3] and here in centre
      (a1..below(a1)) is empty
      a1 in Ann.home and a1 not in Bob.home and count(Bob.home) == 2 * side
  Geometry:
    expect: |
      neighbours(here) == [b1, a2, c2, b3] and ray(here, down_left) == [a1]
      above(here) == b3 and below(below(here)) is nothing and step(here, up_right) == c3
      distance(here, d4) == 4 and distance(here.column, d1.column) == 2
      here.column == b and here.row == 2 and here.column.number == 2
      columns[1].top.row == side and here.column.bottom == b1 and here in columns[2]
    options: [drop a up, drop d up]
  A cell stands for its piece, and a piece for its cell:
    expect: |
      here is fire and here.owner == Ann and here.piece.cell == here and here.piece.row == 2
      d4 is empty and d4.piece is nothing and d4.owner is nobody and d4 is not fire
      nowhere is not empty and nowhere.height == 0 and neighbours(nowhere) is empty
  Lines:
    expect: |
      count(lines(3, a1)) == 3 and count(lines(1)) == side * side and lines(side + 1) is empty
      first(line in lines(3) where every c in line has c is fire) == [a1, b2, c3]
      count(line in lines(2, here) where every c in line has c.owner == Ann) == 3
  Runs read either way, and count once:
    expect: |
      count(runs([fire, fire])) == 2 and count(runs([fire])) == 4
      first(runs([water, fire, fire])) == [c1, b1, a1]
      count(runs([fire, fire], here)) == 1 and runs([fire, water], here) is empty
  Nothing may be an item of a list of cells:
    expect: |
      nowhere in [a1, nothing]
      some c in [a1, nothing] has c.owner != Ann
  A row that is rolled is one row:
    given: |
      repeat 20 times:
        if count(rows(roll(side))) != side then odd_rows += 1
    expect: odd_rows == 0
  Pieces move and go:
    given: |
      put a1 on d4
      put b1 on b1
      put d1 on a1
      remove centre
      c1.owner = Ann
      c1.kind = fire
      c1.height += 2
    expect: |
      (c in board where c is fire and c.owner == Ann) == [b1, c1, d4]
      count(pieces) == 3 and c1.height == 3
  Diagonals may be adjacent:
    set: {board.adjacent: all}
    expect: count(neighbours(here)) == 8 and distance(here, d4) == 2 and count(runs([fire, fire])) == 4
  Lines, on a board too large for bit masks: {after: Lines, set: {side: 9}}
  Runs, on a large board: {after: "Runs read either way, and count once", set: {side: 9}}
  Moving, on a large board: {after: Pieces move and go, set: {side: 9}}
  Regions, on a large board: {after: Regions, set: {side: 9}}
