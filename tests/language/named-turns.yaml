rulekit: 1
name: Statuses that count a named player's turn
players: [Ann, Bob, Cy]
board: {columns: 1, rows: 1}
statuses:
  held: {}
  taxed: {holds: number}
  frozen: {on: piece}
catalogs:
  things: [stone]
setup: put new stone owned by Bob on a1
moves:
  pass: {}
  hold:
    do: |
      Cy is held until the next turn of me
      a1 is frozen until the next turn of me
  tax: {do: me is taxed(2) during the next turn of Cy}
  quit: {do: eliminate me}
tests:
  It lasts through its holder's turn:
    moves: [hold, pass]
    expect: Cy is held and a1 is frozen
    then:
      - moves: [pass]
        expect: Cy is not held and a1 is not frozen
  Given by two, it waits for both:
    moves: [hold, hold, pass]
    expect: Cy is held
    then:
      - moves: [pass]
        expect: Cy is not held
  A shorter duration does not end it:
    moves: [hold]
    then:
      - given: Cy is held until their next turn
        moves: [pass]
        expect: Cy is held
  Nor does it end a longer one:
    given: Cy is held
    moves: [hold, pass, pass]
    expect: Cy is held
  It does not wait for a seat that is out:
    given: Cy is held until the next turn of Bob
    then:
      - given: |
          Cy is held until the next turn of Ann
        moves: [quit]
        expect: Cy is not held
  During another's turn:
    moves: [tax]
    expect: Ann is not taxed
    then:
      - moves: [pass]
        expect: Ann.taxed == 2
      - moves: [pass]
        expect: Ann is not taxed
