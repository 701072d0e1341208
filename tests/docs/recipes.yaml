# The tests of each recipe in docs/cookbook.md, under its heading.
Draw and reshuffle:
  The top card is drawn:
    given: put new pawn in deck
    moves: [draw]
    expect: first(Ann.hand) is pawn and count(deck) == 12
  The discards become the deck:
    given: put deck in discards
    moves: [draw]
    expect: count(Ann.hand) == 1 and count(deck) == 11 and discards is empty
  Nothing is left to draw:
    given: remove deck
    moves: [draw]
    expect: Ann.hand is empty
Play a card:
  Each card has its own effect:
    given: |
      put new gold in Ann.hand
      put new silver in Bob.hand
    moves: [play gold, play silver]
    expect: Ann.score == 5 and Bob.coins == 7 and count(discards) == 2
Hand limit:
  Four cards become two:
    given: "for kind in [copper, copper, silver, gold]: put new kind in Ann.hand"
    moves: [work, discard copper, discard gold]
    expect: count(Ann.hand) == 2 and top(discards) is gold
    decider: Bob
Pay with cards:
  Enough is paid at once:
    given: "for kind in [copper, silver, gold]: put new kind in Ann.hand"
    refused:
      cash copper silver: It takes cards
    then:
      - moves: [cash copper and gold]
        expect: Ann.score == 4 and count(Ann.hand) == 1
Arrange the top of the deck:
  The last is on top:
    given: "for kind in [copper, silver, gold]: put new kind in deck"
    moves: [foresee, stack gold copper silver]
    expect: top(deck) is silver and deck[count(deck) - 2] is gold
Creatures and targets:
  A creature or a player is hit:
    moves: [summon ogre, burn Ann ogre, burn Ann]
    expect: Ann.health == 8 and first(Ann.field).health == 5
    then:
      - moves: [summon imp, burn Ann imp, burn Ann ogre]
        expect: count(Ann.field) == 1
A row of piles:
  A card moves across:
    moves: [shift pile 1 pile 4]
    expect: pile[1] is empty and count(pile[4]) == 5
Drafting:
  Hands go round, and the best cards win:
    given: |
      for kind in [copper, copper, copper, silver, silver, silver, gold, gold, gold]:
        put new kind in deck
    moves: [keep gold, keep silver, keep copper]
    options: [keep copper]
    then:
      - moves: [keep copper, keep gold, keep silver, keep silver, keep copper, keep gold]
        expect: every p in players has sum(card.points for card in p.kept) == 8
        ending: Drafted
Tricks:
  The highest card of the suit led wins and leads:
    given: |
      remove pieces
      for n in [2, 3]: put new hearts with rank = n in Ann.hand
      put new hearts with rank = 4 in Bob.hand
      put new spades with rank = 1 in Bob.hand
      for n in [5, 6]: put new spades with rank = n in Cy.hand
    moves: [play 2 of hearts]
    refused:
      play 1 of spades: follow suit
    then:
      - moves: [play 4 of hearts, play 6 of spades]
        expect: Bob.score == 1 and trick is empty
        decider: Bob
Dice:
  A roll may be kept:
    moves: [gamble]
    options: [reroll, skip]
    then:
      - moves: [skip]
        expect: 7 <= Ann.coins <= 17
  Or thrown once more:
    moves: [gamble, reroll]
    expect: 7 <= Ann.coins <= 17
    decider: Bob
  A die has its own faces:
    moves: [dig]
    expect: Ann.coins in [5, 6, 15]
Race on a track:
  A runner goes one to six spaces:
    moves: [run]
    expect: 2 <= runner(Ann).space.number <= 7 and runner(Bob).space.number == 1
  No exact roll is needed:
    given: put runner(Ann) on track[19]
    moves: [run]
    ending: First home
    winners: [Ann]
Move and capture:
  A pawn takes another:
    moves: [move a1 b1, move b2 b1]
    expect: b1.owner == Bob and Bob.score == 1 and count(pieces) == 2
  But not its own:
    given: put new pawn owned by Ann on a2
    refused:
      move a1 a2: own pawn
  A slide stops at a pawn:
    given: put new pawn on a3
    options: [work, move a1 a2, move a1 b1, slide a1 a2, slide a1 b1, slide a1 c1, slide a1 d1]
Gravity:
  The column falls:
    given: b4.piece.owner = Cy
    moves: [pull b2]
    expect: b4 is empty and b3.owner == Cy and b2 is pawn
Sowing:
  Seeds go round the corner:
    moves: [sow 5]
    expect: track[5].seeds == 0 and track[6].seeds == 4 and track[2].seeds == 4 and track[3].seeds == 3
    refused:
      sow 5: empty
Extra turn:
  One more turn, and no more:
    moves: [hurry]
    decider: Ann
    then:
      - moves: [work]
        decider: Bob
Skip a turn:
  One turn is missed:
    moves: [lull Bob]
    decider: Cy
    then:
      - moves: [work, work]
        decider: Bob
Reverse the order:
  Play goes back the way it came:
    moves: [work, reverse, work]
    decider: Cy
Action points:
  Three to spend:
    moves: [build]
    options: [beg, rest]
    then:
      - moves: [beg]
        expect: actions == 3
        decider: Bob
As many moves as you like:
  The turn lasts until done:
    moves: [spend, spend]
    options: [done]
    then:
      - moves: [done]
        decider: Bob
