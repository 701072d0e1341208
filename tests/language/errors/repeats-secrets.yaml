rulekit: 1
name: Repeats, with secrets
players: [Ann, Bob]
board: {columns: 2, rows: 1, faces seen by: owner}
zones:
  hand: {each player: true, seen by: owner}
stats:
  player:
    gold: {start: 3, seen by: owner}
position:
  - board  # error[not-allowed-here]: `repeats` would give a secret away: the position takes in a piece that may be hidden.
  - Ann.hand  # error[not-allowed-here]: a piece that may be hidden
  - Bob.gold  # error[not-allowed-here]: the secret `gold`
  - count(Ann.hand)
  - cell.owner for cell in board
moves:
  idle:
endings:
  Again:
    when: repeats > 1
