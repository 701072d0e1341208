rulekit: 1
name: Turns inside turns
players: [Ann, Bob]
statuses: [strong, quick]
procedures:
  interrupt(p): |
    turn of p:
      me is quick during this turn
      me takes pass or boost
      stop
moves:
  pass: {}
  boost:
    do: opponent is strong during this turn
  lend:
    do: |
      me is strong during this turn
      turn of opponent: me takes pass or boost or lend
      me takes pass
  cut:
    do: |
      me is strong during this turn
      interrupt(opponent)
      me takes pass
tests:
  The outer turn's status outlasts the inner turn:
    moves: [lend]
    expect: Ann is strong
    decider: Bob
    then:
      - moves: [pass]
        expect: Ann is strong
        decider: Ann
      - moves: [pass]
        expect: Ann is not strong
  Giving it again in the inner turn does not shorten it:
    moves: [lend, boost]
    expect: Ann is strong
  Each of three turns ends its own:
    moves: [lend, lend, pass]
    expect: Ann is strong and Bob is strong
    then:
      - moves: [pass]
        expect: Ann is strong and Bob is not strong
      - moves: [pass]
        expect: Ann is not strong
  An inner turn that is cut short ends only its own:
    moves: [cut]
    expect: Bob is quick
    then:
      - moves: [pass]
        expect: Bob is not quick and Ann is strong
      - moves: [pass]
        expect: Ann is not strong
  The next turn is not inside the last:
    moves: [cut, pass, pass, boost]
    expect: Ann is not strong
  One given between turns ends with the next:
    given: Bob is strong during this turn
    moves: [lend, pass]
    expect: Bob is strong
    then:
      - moves: [pass]
        expect: Bob is not strong
  A coming turn may be an inner one:
    given: Bob is quick during their next turn
    moves: [lend]
    expect: Bob is quick
    then:
      - moves: [pass]
        expect: Bob is not quick
