rulekit: 1
name: Chase
players: [Fox, Hound]
board:
  seen by: owner if owner == Fox else everyone
  stacks: true
  places: [Soho, Bank, Angel, Euston, King's Cross, Waterloo, Victoria, Hyde Park, Tower, Camden,
           Chelsea, Greenwich]
  links:
    - Bank - Tower - Greenwich: {by: [taxi]}
    - Soho - Euston - Camden - Angel - Bank: {by: [taxi]}
    - Soho - Hyde Park - Chelsea - Victoria - Waterloo - Bank: {by: [taxi]}
    - Euston - King's Cross - Angel: {by: [bus]}
    - Hyde Park - Victoria - Soho: {by: [bus]}
    - Waterloo - Greenwich: {by: [bus]}
    - Soho - Bank: {by: [taxi, tube]}
    - King's Cross - Bank: {by: [tube]}
    - Camden - Hyde Park: {by: [tube]}
catalogs:
  tickets: [taxi, bus, tube]
  figures: [pawn]
stats:
  game:
    round: 0
definitions:
  figure: first(piece in pieces where piece.owner == me)
setup: |
  put new pawn owned by Fox on Soho
  put new pawn owned by Hound on Hyde_Park
moves:
  ride:
    choose: town in neighbours(figure.cell)
    do: |
      put figure on town
      round += 1
endings:
  Escaped:
    when: round == 8
    winners: Fox
