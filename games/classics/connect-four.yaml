rulekit: 1
name: Connect Four
text: Take turns to drop a disc into a column. Four of your discs in a line win.

players:
  Red: {color: red}
  Yellow: {color: gold}

board: {columns: 7, rows: 6}

catalogs:
  discs:
    disc: {glyph: ●}

definitions:
  my_lines: line in lines(4) where every cell in line has cell.owner == me

moves:
  drop:
    text: Drop a disc, which falls to the lowest empty cell of its column.
    choose: column in columns
    only if:
      That column is full: column.top is empty
    do: put new disc owned by me on first(cell in column where cell is empty)

endings:
  Four in a line:
    when: my_lines is not empty
    winners: me
    show: my_lines
  Full board:
    when: no cell in board has cell is empty

invariants:
  No disc hangs in the air: no cell in board has cell is not empty and below(cell) is empty

tests:
  Discs pile up:
    moves: [drop d, drop d]
    expect: d1.owner == Red and d2.owner == Yellow
  A column holds six:
    moves: [drop a, drop a, drop a, drop a, drop a, drop a]
    refused:
      drop a: full
  Four across win:
    moves: [drop a, drop a, drop b, drop b, drop c, drop c, drop d]
    ending: Four in a line
    winners: [Red]
