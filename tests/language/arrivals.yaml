rulekit: 1
name: What happens before a new piece arrives
players: [Ann, Bob]
zones: [hand, pile]
limits: {pieces: 2}
stats:
  game:
    latest: {holds: piece}
    arrivals: 0
rules:
  Counting:
    before moved: latest = piece
    when entering pile: arrivals += 1
catalogs:
  things:
    stone: {}
    dodger:
      before entering pile: put this in hand
    spark:
      before entering pile: remove this
    rock:
      before entering pile: cancel
moves:
  make:
    choose: thing in things
    do: put new thing in pile
tests:
  Left alone, it arrives:
    moves: [make stone]
    expect: count(pile) == 1 and arrivals == 1 and latest is stone
  It may be put somewhere else:
    moves: [make dodger]
    expect: pile is empty and arrivals == 0 and first(hand) is dodger
  It may be removed, and takes up no room:
    moves: [make spark, make spark, make spark]
    expect: pieces is empty and arrivals == 0 and latest is nothing
  A stat forgets one that is cancelled:
    moves: [make rock, make rock, make rock]
    expect: pieces is empty and latest is nothing
