rulekit: 1
name: Moves and choices
players: [Ann, Bob]
zones:
  hand: {each player: true}
stats:
  game:
    trail: {holds: list of numbers}
    coins: 2
events: [alarm]
catalogs:
  cards: [ace, two]
procedures:
  note(n): trail = trail + [n]
  descend(depth): |
    let kept = [depth, depth * 10]
    me may go n in kept:
      if depth < 3 then descend(depth + 1)
      note(n + kept[1])
    else: note(0)
rules:
  The other player may answer an alarm:
    before alarm: |
      opponent may block: cancel
    when alarm: |
      for p in players:
        p must shout n in 1..2: note(10 * p.number + n)
moves:
  buy:
    choose: n in 0..3
    only if:
      Buy something: n > 0
      You cannot pay: n <= coins
      It does not divide: 6 / n > 0
    do: coins -= n
  buy a card:
    choose: card in cards
    only if:
      You cannot pay: coins > 2
  share:
    choose: card in me.hand
    only if:
      Too few to share: coins / count(me.hand) > 0
  raid:
    do: |
      opponent must discard card in opponent.hand asking "Which card?":
        remove card
        note(me.number)
      else: note(-1)
      note(5)
  offer:
    do: |
      opponent may accept: note(1)
      else: note(2)
      me may keep card in me.hand: note(3)
  ring:
    do: announce alarm
  dive:
    do: descend(1)
tests:
  The first reason that applies refuses a move:
    options: [buy 1, buy 2, raid, offer, ring, dive]
    refused:
      buy 0: Buy something
      buy 3: You cannot pay
      buy ace: You cannot pay
      buy 9: is not a move now
    expect: Ann can buy and Ann cannot share
  Can asks whether there is such a move now:
    moves: [buy 2]
    expect: Ann cannot buy and Bob can raid
  Two moves share a verb:
    given: coins = 3
    moves: [buy ace, buy 3]
    expect: coins == 0
  Another player chooses, and me stays the same:
    given: |
      put new ace in Bob.hand
      put new ace in Bob.hand
      put new two in Bob.hand
    moves: [raid]
    decider: Bob
    options: [discard ace, discard two]
    then:
      - moves: [discard ace]
        expect: trail == [1, 5] and count(Bob.hand) == 2
  With no option, else runs:
    moves: [raid]
    expect: trail == [-1, 5]
  May offers skip, but not on its own:
    moves: [offer]
    options: [accept, skip]
    then:
      - moves: [skip, offer, accept]
        expect: trail == [2, 1]
        decider: Ann
  Choices inside triggers:
    moves: [ring, skip, shout 2, shout 1]
    expect: trail == [12, 21]
  A choice cancels:
    moves: [ring, block]
    expect: trail is empty
    decider: Bob
  Each level of a recursion keeps its own names:
    moves: [dive, go 10, go 2]
    options: [go 3, go 30, skip]
    then:
      - moves: [skip]
        expect: trail == [0, 4, 11]
