rulekit: 1
name: A seat that is out is asked nothing
players: [Ann, Bob, Cy]
zones:
  hand: {each player: true}
stats:
  game: {mode: 0, steps: 0, tidied: 0, declined: 0}
catalogs:
  cards: [ace]
rules:
  Hand limit:
    when turn ends: |
      while count(me.hand) > 1:
        me must discard card in me.hand: remove card
procedures:
  act: me takes step or quit or poll or oust
moves:
  step:
    do: steps -= 1
  quit:
    do: eliminate me
  oust:
    choose: p in players
    do: eliminate p
  poll:
    do: |
      for p in everyone where p != me:
        p may agree: steps += 0
        else: declined += 1
flow: |
  if mode == 1:
    steps = 2
    while steps > 0: Ann takes step or quit
  if mode == 2:
    repeat:
      for p in everyone:
        p may wave: steps += 1
  repeat:
    for p in everyone:
      turn of p:
        steps = 2
        repeat:
          while steps > 0: act()
          if steps == 0 then leave
        me takes step
        else: end "Stuck"
        tidied += 1
endings:
  Stuck:
  Alone: {when: count(players) == 1, winners: players}
tests:
  Its turn has no more moves, and is tidied up:
    moves: [quit]
    expect: tidied == 1 and Ann cannot step and Bob can step
    decider: Bob
  It need not keep to a limit:
    given: repeat 3 times do put new ace in Ann.hand
    moves: [quit]
    expect: count(Ann.hand) == 3
    decider: Bob
  A choice passes it by, as if it had no option:
    moves: [oust Bob, poll]
    expect: declined == 1
    decider: Cy
  A loop outside any turn does not wait for it:
    given: mode = 1
    moves: [quit]
    decider: Bob
  A loop that asks others goes on:
    given: |
      mode = 2
      eliminate Bob
    moves: [wave, wave, wave, wave, wave]
    options: [wave, skip]
    decider: Cy
