rulekit: 1
name: Keys that do not fit their board
players: 2
boards:
  one: {hexes: hexagon, side: 3, rows: 4}  # error[unknown-key]: `rows` has no meaning on a hexagon.
  two: {hexes: hexagon}  # error[missing-key]: `side` must be given for a hexagon.
  three: {links: [a - b]}  # error[missing-key]: `places` must be given for a map.
  four: {columns: 1, rows: 1, holes: a1}  # error[out-of-range]: The holes leave no cell.
  five: {columns: 2, rows: 2, holes: c3}  # error[unknown-name]: The cells run from a1 to b2.
  six: {places: [Avon, Brill], links: [Avon]}  # error[wrong-form]: This needs places joined by `-`
  seven: {places: {Isle: {at: 3}}}  # error[wrong-form]: This needs two numbers
moves:
  play:
    choose: cell in one + two + three
