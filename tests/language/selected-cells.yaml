rulekit: 1
name: Several cells, on a board that is kept as bits
players: [Ann, Bob]
board: {columns: 9, rows: 9}
catalogs:
  stones: [stone]
moves:
  sow:
    choose: centre in board where centre is empty, up to 2 cells in neighbours(centre)
    only if:
      Those are taken: every cell in cells has cell is empty
      Sow at least one: cells is not empty
    do: |
      for cell in cells: put new stone owned by me on cell
  wall:
    choose: 3 cells in (c in board where c is empty)
    only if:
      They must be in one row: every cell in cells has cell.row == first(cells).row
    do: |
      for cell in cells: put new stone on cell
endings:
  Full:
    when: me cannot sow
tests:
  Cells after a cell:
    moves: [sow a1 a2 b1]
    expect: a2.owner == Ann and b1.owner == Ann
    options: 79
    refused:
      sow a1 a2: Sow at least one
      sow b2 a2: Those are taken
  A row:
    refused:
      wall a1 b2 c1: one row
    then:
      - moves: [wall, wall e5]
        options: 8
      - moves: [wall i5 a5]
        expect: count(pieces) == 3
