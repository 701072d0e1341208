rulekit: 1
name: Boxes
players: [Ann, Bob]
board: {columns: 4, rows: 4, links: true}
catalogs:
  marks: [stroke]
moves:
  draw:
    choose: side in links where side is empty
    do: put new stroke owned by me on side
endings:
  Full: {when: no side in links has side is empty}
