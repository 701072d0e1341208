rulekit: 1
name: Ranks
text: >
  Your pieces stand with their backs to your opponent. Step onto one of theirs to show both: the
  higher rank stays, and equals both go. Take the flag to win.
players: [Ann, Bob]
board:
  columns: 4
  rows: 4
  faces seen by: owner
  regions:
    home: {Ann: rows(1), Bob: rows(4)}
zones:
  camp: {each player: true, seen by: owner}
catalogs:
  army:
    flag: {glyph: F, rank: 0}
    scout: {glyph: S, rank: 1}
    captain: {glyph: C, rank: 2}
    general: {glyph: G, rank: 3}
setup: |
  for p in players, one in army: put new one owned by p in p.camp
flow: |
  together:
    for cell in me.home:
      me must deploy one in me.camp: put one on cell
  repeat:
    for p in players:
      turn of p:
        me takes march
        else: end "Stuck"
moves:
  march:
    choose: one in pieces where one.owner == me, cell in neighbours(one)
    only if:
      A flag does not move: one is not flag
      One of yours is there: cell.owner != me
    do: |
      let foe = cell.piece
      if foe is not nothing:
        show [one, foe]
        if foe is flag: end "The flag"
        if one.rank >= foe.rank: remove foe
        if one.rank <= foe.rank: remove one
      put one on cell
endings:
  The flag: {winners: me}
  Stuck: {winners: opponent}
limits: {decisions: 300}
