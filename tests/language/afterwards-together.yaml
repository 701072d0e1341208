rulekit: 1
name: Afterwards, together
players: [Ann, Bob]
stats:
  game:
    pot: 3
moves:
  take:
    choose: n in 1..4
    only if:
      Leave some: afterwards(pot) > 0
    do: pot -= n
flow: |
  together:
    me takes take
  end "Over"
endings:
  Over:
tests:
  Each tries the move on the table as they see it:
    moves: [take 2]
    options: [take 1, take 2]
    then:
      - moves: [take 2]
        expect: pot == -1
