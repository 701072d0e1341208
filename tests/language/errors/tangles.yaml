rulekit: 1
name: What goes wrong between pieces and between seats
players: [Ann, Bob]
board: {columns: 2, rows: 1}
stats:
  game: {mode: 0, big: 2147483000}
statuses:
  hushed: {on: piece}
catalogs:
  units:
    mute:
      while on board: |  # error[circular]: `hushed` depends on itself here: standing effects each need the other's result.
        if this is not hushed:
          for c in neighbours(this) where c is not empty: c is hushed
moves:
  quake:
    do: for p in players do eliminate p  # error[no-ending]: Every seat is out, and no ending applies.
flow: |
  if mode == 1:
    together: big += 600  # error[overflow]: A number here goes beyond
  repeat:
    for p in players:
      turn of p: me takes quake
tests:
  Two that silence one another:
    given: for c in board do put new mute on c
    expect: a1 is hushed
  Nobody is left: {moves: [quake]}
  A sum of changes overflows: {given: mode = 1}
