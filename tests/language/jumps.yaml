rulekit: 1
name: Jumps
players: [A]
board: {columns: 4, rows: 4}
stats:
  game:
    here: a1
moves:
  hop:
    choose: target in (step(here, way, 2) for way in directions)
    do: here = target
tests:
  Steps off the board are no options:
    options: [hop c1, hop a3]
  Several steps:
    expect: step(here, up_right, 3) == d4 and step(here, up, 4) is nothing
  The cells between two in line:
    expect: |
      between(here, d4) == [b2, c3] and between(d4, here) == [c3, b2]
      between(here, a2) is empty and between(here, b3) is empty and between(here, here) is empty
