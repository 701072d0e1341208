rulekit: 1
name: Tic-tac-toe
text: Take turns to mark an empty cell. Three of your marks in a line win.

players:
  Cross: {color: red, glyph: ✕}
  Nought: {color: blue, glyph: ○}

board: {columns: 3, rows: 3}

catalogs:
  marks:
    mark:

definitions:
  my_lines: line in lines(3) where every cell in line has cell.owner == me

moves:
  play:
    text: Mark an empty cell.
    choose: cell in board
    only if:
      The cell is taken: cell is empty
    do: put new mark owned by me on cell

endings:
  Three in a line:
    when: my_lines is not empty
    winners: me
    show: my_lines
  Full board:
    when: no cell in board has cell is empty

invariants:
  Cross is level or one mark ahead: |
    0 <= count(c in board where c.owner == Cross) - count(c in board where c.owner == Nought) <= 1

tests:
  A diagonal wins:
    moves: [play a1, play b1, play b2, play c1, play c3]
    ending: Three in a line
    winners: [Cross]
  A cell is marked once:
    moves: [play b2]
    options: 8
    refused:
      play b2: taken
  A full board is a draw:
    moves: [play b2, play a1, play c1, play a3, play a2, play c2, play b1, play b3, play c3]
    ending: Full board
    winners: []
