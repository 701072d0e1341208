rulekit: 1
name: Pig
text: >
  Roll a die as often as you dare, adding each roll to the pot, then stop to bank it. A 1 empties
  the pot and ends your turn. The first to bank {goal} wins.

players: 2..6

params:
  goal: {value: 100, range: 20..200}

limits: {decisions: 1000}

stats:
  game:
    pot: 0
    rolling: {start: false, shown: false}
  player:
    score: 0

moves:
  roll:
    text: Roll the die.
    only if:
      You have enough to win: me.score + pot < goal
    do: |
      let die = roll(6)
      if die > 1: pot += die
      else: rolling = false
  stop:
    text: Bank the pot.
    do: |
      me.score += pot
      rolling = false

turn: |
  rolling = true
  while rolling: me takes roll or stop
  pot = 0

endings:
  Goal reached:
    when: me.score >= goal
    winners: me

standing: me.score - highest(p.score for p in players where p != me)

strategies:
  hold_at_20:
    text: Rolls until the pot holds 20.
    prefers: |
      stop if pot >= 20
      roll

invariants:
  What is banked is safe: every p in players has p.score >= previous(p.score)

tests:
  Stopping banks the pot:
    players: 3
    given: pot = 12
    moves: [stop]
    expect: P1.score == 12 and pot == 0
    decider: P2
  A player who has enough must stop, and wins:
    given: pot = goal
    options: [stop]
    then:
      - moves: [stop]
        winners: [P1]
