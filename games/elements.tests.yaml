# The tests of elements.yaml. Run them with `rulekit validate elements`.
# Nobody decides anything, so each test stacks the cards and looks at how the game ended.

# The values that these tests were written for. They keep them when you tune the game; a test of
# your own values goes under `tests:` in the rule file.
set:
  top_rank: 10
  same_suit_stalemates: true

definitions:
  card(suit, n): first(c in pieces where c.kind == suit and c.rank == n)

procedures:
  # Each stack holds these cards, the first on top. The rest have been won, evenly and unsketched.
  stacks(dawn_cards, dusk_cards): |
    put pieces in deck
    put reversed(dawn_cards) in Dawn.stack
    put reversed(dusk_cards) in Dusk.stack
    until deck is empty:
      let p = Dawn if Dawn.blanks == Dusk.blanks else Dusk
      repeat 2 times: put top(deck) in p.discards
      p.blanks += 1

tests:
  The whole deck is dealt and played:
    expect: |
      count(cards_of(Dawn) + cards_of(Dusk)) == 70
      deck is empty and turns >= 18
  A smaller deck:
    set: {top_rank: 4}
    expect: count(cards_of(Dawn) + cards_of(Dusk)) == 28

  The higher rank takes both cards, and sketches its suit over the other:
    given: stacks([card(earth, 7)], [card(air, 3)])
    expect: |
      card(earth, 7) in Dawn.discards and card(air, 3) in Dawn.discards
      count(Dawn.map) == 1 and top(Dawn.map) is mountaintop and Dusk.map is empty
  The same suits the other way round sketch something else:
    given: stacks([card(earth, 3)], [card(air, 7)])
    expect: top(Dusk.map) is dust_cloud and Dawn.map is empty
  An outcome that is won twice is sketched twice:
    given: |
      stacks([card(fire, 9), card(fire, 8), card(wood, 1)],
        [card(metal, 2), card(metal, 3), card(air, 5)])
    expect: count(sketch in Dawn.map where sketch is forge) == 2

  Equal ranks are a stalemate, and each player keeps their card:
    given: stacks([card(fire, 5)], [card(water, 5)])
    expect: card(fire, 5) in Dawn.stalemates and card(water, 5) in Dusk.stalemates
  Equal suits are a stalemate:
    given: stacks([card(fire, 9)], [card(fire, 2)])
    expect: card(fire, 9) in Dawn.stalemates and card(fire, 2) in Dusk.stalemates
  Where equal suits are no stalemate, the win sketches nothing:
    set: {same_suit_stalemates: false}
    given: stacks([card(fire, 9)], [card(fire, 2)])
    expect: card(fire, 2) in Dawn.discards and Dawn.map is empty
    winners: [Dawn]

  The 36th card ends the game at once:
    after: An outcome that is won twice is sketched twice
    expect: count(Dawn.discards) == 36 and card(wood, 1) in Dawn.stack
    ending: Majority
    winners: [Dawn]
  A pass in which nothing is taken ends the game, and equal piles draw:
    after: Equal ranks are a stalemate, and each player keeps their card
    expect: passes == 1
    ending: Larger pile
    winners: []
  Stalemates are played again, and if nothing is taken the larger pile wins:
    given: |
      stacks([card(fire, 5), card(air, 5), card(wood, 1)],
        [card(water, 5), card(earth, 5), card(metal, 6)])
    expect: passes == 2 and turns == 5 and count(Dusk.discards) == 34
    ending: Larger pile
    winners: [Dusk]
  With no card left to turn, the game ends:
    set: {top_rank: 4}
    given: stacks([card(fire, 3), card(air, 1)], [card(water, 2), card(earth, 4)])
    expect: passes == 1 and count(Dawn.discards) == 14
    ending: Larger pile
    winners: []
