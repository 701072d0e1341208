rulekit: 1
name: Endings
players: [Ann, Bob, Cy]
zones: [court]
stats:
  game:
    late: 0
    sudden: 0
    after: 0
    crowned: false
    king: {holds: piece}
  player:
    points: 0
    coins: 0
statuses:
  doomed: {holds: number}
catalogs:
  people: [noble]
rules:
  Time passes:
    when turn ends: if late == 2 then late = 1
moves:
  dip:
    do: |
      late = 1
      late = 0
  finish:
    choose: n in 1..2
    do: |
      late = n
      after = 1
  strike:
    do: |
      me may confirm: sudden = 1
      after = 1
  depose:
    do: |
      remove king
      after = 1
  doom:
    do: |
      me is doomed(3)
      after = 1
  score:
    do: |
      end "Scored"
      after = 1
  agree:
    do: end "Agreed"
endings:
  Late:
    when: late == 1
    winners: me
  Also late:
    when: late == 1
  Sudden:
    when: sudden == 1
    checked: at once
    winners: p in players where p != me
  Deposed:
    when: crowned and king is nothing
    checked: at once
  Doomed:
    when: Ann.doomed == 3
    checked: at once
  Scored:
    highest: [me.points, me.coins]
  Agreed: {}
invariants:
  Nothing is undone: after >= previous(after)
tests:
  After each move, in written order:
    moves: [dip, finish 1]
    ending: Late
    winners: [Bob]
    expect: after == 1
    options: 0
  At the end of a turn too:
    moves: [finish 2]
    ending: Late
    winners: [Ann]
  At once interrupts everything:
    moves: [strike, confirm]
    ending: Sudden
    winners: [Bob, Cy]
    expect: after == 0
  At once, when a stat forgets its piece:
    given: |
      put new noble in court
      king = top(court)
      crowned = true
    moves: [depose]
    ending: Deposed
    expect: after == 0
  At once, on the value of a status:
    moves: [doom]
    ending: Doomed
    expect: after == 0
  Ties are broken in order:
    given: |
      Ann.points = 2
      Bob.points = 2
      Bob.coins = 1
      Cy.coins = 9
    moves: [score]
    winners: [Bob]
    expect: after == 0
  A tie that is left is shared:
    given: Ann.points = -1
    moves: [score]
    winners: [Bob, Cy]
  If all tie, nobody wins:
    moves: [score]
    winners: []
  A seat that is out cannot be the highest:
    given: |
      Cy.points = 5
      eliminate Cy
    moves: [score]
    winners: [Ann, Bob]
  With no winners it is a draw:
    moves: [agree]
    ending: Agreed
    winners: []
