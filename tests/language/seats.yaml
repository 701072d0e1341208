rulekit: 1
name: Seats that drop out
players: 2..8
stats:
  game:
    order: {holds: list of players}
moves:
  pass:
    do: order = order + [me]
  oust:
    choose: p in players
    do: eliminate p
endings:
  Last one in:
    when: count(players) == 1
    winners: players
tests:
  A range is played by its fewest:
    expect: everyone == [P1, P2] and P3 is nothing
  Eight seats take turns:
    players: 8
    moves: [pass, pass, pass, pass, pass, pass, pass, pass, pass]
    expect: order == everyone + [P1] and P8.next == P1 and P8.number == 8
  A seat that is out is skipped:
    players: 4
    moves: [oust P2]
    decider: P3
    options: [pass, oust P1, oust P3, oust P4]
    expect: |
      P2 is out and P1 is not out and count(everyone) == 4
      players == [P1, P3, P4] and P1.next == P3 and P2.next == P3
  The last one in wins:
    after: A seat that is out is skipped
    moves: [oust P3, oust P1]
    ending: Last one in
    winners: [P4]