Buy from a market:
  A card is paid for and replaced:
    given: put new silver in market
    moves: [buy silver]
    expect: Ann.coins == 3 and Ann.score == 2 and count(market) == 3
  No credit:
    given: |
      put new gold in market
      Ann.coins = 4
    refused:
      buy gold: afford
Auction:
  The last bidder pays:
    moves: [auction, bid 2]
    options: [bid 3, bid 4, bid 5, skip]
    then:
      - moves: [bid 4, skip, skip]
        expect: Cy.coins == 1 and Bob.coins == 5 and count(Cy.hand) == 1
Sealed bids:
  Two who reach ten points at once both win:
    given: "for p in [Ann, Cy]: p.score = 8"
    moves: [bid 2, bid 1, bid 2]
    winners: [Ann, Cy]
  All pay, and the highest scores:
    moves: [bid 1, bid 3, bid 2]
    expect: Ann.coins == 4 and Bob.score == 2 and Ann.score + Cy.score == 0
    then:
      - moves: [bid 2, bid 0, bid 1, bid 2, bid 2, bid 0]
        winners: [Ann, Bob]
Elimination:
  A seat that is out is passed by:
    moves: [rob Cy, rob Cy, rob Bob, work, rob Bob]
    ending: Last one standing
    winners: [Ann]
Teams:
  Partners add their points:
    given: Cy.score = 9
    moves: [work]
    winners: [Ann, Cy]
Hidden roles:
  The guards catch the spy:
    given: |
      for p in players: first(p.role).kind = spy if p == Bob else guard
    moves: [accuse Bob]
    winners: [Ann, Cy, Di]
  Or do not:
    given: |
      for p in players: first(p.role).kind = spy if p == Bob else guard
    moves: [accuse Cy]
    winners: [Bob]
  Only a spy can do harm:
    given: |
      for p in players: first(p.role).kind = spy if p == Bob else guard
    moves: [mission]
    options: [vote help]
    then:
      - moves: [vote help]
        options: [vote help, vote harm]
Peeking:
  Looking moves nothing:
    given: put new gold in Cy.hand
    moves: [peek, spy Cy]
    expect: count(deck) == 12 and count(Cy.hand) == 1

Secret dice:
  The higher die scores:
    given: |
      Ann.die = 5
      Bob.die = 2
    moves: [challenge Bob]
    expect: Ann.score == 1

Clues:
  A card is played blind, by its place:
    given: put new gold in Bob.hand
    moves: [hint Bob 6, play Bob's hand 1]
    expect: Bob.score == 5

Responses:
  A player with no answer is not asked:
    moves: [raid Bob]
    expect: Bob.coins == 3
  Gold buys the raider off:
    given: put new gold in Bob.hand
    moves: [raid Bob, bribe gold]
    expect: Bob.coins == 5
Shields and cancelling:
  A shield is spent to stop a robbery:
    given: put new shield in Bob.hand
    moves: [rob Bob, block]
    expect: Bob.coins == 5 and Ann.coins == 5 and Bob.hand is empty
  It guards only its holder:
    given: put new shield in Bob.hand
    moves: [rob Cy]
    expect: Cy.coins == 4 and Ann.coins == 6
Changing an amount:
  Two pawns double the taxed pay twice, for their owner alone:
    given: "for cell in [a1, b1]: put new pawn owned by Ann on cell"
    moves: [earn, earn]
    expect: Ann.coins == 13 and Bob.coins == 7
Auras:
  Friends beside a banner are stronger while it stands:
    moves: [place banner b2, place pawn b1, work, place pawn a2]
    expect: a2.piece.strength == 2 and b1.piece.strength == 1
    then:
      - given: remove b2.piece
        expect: a2.piece.strength == 1
Timed effects:
  A curse lasts two turns:
    moves: [curse Bob, curse Cy, curse Ann, curse Cy]
    refused:
      work: You are cursed
    then:
      - moves: [curse Ann, curse Ann, curse Cy, work]
        expect: Bob.score == 1
  A hex lasts until its giver's turn:
    moves: [hex Cy, work]
    expect: Cy is cursed
    then:
      - moves: [curse Bob]
        expect: Cy is not cursed
Area majority:
  A tied region scores nothing:
    given: |
      for cell in a1..d1: put new pawn owned by Ann on cell
      for cell in a2..d2: put new pawn owned by Cy on cell
      for cell in north where cell != d4: put new pawn owned by Bob on cell
    moves: [place d4]
    winners: [Bob]
Rounds and scoring:
  Savings score in each round:
    given: Bob.coins = 10
    moves: [work, work, work, work, work, work, work, work, work]
    expect: round == 3 and Ann.score == 6 and Bob.score == 9
    ending: Last round
    winners: [Bob]
Tie-breaks:
  Coins, then cards:
    given: |
      for p in players: p.score = 10
      Ann.score = 9
      Ann.coins = 4
      put top(deck) in Bob.hand
    moves: [work]
    winners: [Cy]
Solo:
  The clock can win:
    given: "repeat 11 times: remove top(deck)"
    moves: [work]
    ending: Out of time
    winners: []
  So can the player:
    given: Ann.score = 9
    moves: [work]
    winners: [Ann]
An optional rule:
  It is off at first:
    moves: [work, work]
    expect: Cy.coins == 5
  It helps whoever is last alone:
    set: {catch_up: yes}
    moves: [work, work]
    expect: Cy.coins == 6 and Bob.coins == 5
A variant in its own file:
  It is shorter, and has no gold:
    given: Ann.score = 2
    moves: [work]
    expect: count(deck) == 8
    ending: Three points
