rulekit: 1
name: Gardens
players: [Ann, Bob]
boards:
  garden: {each player: true, columns: 6, rows: 6, text: Plant only in your own.}
catalogs:
  beds:
    defaults: {turned: true, mirrored: true}
    herbs: {shape: [x., xx], color: green}
    roses: {shape: [x., x., xx], color: crimson}
    hedge: {shape: xxxx, color: olive}
moves:
  plant:
    choose: bed in beds, spot in placements(bed.shape, me.garden)
    only if:
      Something grows there: every cell in spot has cell is empty
    do: put new bed on spot
turn: |
  me takes plant
  else: end "No room"
endings:
  No room: {winners: opponent}
