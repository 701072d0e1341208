rulekit: 1
name: Elements
text: >
  Both players turn up a card. The higher rank takes both, and its player sketches what the two
  elements make on their own map. Whoever takes more than half of the deck wins, and each player
  keeps the world that they drew.
art: elements.svg

players:
  Dawn: {color: orange}
  Dusk: {color: indigo}

params:
  top_rank: {value: 10, range: 4..14, step: 2}
  same_suit_stalemates: true

zones:
  deck: {ordered: true, seen by: nobody, shown: false}
  stack: {each player: true, ordered: true, seen by: nobody}
  table: {each player: true}
  discards: {each player: true, ordered: true}
  stalemates: {each player: true, ordered: true}
  map:
    each player: true
    ordered: true
    picture: {bands: worlds, by: world}

stats:
  game:
    turns: {start: 0, shown: false}
    passes: {start: 0, shown: false}
  player:
    blanks: {start: 0, shown: false}  # wins that sketched nothing
  piece:
    rank: 0

catalogs:
  suits:
    earth: {glyph: ■, color: brown}
    air: {glyph: ○, color: skyblue}
    space: {glyph: ✦, color: purple}
    fire: {glyph: ▲, color: red}
    water: {glyph: ▼, color: blue}
    metal: {glyph: ◆, color: grey}
    wood: {glyph: ♣, color: green}
  worlds:
    upper_world:
    middle_world:
    underworld:
  outcomes:
    dust_cloud: {world: upper_world}
    gusting_wind: {world: upper_world}
    hot_air_balloon: {world: upper_world}
    cloud: {world: upper_world}
    moon: {world: upper_world}
    tornado: {world: upper_world}
    shooting_star: {world: upper_world}
    rainbow: {world: upper_world}
    asteroid: {world: upper_world}
    fireball: {world: upper_world}
    aurora: {world: upper_world}
    rainstorm: {world: upper_world}
    airplane: {world: upper_world}
    meteor: {world: upper_world}
    mountaintop: {world: middle_world}
    mudslide: {world: middle_world}
    windmill: {world: middle_world}
    fallen_tree: {world: middle_world}
    hollow_tree: {world: middle_world}
    volcano: {world: middle_world}
    steam_plume: {world: middle_world}
    smoldering_ashes: {world: middle_world}
    ocean: {world: middle_world}
    geyser: {world: middle_world}
    wishing_well: {world: middle_world}
    bridge: {world: middle_world}
    torch: {world: middle_world}
    axe: {world: middle_world}
    forest: {world: middle_world}
    tall_tree: {world: middle_world}
    crate: {world: middle_world}
    sacrificial_pyre: {world: middle_world}
    reeds: {world: middle_world}
    vine_covered_statue:
      name: Vine-covered statue
      world: middle_world
    cavern: {world: underworld}
    crystal_formations: {world: underworld}
    buried_treasure: {world: underworld}
    planted_seed: {world: underworld}
    forge: {world: underworld}
    underwater_grotto: {world: underworld}
    shipwreck: {world: underworld}
    chalice: {world: underworld}

tables:
  # The winning suit, then the losing suit.
  key:
    earth:
      air: mountaintop
      space: cavern
      fire: crystal_formations
      water: mudslide
      metal: buried_treasure
      wood: planted_seed
    air:
      earth: dust_cloud
      space: gusting_wind
      fire: hot_air_balloon
      water: cloud
      metal: windmill
      wood: fallen_tree
    space:
      earth: moon
      air: tornado
      fire: shooting_star
      water: rainbow
      metal: asteroid
      wood: hollow_tree
    fire:
      earth: volcano
      air: fireball
      space: aurora
      water: steam_plume
      metal: forge
      wood: smoldering_ashes
    water:
      earth: ocean
      air: rainstorm
      space: underwater_grotto
      fire: geyser
      metal: wishing_well
      wood: shipwreck
    metal:
      earth: bridge
      air: airplane
      space: meteor
      fire: torch
      water: chalice
      wood: axe
    wood:
      earth: forest
      air: tall_tree
      space: crate
      fire: sacrificial_pyre
      water: reeds
      metal: vine_covered_statue

rules:
  The deal:
    text: Shuffle the cards and deal them all, face down, into two stacks. Nobody looks at them.
  Stalemates:
    text: >
      Equal ranks are a stalemate. Are equal suits one too? In this edition:
      {same_suit_stalemates}. In a stalemate, each card goes to its own player's stalemate pile.
  Passes:
    text: >
      A pass is once through the stacks. When they run out, each player shuffles their stalemate
      pile into a new stack, and the next pass begins.
  The map:
    text: >
      Rule your page into three equal bands: the upper world, the middle world and the underworld. When
      you take the cards, look up your suit and then the other in the key, and sketch the outcome in
      its band. Two cards of one suit sketch nothing.

definitions:
  cards_of(p): p.stack + p.table + p.discards + p.stalemates
  cards_left: Dawn.stack is not empty
  taken: count(Dawn.discards) + count(Dusk.discards)
  top_cards(p): count(card in cards_of(p) where card.rank == top_rank)

setup: |
  for suit in suits, n in 1..top_rank: put new suit with rank = n in deck
  shuffle deck
  until deck is empty:
    for p in players: put top(deck) in p.stack

flow: |
  repeat:
    let taken_before = taken
    passes += 1
    while cards_left:
      turn_cards()
      turns += 1
      compare(top(Dawn.table), top(Dusk.table))
    if taken == taken_before or Dawn.stalemates is empty: end "Larger pile"
    say "The stacks are used up. Each player shuffles their stalemates into a new one."
    for p in players:
      put p.stalemates in p.stack
      shuffle p.stack

procedures:
  turn_cards: |
    wait "Turn the cards"
    for p in players: put top(p.stack) in p.table

  compare(one, other): |
    if one.rank == other.rank or same_suit_stalemates and one.kind == other.kind:
      say "Stalemate."
      for p in players: put p.table in p.stalemates
    else if one.rank > other.rank: win(Dawn, one, other)
    else: win(Dusk, other, one)

  win(p, high, low): |
    put [high, low] in p.discards
    let outcome = key[high.kind, low.kind]
    if outcome is nothing: p.blanks += 1
    else: put new outcome in p.map
    if 2 * count(p.discards) > count(suits) * top_rank: end "Majority"

endings:
  Majority:
    text: A player who has taken more than half of the deck wins.
    highest: count(me.discards)
  Larger pile:
    text: After a pass with no card taken, or with none left to turn, the larger pile wins.
    highest: count(me.discards)

standing: count(me.discards) - count(opponent.discards)

invariants:
  Every card is somewhere, once: |
    let cards = cards_of(Dawn) + cards_of(Dusk)
    count(cards) == count(suits) * top_rank
    and count(distinct(card.kind.number * 100 + card.rank for card in cards)) == count(cards)
  The stacks are the same size: count(Dawn.stack) == count(Dusk.stack)
  Each win is sketched: every p in players has 2 * (count(p.map) + p.blanks) == count(p.discards)
  No top card changes hands: every p in players has top_cards(p) == previous(top_cards(p))

measures:
  turns of the cards: turns
  passes: passes

targets:
  first seat wins: 45%..55%
  draws: ..10%
  turns of the cards: 30..50

tests from: elements.tests.yaml
