rulekit: 1
name: Bad footprints
players: 1
board: {columns: 2, rows: 2}
boards:
  heap: {columns: 2, rows: 1, stacks: true}
catalogs:
  things: [dot]
moves:
  idle:
tests:
  On two boards:
    given: put new dot on [a1, heap.a1]  # error[run-time]: A piece cannot cover heap a1 together with the other cells of this list.
  On stacks:
    given: put new dot on heap  # error[run-time]: no `stacks`
  Past the edge:
    given: put new dot on [a2, above(a2)]  # error[run-time]: put nowhere
  On no cells:
    given: put new dot on (cell in board where cell is dot)  # error[run-time]: put nowhere
  On another:
    given: |
      put new dot on b1
      put new dot on rows(1)  # error[run-time]: put on b1, which already holds one
