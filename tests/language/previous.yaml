rulekit: 1
name: Invariants that look back
players: [Ann, Bob]
board: {columns: 3, rows: 1}
zones: [bag]
stats:
  game: {steps: 0}
  player: {size: 0}
catalogs:
  things:
    stone:
      while on board: owner.size += 1
definitions:
  grown(p): p.size - previous(p.size)
moves:
  place:
    choose: cell in board where cell is empty
    do: put new stone owned by me on cell
  slide:
    do: put a1 on b1
  flood:
    do: |
      for cell in board: put new stone owned by me on cell
  hurry:
    do: steps += 2
  stroll:
    do: |
      repeat 2 times:
        steps += 1
        wait "A step"
  stash:
    do: put new stone in bag
invariants:
  Cells stay filled: previous(c in board where c is stone) == (c in board where c is stone and previous(c is stone))  # error[broken-invariant]: The invariant "Cells stay filled"
  One at a time: every p in players has grown(p) <= 1  # error[broken-invariant]: The invariant "One at a time"
  Small steps: steps <= previous(steps) + 1  # error[broken-invariant]: The invariant "Small steps"
  The bag stays: count(bag) == previous(count(bag))  # error[broken-invariant]: The invariant "The bag stays"
tests:
  Each move is judged on its own:
    moves: [place a1, place b1, place c1]
    expect: Ann.size == 2
  Each wait is too:
    moves: [stroll]
    expect: steps == 2
  The board as it was: {moves: [place a1, slide]}
  A standing effect as it was: {moves: [flood]}
  A stat as it was: {moves: [hurry]}
  A zone as it was: {moves: [stash]}
