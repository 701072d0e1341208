rulekit: 1
name: Afterwards, in the wrong place
players: 1
stats:
  game: {n: 0}
definitions:
  safe: afterwards(n > 0)
moves:
  go:
    choose: k in 1..2 where afterwards(n > 0)  # error[not-allowed-here]: Only a move's `only if` or `if possible` may use `afterwards`.
    do: n = repeats  # error[missing-key]: `repeats` needs to know what a position is.
endings:
  Over:
    when: safe  # error[not-allowed-here]: `safe` uses `afterwards`
