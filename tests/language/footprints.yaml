rulekit: 1
name: Pieces on several cells
players: [Ann, Bob]
board: {columns: 4, rows: 3}
zones:
  pile: {ordered: true}
stats:
  game: {moves_seen: 0, bells: 0}
  player: {might: 0}
events: [rung]
catalogs:
  things:
    dot:
    barge:
      while on board: owner.might += 1
      when rung: bells += 1
rules:
  Count: {when moved: moves_seen += 1}
setup: |
  put new barge owned by Ann on [b1, a1, c1]
  moves_seen = 0
moves:
  ring:
    do: announce rung
  stow:
    do: put rows(1) in pile
  lay:
    choose: line in lines(3, b1)
    do: put b1 on line
  race:
    do: |
      together:
        if me == Ann: put new dot on b2
        else: put b1 on [b1, b2]
  pivot:
    do: |
      together:
        if me == Bob: put b1 on [b1, b2]
tests:
  Every cell has it:
    expect: |
      a1.piece == c1.piece and a1.piece.cells == [b1, a1, c1] and a1.piece.cell == b1
      count(cell in board where cell is barge) == 3 and d1.piece.cells is empty
      c1.pieces == [b1.piece]
  It counts and triggers once:
    moves: [ring]
    expect: count(pieces) == 1 and Ann.might == 1 and bells == 1
    then:
      - moves: [stow]
        expect: moves_seen == 1 and count(pile) == 1 and every cell in board has cell is empty
  It may move onto cells that it covers:
    moves: [lay b1 c1 d1]
    expect: (cell in board where cell.owner == Ann) == [b1, c1, d1] and moves_seen == 1
    then:
      - moves: [lay b1 c1 d1]
        expect: moves_seen == 1
  On one cell it covers only that:
    given: put a1 on b1
    expect: (cell in board where cell is not empty) == [b1]
  Removing it frees them all:
    given: remove c1
    expect: every cell in board has cell is empty
  A new owner has them all:
    given: c1.owner = Bob
    expect: count(cell in board where cell.owner == Bob) == 3
  Swapping trades all the cells:
    given: |
      put new dot on d3
      swap d3 with a1
    expect: b1.piece.cells == [b1, a1, c1] and b1 is dot and d3.piece.cells == [d3]
  Together, it goes back if any cell is filled:
    moves: [race]
    expect: b2 is dot and b1.piece.cells == [b1, a1, c1]
  Together, it can turn about its first cell:
    moves: [pivot]
    expect: (cell in board where cell is barge) == [b1, b2]
