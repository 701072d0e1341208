rulekit: 1
name: Towpath
text: >
  Dig canals between the towns, and carry goods along them. Each month you dig a canal, sail your
  barge, or work the locks. Where you moor, you sell what the town wants and may stow what it makes,
  if it fits in your hold. Whoever digs a canal takes a toll from the others. The richest after
  {years} years wins.

players: 2..4

params:
  years: {value: 2, range: 1..3}
  start_coins: {value: 6, range: 3..10}
  reach: {value: 3, range: 1..4, text: How many canals a barge sails in a month.}
  toll: {value: 1, range: 0..2}
  wage: {value: 1, range: 0..2, text: What a month at the locks pays.}

board:
  stacks: true
  places:
    Basin: {at: [3, 2], color: silver, text: Every barge starts here.}
    Ashby: {at: [0, 4], makes: timber, wants: pots}
    Colne: {at: [3, 4.5], makes: coal, wants: wool}
    Denby: {at: [6, 4], makes: pots, wants: coal}
    Elland: {at: [0.5, 1.8], makes: wool, wants: coal}
    Frome: {at: [6, 1.8], makes: wool, wants: timber}
    Goole: {at: [1.5, -0.5], makes: coal, wants: pots}
    Hythe: {at: [4.8, -0.5], makes: pots, wants: timber}
  links:
    Colne - Basin - Elland: {cost: 1}
    Frome - Basin - Goole: {cost: 2}
    Elland - Ashby - Colne - Denby - Frome: {cost: 2}
    Elland - Goole - Hythe - Frome: {cost: 3}

boards:
  hold: {each player: true, columns: 3, rows: 3, holes: [a3]}

track:
  spaces: [Jan, Feb, Mar, Apr, May, Jun: {fair: 2}, Jul, Aug, Sep, Oct, Nov, Dec: {fair: 2}]
  loops: true

stats:
  game:
    year: 1
  player:
    coins: {start: start_coins, range: 0..}
  link:
    cost: {text: The coins that it takes to dig a canal here.}
  space:
    fair: {text: Added to the price of each load that is sold this month.}

catalogs:
  goods:
    defaults: {turned: true, text: "Sells for {price}."}
    wool: {shape: x, price: 3, glyph: W, color: wheat}
    coal: {shape: xx, price: 4, glyph: C, color: dimgray}
    timber: {shape: xxx, price: 6, glyph: T, color: peru}
    pots: {shape: [x., xx], price: 6, glyph: P, color: tomato}
  markers:
    barge: {glyph: B}
    canal: {glyph: ≈}
    today: {glyph: ●}

definitions:
  barge_of(p): first(piece in pieces where piece is barge and piece.owner == p)
  canals: way in links where way is not empty
  month: first(piece in pieces where piece is today).space
  cargo(p): distinct(cell.piece for cell in p.hold where cell is not empty)

procedures:
  trade(town): |
    for load in cargo(me) where load is town.wants:
      me.coins += load.price + month.fair
      remove load
    me may stow spot in placements(town.makes.shape, me.hold)
        where every cell in spot has cell is empty:
      put new town.makes owned by me on spot

moves:
  dig:
    text: Pay for a canal. Others pay you a toll to sail along it.
    choose: way in links
    only if:
      There is a canal there already: way is empty
      You cannot afford it: way.cost <= me.coins
    do: |
      me.coins -= way.cost
      put new canal owned by me on way
  sail:
    text: Sail by the shortest way, pay the tolls, and trade where you moor.
    choose: town in board
    only if:
      You are there already: town != barge_of(me).cell
      No canals lead there: reaches(barge_of(me), town, canals)
      That is too far: distance(barge_of(me), town, canals) <= reach
    do: |
      let boat = barge_of(me)
      for next_town in route(boat, town, canals):
        let keeper = link(boat, next_town).owner
        if keeper != me:
          keeper.coins += min(toll, me.coins)
          me.coins -= toll
        put boat on next_town
      trade(town)
  work:
    text: Work the locks for {wage}.
    do: me.coins += wage

setup: |
  put new today on Jan
  for p in players: put new barge owned by p on Basin

flow: |
  repeat:
    for p in players:
      turn of p: me takes dig or sail or work
    if month == Dec and year == years: end "Richest"
    if month == Dec: year += 1
    put top(month) on ahead(month, 1)

endings:
  Richest:
    highest: me.coins

standing: me.coins + sum(load.price for load in cargo(me)) / 2

invariants:
  Every barge is in a town: every p in players has barge_of(p).cell in board

tests:
  A barge sails only along canals:
    refused:
      sail Colne: No canals
  Another's canal takes a toll:
    moves: [dig Basin-Colne, sail Colne]
    expect: P1.coins == 6 and P2.coins == 5
  A load must fit in the hold:
    after: Another's canal takes a toll
    options: 11
    then:
      - moves: [stow a1 b1]
        expect: count(cargo(P2)) == 1 and P2.hold.b1 is coal
  A town buys what it wants:
    after: A load must fit in the hold
    moves: [dig Basin-Elland, sail Elland, skip]
    expect: cargo(P2) is empty and P2.coins == 5 - 2 + 4
