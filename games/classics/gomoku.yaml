rulekit: 1
name: Gomoku
text: Take turns to place a stone on an empty cell. Five or more of your stones in a line win.

players:
  Black: {color: black}
  White: {color: white}

params:
  size: {value: 15, range: 5..19, text: The cells along each side of the board.}

board: {columns: size, rows: size}

catalogs:
  stones:
    stone: {glyph: ●}

definitions:
  my_lines: line in lines(5) where every cell in line has cell.owner == me

moves:
  play:
    text: Place a stone.
    choose: cell in board
    only if:
      The cell is taken: cell is empty
    do: put new stone owned by me on cell

endings:
  Five in a line:
    when: my_lines is not empty
    winners: me
    show: my_lines
  Full board:
    when: no cell in board has cell is empty

tests:
  Five on a diagonal win:
    moves: [play a1, play a2, play b2, play a3, play c3, play a4, play d4, play a5, play e5]
    ending: Five in a line
    winners: [Black]
  So do six:
    set: {size: 15}
    given: |
      for cell in [a1, b1, c1, e1, f1]: put new stone owned by Black on cell
    moves: [play d1]
    winners: [Black]
  A line does not go on round the edge:
    set: {size: 15}
    given: |
      for cell in [m1, n1, o1, a2]: put new stone owned by Black on cell
    moves: [play b2]
    ending: none
