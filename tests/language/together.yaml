rulekit: 1
name: Simultaneous phases
players: [Ann, Bob, Cy]
board: {columns: 3, rows: 1}
zones:
  shop: {}
  pile: {each player: true, ordered: true}
stats:
  game:
    pot: {start: 5, range: 0..12}
    chief: {holds: player}
    roll call: [Cy]
  player:
    saw: 0
    pet: {holds: piece}
  piece:
    hits: {start: 0, shown: false}
catalogs:
  goods: [gem, ore]
moves:
  add:
    choose: n in [-4, 3]
    do: |
      pot += n
      me.saw = pot
      chief = me
  sign:
    do: roll_call = [me] if me == Ann else roll_call + [me]
  buy:
    choose: item in shop
    do: put item in me.pile
  make:
    choose: kind in goods
    do: |
      put new kind under me.pile
      me.pet = first(me.pile)
  burn:
    choose: item in shop
    do: remove item
  place:
    choose: cell in board where cell is empty
    do: |
      put new gem owned by me on cell
      me.pet = cell.piece
  covet:
    do: me.pet = first(Ann.pile)
  waste:
    do: remove me.pile
  slide:
    choose: cell in board where cell is not empty, goal in board where goal is empty
    do: put cell on goal
  hit:
    choose: cell in board where cell is not empty
    do: cell.hits += 1
  quit: {}
flow: |
  together:
    repeat:
      me may act:
        me takes add or sign or buy or make or burn or place or slide or hit or covet or waste
      else: leave
  repeat:
    Ann takes quit
endings:
  Empty pot:
    when: pot == 1
    checked: at once
tests:
  Each sees only their own changes, and numbers add up:
    moves: [act, add 3, skip, act, add -4]
    ending: none
    then:
      - moves: [skip, act, add 3, skip]
        expect: pot == 7 and Ann.saw == 8 and Bob.saw == 1 and Cy.saw == 8 and chief == Cy
  A sum stays in its range:
    moves: [act, add 3, skip, act, add 3, skip, act, add 3, skip]
    expect: pot == 12
  Endings wait for the end of the phase:
    moves: [act, add -4, skip, skip, skip]
    ending: Empty pot
  The later seat's list stands, whole:
    moves: [act, sign, skip, act, sign, skip, skip]
    expect: roll_call == [Cy, Bob]
  A later seat takes a like piece, or goes without:
    given: |
      put new gem in shop
      put new gem in shop
      put new ore in shop
    moves: [act, buy gem, skip, act, buy gem, skip, act, buy gem, skip]
    expect: (count(p.pile) for p in players) == [1, 1, 0] and first(shop) is ore
  A piece that is removed cannot be taken:
    given: put new gem in shop
    moves: [act, burn gem, skip, act, buy gem, skip, skip]
    expect: pieces is empty
  A pile keeps the order that its owner left it in:
    given: put new gem in shop
    moves: [skip, act, buy gem, act, make ore, act, make gem, skip, act, make ore, skip]
    expect: (item.kind for item in Bob.pile) == [gem, ore, gem] and count(pieces) == 4
  A stat still names a piece that was made:
    after: A pile keeps the order that its owner left it in
    expect: Bob.pet == first(Bob.pile) and Cy.pet == first(Cy.pile)
  The earlier seat gets a cell:
    given: put new ore on c1
    moves: [act, place a1, skip, act, place a1, skip, act, slide c1 a1, skip]
    expect: a1.owner == Ann and c1 is ore and count(pieces) == 2 and Bob.pet is nothing
  The earlier seat gets a cell that it moved to:
    given: put new ore on c1
    moves: [act, slide c1 a1, skip, act, place a1, skip, skip]
    expect: a1 is ore and count(pieces) == 1
  A seat fills a cell that it has cleared:
    given: put new ore on a1
    moves: [act, slide a1 b1, act, place a1, skip, skip, skip]
    expect: a1 is gem and b1 is ore
  Changes follow a piece that another seat moves:
    given: put new ore on a1
    moves: [act, hit a1, skip, act, slide a1 b1, skip, act, hit a1, skip]
    expect: b1.hits == 2
  A seat that is out takes no part:
    given: eliminate Bob
    moves: [skip]
    decider: Cy
  A stat forgets a piece that another seat removes:
    given: put new gem in Ann.pile
    moves: [act, waste, skip, act, covet, skip, skip]
    expect: Bob.pet is nothing
