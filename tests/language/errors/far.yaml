rulekit: 1
name: Too far
players: 1
board: {grows: true, columns: 5, rows: 5}
catalogs:
  tiles: [tile]
stats:
  game:
    steps: 0
setup: put new tile on middle(board)
moves:
  lay:
    choose: cell in neighbours(c in board where c is not empty)
    do: put new tile on cell  # error[limit]: The table has grown to its edge.
  measure:
    do: steps = distance(a1, e5, c in board where c is not empty)  # error[run-time]: There is no way from the one place to the other, so they have no distance.
tests:
  A tile reaches the edge:
    moves: [lay c4, lay c5]
  There is no way:
    moves: [measure]
