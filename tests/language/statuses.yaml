rulekit: 1
name: Statuses
players: [Ann, Bob]
board: {columns: 2, rows: 1}
stats:
  player:
    power: 1
    ready: false
  piece:
    size: 1
statuses:
  stunned:
    while active: this cannot act because "You are stunned"
  strong:
    while active: this.power += 2
  limited: {holds: number}
  barred: {holds: list of cells}
  swollen:
    on: piece
    while active: this.size += 1
  burning: {on: cell}
catalogs:
  things: [stone]
setup: |
  put new stone owned by Bob on a1
  put new stone on b1
moves:
  pass: {}
  act: {}
tests:
  With no duration it lasts until it is cleared:
    given: |
      Ann is strong
      Ann is ready
    moves: [pass, pass, pass]
    expect: Ann is strong and Ann.power == 3 and Bob.power == 1 and Ann is ready
    then:
      - given: Ann is not strong
        expect: Ann.power == 1
  During this turn:
    then:
      - given: Bob is strong during this turn
        expect: Bob is strong
      - moves: [pass]
        expect: Bob is not strong
  During their next turn:
    then:
      - given: Bob is stunned during their next turn
        expect: Bob is not stunned
      - moves: [pass]
        refused: {act: You are stunned}
      - moves: [pass]
        expect: Bob is not stunned
      - moves: [pass]
        options: [pass, act]
  My next turn is not this one:
    then:
      - given: me is strong during my next 2 turns
        expect: Ann is not strong
      - moves: [pass, pass]
        expect: Ann is strong
      - moves: [pass]
        expect: Ann is not strong
      - moves: [pass]
        expect: Ann is strong
      - moves: [pass, pass]
        expect: Ann is not strong
  Until their next turn:
    then:
      - given: me is strong until my next turn
        moves: [pass]
        expect: Ann is strong
      - moves: [pass]
        expect: Ann is not strong
  The longer duration stands:
    then:
      - given: |
          me is strong
          me is strong during this turn
        moves: [pass, pass]
        expect: Ann is strong
  Clearing a status calls off its coming turns:
    then:
      - given: |
          Bob is stunned during their next turn
          Bob is not stunned
        moves: [pass]
        options: [pass, act]
  A value comes and goes with it:
    then:
      - given: |
          Bob is limited(3) during their next turn
          Bob is barred([a1, b1]) during their next turn
        expect: Bob.limited == 0 and Bob.barred is empty
      - moves: [pass]
        expect: Bob is limited and Bob.limited == 3 and Bob.barred == [a1, b1]
      - moves: [pass]
        expect: Bob.limited == 0 and Bob.barred is empty
  A piece counts its owner's turns, or any if it has none:
    moves: [pass]
    then:
      - given: |
          for p in pieces: p is swollen during their next turn
        moves: [pass]
        expect: a1.size == 1 and b1.size == 2
      - moves: [pass]
        expect: a1 is swollen and b1 is not swollen
  A cell counts any turn:
    then:
      - given: |
          a1 is burning until their next turn
          b1 is burning during their next 2 turns
          a1 is swollen during this turn
        expect: a1 is burning and b1 is not burning and a1 is swollen
      - moves: [pass, pass]
        expect: a1 is not burning and b1 is burning and a1 is not swollen
      - moves: [pass]
        expect: b1 is not burning
