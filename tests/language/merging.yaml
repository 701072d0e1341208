rulekit: 1
name: Merging a simultaneous phase
players: [Ann, Bob, Cy]
zones:
  pile: {ordered: true}
  market:
  hand: {each player: true, ordered: true}
stats:
  game:
    pot: {start: 9, range: 0..10}
    best: {holds: piece}
  player:
    bought: {holds: piece}
    kept: {holds: list of pieces}
  piece:
    heat: {start: 4, range: 0..5, shown: false}
    mate: {holds: piece, shown: false}
statuses: [cursed]
catalogs:
  cards: [ace, two, six, ten]
definitions:
  kinds(zone): card.kind for card in zone
setup: |
  for kind in [ace, two]: put new kind in pile
  repeat 2 times: put new ten in market
moves:
  pass: {}
  bury: {do: put new six under pile}
  cover: {do: put new ten in pile}
  cut: {do: put top(pile) under pile}
  give: {do: put new six in Cy.hand}
  mix: {do: shuffle pile}
  add:
    choose: n in [-4, 1]
    do: |
      pot += n
      first(pile).heat += n
  buy:
    do: |
      let card = first(market)
      put card in me.hand
      me.bought = card
      me.kept = [card]
      put new ace with mate = card in me.hand
  crown: {do: best = first(pile)}
  topple: {do: remove best}
  curse: {do: Cy is cursed}
  jinx: {do: Cy is cursed during this turn}
flow: |
  together:
    me takes pass or bury or cover or cut or give or mix or add or buy or crown or topple or curse or jinx
  repeat:
    turn of Ann: me takes pass
tests:
  Under is under, and on top is on top:
    moves: [cover, bury, pass]
    expect: kinds(pile) == [six, ace, two, ten]
  Also in a pile that was empty:
    given: remove pile
    moves: [cover, bury, pass]
    expect: kinds(pile) == [six, ten]
  A piece moves within its pile:
    moves: [cover, cut, pass]
    expect: kinds(pile) == [two, ace, ten]
  A gift goes on top of another's pile:
    given: put new ace in Cy.hand
    moves: [give, pass, pass]
    expect: kinds(Cy.hand) == [ace, six]
  One seat's shuffle is kept:
    given: repeat 30 times do put new six in pile
    moves: [mix, cover, pass]
    expect: kinds(pile)[1] != ace and top(pile) is ten
  Two are not:
    given: repeat 30 times do put new six in pile
    moves: [mix, mix, pass]
    expect: kinds(pile)[1] == ace and kinds(pile)[2] == two
  Numbers are added up before their range applies:
    moves: [add 1, add 1, add -4]
    expect: pot == 7 and first(pile).heat == 2
  And then it does:
    moves: [add 1, add 1, add 1]
    expect: pot == 10 and first(pile).heat == 5
  A stat names the like piece that its seat got, or none:
    moves: [buy, buy, buy]
    expect: |
      every p in [Ann, Bob] has p.bought == first(p.hand) and p.kept == [first(p.hand)]
      every p in [Ann, Bob] has top(p.hand).mate == first(p.hand)
      Cy.bought is nothing and Cy.kept is empty and top(Cy.hand).mate is nothing
  Forgetting a removed piece does not undo another seat's change:
    given: best = top(pile)
    moves: [crown, topple, pass]
    expect: best is ace and count(pile) == 1
  The longer status stands:
    moves: [curse, jinx, pass, pass]
    expect: Cy is cursed
