rulekit: 1
name: Afterwards, with no true answer
players: 1
board: {columns: 2, rows: 1}
zones:
  deck: {ordered: true}
stats:
  game: {n: 0}
catalogs:
  cards:
    ace:
      effect: shuffle deck  # error[not-allowed-here]: `afterwards` cannot tell how `gamble` ends, since here it shuffles.
rules:
  Odd:
    always: if first(players) can make then n += 1  # error[not-allowed-here]: This comes to `afterwards`
moves:
  gamble:
    only if:
      Too much: afterwards(n < 5)
    do: |
      n += roll(6)  # error[not-allowed-here]: it uses chance. Do that in the `turn`
      ace.effect()
      me must pick k in 1..2: n += k  # error[not-allowed-here]: it asks a player.
  make:
    only if:
      Gone: afterwards(a1.piece) is ace  # error[not-allowed-here]: a piece that `make` has yet to make
    do: put new ace on a1
  loop:
    only if:
      Stuck: afterwards(me can loop)  # error[circular]: would have to try `loop` again
  check:
    only if:
      Too much: afterwards(n < 5)  # error[circular]: would have to try `check` again
    do: if me cannot check then n = 0
invariants:
  Back: previous(repeats) >= 0  # error[not-allowed-here]: cannot look back at `repeats`
