rulekit: 1
name: Bad statements about pieces
players: 1
board: {columns: 2, rows: 2}
catalogs:
  things: [dot]
moves:
  idle:
    do: |
      put pieces on rows(1)  # error[wrong-type]: One piece can cover a list of cells
      put new dot under a1  # error[wrong-type]: `stacks: true`
      swap a1 with 3  # error[wrong-type]: This should be a piece
      swap a1 b1  # error[syntax]: swap a1 with b2
      swap(a1, b1)  # error[unknown-name]: Write `swap a with b`
      hide a1  # error[not-allowed-here]: `faces seen by`
