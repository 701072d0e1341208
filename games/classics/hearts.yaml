rulekit: 1
name: Hearts
text: >
  Avoid taking hearts, worth a point each, and the queen of spades, worth 13. For each hand,
  shuffle and deal 13 cards each; aces are high. All pass three cards at once: to the left in the
  first hand, then to the right, then across, then not at all, and so on. Whoever holds the two of
  clubs leads it. Each plays a card in turn to the left; the highest of the suit led takes the
  trick, and its player leads next. After 13 tricks, add the points that you took to your score. But
  if you took all 26, you have shot the moon: everyone else scores 26 instead.

players: [North, East, South, West]

params:
  goal: {value: 100, range: 10..200}

zones:
  deck: {seen by: nobody, shown: false}
  hand: {each player: true, seen by: owner}
  parcel:
    each player: true
    seen by: owner
    lies: stacked
    text: The cards that you are about to pass.
  trick: {ordered: true, lies: before players}
  tricks:
    each player: true
    lies: stacked
    text: The cards that you have taken in this hand.

stats:
  game:
    passing: {holds: passes}
    taker:
      holds: player
      text: Who has played the best card of this trick, and so leads to the next.
    hearts broken: false
  player:
    score: 0
  piece:
    rank: {holds: ranks, shown: false}

label: "{rank} of {kind}"

catalogs:
  suits:
    clubs: {glyph: ♣, color: green}
    diamonds: {glyph: ♦, color: orange}
    hearts: {glyph: ♥, color: red}
    spades: {glyph: ♠, color: blue}
  ranks:
    two: {glyph: 2}
    three: {glyph: 3}
    four: {glyph: 4}
    five: {glyph: 5}
    six: {glyph: 6}
    seven: {glyph: 7}
    eight: {glyph: 8}
    nine: {glyph: 9}
    ten: {glyph: 10}
    jack: {glyph: J}
    queen: {glyph: Q}
    king: {glyph: K}
    ace: {glyph: A}
  passes:
    to the left: {seats: 1}
    to the right: {seats: -1}
    across: {seats: 2}
    none: {seats: 0}

definitions:
  points(card): 1 if card is hearts else 13 if card is spades and card.rank == queen else 0
  penalty(p): sum(points(card) for card in p.tricks)
  opener(card): card is clubs and card.rank == two
  first_trick: every p in players has p.tricks is empty
  following(card): card.kind == first(trick).kind

moves:
  play:
    text: Play a card to the trick.
    choose: card in me.hand
    if possible:
      The two of clubs must be led: card is opener
      You must follow suit if you can: card is following
      No points on the first trick, unless you hold nothing else: not first_trick or points(card) == 0
      Hearts cannot be led until one has been played, unless you hold nothing else: |
        trick is not empty or hearts_broken or card is not hearts
    do: |
      put card in trick
      if card is hearts: hearts_broken = true
      if card == with_highest(c.rank.number for c in trick where c is following): taker = me

setup: |
  for suit in suits, r in ranks: put new suit with rank = r in deck
  deal()

procedures:
  deal: |
    for p in players, n in 1..13: put random(deck) in p.hand

flow: |
  repeat:
    for way in passes:
      passing = way
      hearts_broken = false
      if way is not none:
        together:
          me must pass 3 cards in me.hand: put cards in me.parcel
        for p in players: put p.parcel in ahead(p, way.seats).hand
      taker = first(p in players where some card in p.hand has card is opener)
      until taker.hand is empty:
        for p in players_from(taker):
          turn of p: me takes play
        put trick in taker.tricks
      let moon = some p in players has penalty(p) == 26
      for p in players: p.score += 26 - penalty(p) if moon else penalty(p)
      say "The hand is over."
      for p in players where penalty(p) == 26: say "{p} shoots the moon."
      if some p in players has p.score >= goal: end "Lowest score"
      wait "Next hand"
      for p in players: put p.tricks in deck
      deal()

endings:
  Lowest score:
    text: When a hand leaves anyone with {goal} or more, the lowest score wins.
    lowest: me.score

standing: -me.score - penalty(me) - sum(points(card) for card in trick where taker == me)

invariants:
  Scores rise by 26 or 78 a hand: sum(p.score - previous(p.score) for p in players) in [0, 26, 78]
  No card is lost: count(pieces) == 52

tests:
  The first pass goes left, and the two of clubs leads:
    given: |
      for card in pieces: put card in players[card.kind.number].hand
    moves: [
      pass two of clubs, pass three of clubs, pass four of clubs,
      pass two of diamonds, pass three of diamonds, pass four of diamonds,
      pass two of hearts, pass three of hearts, pass four of hearts,
      pass two of spades, pass three of spades, pass queen of spades]
    decider: East
    options: [play two of clubs]
  The first trick takes no points, and goes to the highest of the suit led:
    after: The first pass goes left, and the two of clubs leads
    moves: [play two of clubs]
    refused:
      play ace of hearts: No points
    then:
      - moves: [play two of diamonds, play ace of spades]
        refused:
          play two of spades: follow suit
      - moves: [play five of clubs]
        expect: count(North.tricks) == 4
        decider: North
  Hearts cannot be led until they are broken:
    after: The first trick takes no points, and goes to the highest of the suit led
    given: put (card in West.hand where card is hearts) in North.hand
    refused:
      play two of hearts: cannot be led
    then:
      - given: hearts_broken = true
        moves: [play two of hearts]
  Shooting the moon costs everyone else 26:
    after: The first trick takes no points, and goes to the highest of the suit led
    given: |
      East.score = goal - 26
      for p in players:
        put (card in p.hand where card.rank != king) in North.tricks
    moves: [play king of clubs, play king of diamonds, play king of hearts, play king of spades]
    expect: North.score == 0 and South.score == 26
    ending: Lowest score
    winners: [North]
