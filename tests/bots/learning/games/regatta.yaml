# Best play: always row. Eight seats race on a track.
rulekit: 1
name: Regatta
players: 8
track: 15
catalogs:
  things: [boat]
setup: |
  for p in players: put new boat owned by p on first(track)
definitions:
  mine: first(piece in pieces where piece.owner == me)
procedures:
  sail(n): put mine on (ahead(mine.space, n) or else last(track))
moves:
  drift: {do: sail(roll(2) - 1)}
  row: {do: sail(roll(4))}
  turn_back: {do: put mine on first(track)}
endings:
  Home: {when: mine.space == last(track), winners: me}
