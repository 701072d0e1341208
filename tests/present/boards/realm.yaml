rulekit: 1
name: Realm
players: {Ann: {color: red}, Bob: {color: blue}}
board:
  places:
    Avon: {gold: 3, text: The first town.}
    Brill: {color: teal}
    Crewe: {gold: 1}
    Old Town:
    Dale:
    Esk: {color: orange}
    Ford:
    Glen:
    Holt:
    Isle:
  links:
    - Avon - Brill - Crewe - Dale - Esk - Ford - Avon
    - Avon - Old Town: {toll: 2, text: A toll road.}
    - Old Town -> Crewe
    - Esk -> Glen -> Holt -> Esk
    - Holt -> Glen
    - Old Town - Esk: {color: green}
  regions:
    south: [Glen, Holt]
catalogs:
  things: {road: {glyph: "="}, fort: {glyph: ♜}}
moves:
  build:
    choose: way in links where way is empty
    do: put new road owned by me on way
  fortify:
    choose: town in board where town is empty
    do: put new fort owned by me on town
endings:
  Full: {when: count(pieces) == 12}
