rulekit: 1
name: What goes wrong while the rules run
players: [Ann, Bob]
board: {columns: 2, rows: 1}
zones:
  deck: {seen by: nobody}
limits: {pieces: 3}
stats:
  game:
    mode: 0
    zero: 0
    most: 2147483647
    xs: {holds: list of numbers}
    sort: {holds: entry}
    who: {holds: player}
    rising: 0
  player:
    hp: 1
catalogs:
  things: [stone]
events: [ping, pong]
rules:
  Ping:
    when ping: announce pong
  Pong:
    when pong: announce ping  # error[endless-rules]: Rules set one another off more than 100 deep: `Pong: when pong`, then `Ping: when ping`, then `Pong: when pong`.
procedures:
  quit: eliminate me  # error[run-time]: This cannot happen inside `together`.
moves:
  echo:
    do: announce ping
  fall:
    do: rising -= 1
  never:
    only if:
      Not ever: false
flow: |
  if mode == 1:  # error[no-ending]: The flow has run out, and no ending applies.
    stop
  if mode == 2 then Bob takes never  # error[no-move]: Bob must move but has no legal move, and no ending applies.
  if mode == 3:
    together: quit()
  if mode == 4:
    together:
      Ann may agree: zero = 0  # error[run-time]: Inside `together`, only `me` may decide.
  if mode == 5:
    put new stone in deck
    together: remove deck  # error[run-time]: Inside `together`, a player may not take from a hidden zone that is not theirs.
  if mode == 6:
    Ann must pick x in 1..101, y in 1..100: zero = 0  # error[limit]: This decision has more than 10,000 options.
  if mode == 7 then who takes echo  # error[run-time]: The player here is nothing.
  repeat:
    Ann takes echo or fall
invariants:
  It only rises: rising >= previous(rising)  # error[broken-invariant]: The invariant "It only rises" does not hold.
tests:
  No ending: {given: mode = 1}
  No move: {given: mode = 2}
  Not in a phase: {given: mode = 3}
  Another decider: {given: mode = 4, moves: [agree]}
  Hidden in a phase: {given: mode = 5}
  Too many options: {given: mode = 6}
  No player: {given: mode = 7}
  Too deep: {moves: [echo]}
  Broken invariant: {moves: [fall]}
  Steps:
    given: |
      while zero == 0 do let x = 1  # error[endless-rules]: `Steps` is still running after 1,000,000 steps with no decision.
  Talk:
    given: |
      repeat:
        say "Again"  # error[endless-rules]: `Talk` keeps going without reaching a decision, until there is too much to record.
  Long lists:
    given: let all = 1..most  # error[limit]: The lists in use here hold more than 200,000 items.
  A long stat:
    given: xs = 1..65  # error[limit]: A changing list holds at most 64 items, or one of each of its type.
  Subsets:
    given: zero = count(subsets(1..13))  # error[limit]: `subsets` takes at most 12 items.
  Too many pieces:
    given: repeat 4 times do put new stone in deck  # error[limit]: This would make more than 3 pieces at once.
  Adding to a stat:
    given: most += 1  # error[overflow]: A number here goes beyond 2,147,483,647, or as far below 0.
  Multiplying:
    given: zero = most * 2 / 4  # error[overflow]: A number here goes beyond
  Negating:
    given: zero = abs(-most - 1)  # error[overflow]: A number here goes beyond
  Dividing the lowest number:
    given: zero = (-most - 1) / -1  # error[overflow]: A number here goes beyond
  Summing:
    given: zero = sum([most, 1])  # error[overflow]: A number here goes beyond
  Dividing:
    given: zero = 1 / zero  # error[run-time]: This divides by 0.
  A remainder:
    given: zero = 1 % 0  # error[run-time]: This divides by 0.
  An item:
    given: zero = xs[-2]  # error[run-time]: This list has no item -2.
  An empty list:
    given: zero = highest(xs)  # error[run-time]: This list is empty, so there is no value to take from it.
  A taken cell:
    given: repeat 2 times do put new stone on b1  # error[run-time]: A piece is put on b1, which already holds one.
  Nowhere:
    given: put new stone on above(a1)  # error[run-time]: A piece is put nowhere: its destination is nothing.
  No kind:
    given: put new sort on a1  # error[run-time]: A piece's kind cannot be nothing.
  No holder:
    given: who.hp += 1  # error[run-time]: This changes something that belongs to nothing.
  No level:
    given: put new stone with level = 2 on a1  # error[run-time]: This piece's entry has no level 2.
  A bad die:
    given: zero = roll(-1)  # error[run-time]: A die cannot have -1 sides.
