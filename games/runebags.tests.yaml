# The tests of runebags.yaml. Run them with `rulekit validate runebags`.
# The helpers move runes from the shop supply or the bag, so that every rune stays accounted for.

# The values that these tests were written for. They keep them when you tune the game; a test of
# your own values goes under `tests:` in the rule file.
set:
  point_supply: 10
  line_length: 4
  hand_size: 2
  offer_size: 5
  shop_adds: 2
  shop_removes: 1
  neutral_supply: 20

definitions:
  spare(p, kind): |
    top(neutrals) if kind == neutral else first(r in p.stock + p.bag where r.kind == kind)
  number_of(kind, things): count(r in things where r.kind == kind)
  holdings_of(p): p.hand + p.bag

procedures:
  # The player's next offer is these runes.
  sell(p, kinds): |
    for kind in kinds: put spare(p, kind) in p.offer
    put p.stock in gone
  hold(p, kinds): |
    put p.hand in p.bag
    for kind in kinds: put spare(p, kind) in p.hand
  bag_only(p, kinds): |
    put p.bag in p.stock
    for kind in kinds: put spare(p, kind) in p.bag
  # Turns the player's two runes of a kind into one of level 2.
  upgrade(p, kind): |
    remove spare(p, kind)
    spare(p, kind).level = 2
  hold_level_2(p, kind): |
    upgrade(p, kind)
    hold(p, [kind])
  # Puts runes on the board, starting at a cell and going one way.
  lay(p, kinds, start, way): |
    let cell = start
    for kind in kinds:
      put spare(p, kind) on cell
      cell = step(cell, way)
  pile(p, kinds, start): lay(p, kinds, start, up)
  block(cells): for cell in cells do put top(neutrals) on cell
  # White has three in the bottom row, and wins the round with `play basic d`.
  threaten: lay(White, [basic, basic, basic], a1, right)
  set_points(white, black, drawn): |
    White.score = white
    Black.score = black
    lost = drawn
    supply = point_supply - white - black - drawn

tests:
  # The shop

  The game opens with a shop:
    expect: |
      every p in players has count(p.offer) == 5 and count(p.bag) == 10
      every p in players has count(p.offer + p.stock) == sum(rune.in_shop for rune in runes)
      number_of(basic, White.bag) == 6 and number_of(inguz, White.bag) == 2
      count(neutrals) == 20
    decider: White
  A short supply makes a short offer, and like runes are one option:
    given: sell(White, [gebo, gebo, raido, isa])
    options: [add gebo, add raido, add isa, remove basic, remove inguz, remove jera, done]
  A player adds two runes and removes one, and still has to say done:
    after: A short supply makes a short offer, and like runes are one option
    moves: [add raido, add isa, remove basic]
    expect: count(White.bag) == 11 and number_of(basic, gone) == 1
    options: [done]
    refused:
      add gebo: no adds left
      remove jera: no removes left
  Runes that are not taken go back:
    after: A player adds two runes and removes one, and still has to say done
    moves: [done, done]
    expect: White.offer is empty and number_of(gebo, White.stock) == 2
  A rune just added can be removed:
    given: sell(White, [isa])
    moves: [add isa, remove isa]
    expect: number_of(isa, gone) == 2
  A removed Inguz or Jera goes to the shop supply:
    moves: [remove inguz, done, remove jera, done]
    expect: number_of(inguz, White.stock) == 1 and number_of(jera, Black.stock) == 1
  A cursed rune brings a neutral:
    given: sell(White, [algiz, nauthiz])
    moves: [add algiz, add nauthiz]
    expect: number_of(neutral, White.bag) == 2 and count(neutrals) == 18
  A removed neutral goes back to the supply:
    after: A cursed rune brings a neutral
    moves: [remove neutral]
    expect: count(neutrals) == 19
  Runes just added can be combined, which curses nothing:
    given: sell(White, [gebo, gebo])
    moves: [add gebo, add gebo, combine gebo]
    expect: number_of(gebo, White.bag) == 1 and number_of(neutral, White.bag) == 2
    options: [remove gebo2, remove neutral, remove basic, remove inguz, remove jera, done]
  Combining is unlimited, but needs two runes that have a level 2:
    given: |
      bag_only(White, [fehu, fehu, perth, perth, raido, isa, isa])
    moves: [combine fehu, combine perth]
    refused:
      combine raido: two of them
      combine isa: no higher level
      combine fehu2: no higher level
  Nine runes have a level 2:
    expect: |
      count(kind in runes where kind.top_level == 2) == 9
      every kind in [ehwaz, fehu, gebo, mannaz, perth, raido, sowelu, teiwaz, thurisa] has
        kind.top_level == 2
  Each player shops against the neutral supply as it stood:
    given: |
      repeat 19 times: put top(neutrals) in gone
      sell(White, [algiz, nauthiz])
      sell(Black, [algiz])
    moves: [add algiz, add nauthiz, done, add algiz]
    expect: number_of(neutral, Black.bag) == 1
  Black gives back what the two have overdrawn:
    after: Each player shops against the neutral supply as it stood
    moves: [done]
    expect: |
      number_of(neutral, holdings_of(White)) == 1
      number_of(neutral, holdings_of(Black)) == 0

  # A turn

  A round begins:
    moves: [done, done]
    expect: count(White.hand) == 2 and count(Black.hand) == 2
    decider: White
    then:
      - given: for p in players do hold(p, [basic])
  Black starts when the supply is odd:
    given: set_points(1, 0, 0)
    moves: [done, done]
    decider: Black
  Like runes in a hand are one option:
    after: A round begins
    given: hold(White, [basic, basic])
    options: 7
  Runes pile up, and the player draws after playing:
    after: A round begins
    moves: [play basic c, play basic c]
    expect: c1.owner == White and c2.owner == Black and count(White.hand) == 2
  A full column is closed:
    after: A round begins
    given: block(c1..c6)
    refused:
      play basic c: does not fit
  A neutral is played like a basic rune, and stays neutral:
    after: A round begins
    given: |
      threaten()
      hold(White, [neutral])
    moves: [play neutral d]
    expect: d1 is neutral and d1.owner is nobody and White.score == 0
  A hand above its size is kept:
    after: A round begins
    given: hold(White, [basic, basic, basic, basic])
    moves: [play basic a]
    expect: count(White.hand) == 3
  A player with no play passes, and draws nothing:
    after: A round begins
    given: |
      block(d1..d6)
      hold(Black, [inguz])
    moves: [play basic a]
    expect: passes == 1 and count(Black.hand) == 1
    decider: White
  If neither player has a play, the round is drawn:
    after: A round begins
    given: |
      bag_only(White, [])
      block(d1..d6)
      hold(Black, [inguz])
    moves: [play basic a]
    expect: supply == 9 and lost == 1 and White.score + Black.score == 0

  # Lines

  A line across wins the round:
    after: A round begins
    given: threaten()
    moves: [play basic d]
    expect: White.score == 1 and supply == 9 and White.offer is not empty
  A line down wins the round:
    after: A round begins
    given: pile(White, [basic, jera, inguz], a1)
    moves: [play basic a]
    expect: White.score == 1
  A diagonal wins the round:
    after: A round begins
    given: |
      block([b1, c1, c2, d1, d2, d3])
      lay(White, [basic, basic, basic], a1, up_right)
    moves: [play basic d]
    expect: White.score == 1
  A line of five is worth one point:
    after: A round begins
    given: |
      threaten()
      pile(White, [basic], e1)
    moves: [play basic d]
    expect: White.score == 1
  A line wins for its owner, whoever moved:
    after: A round begins
    given: |
      lay(Black, [basic, basic, basic, neutral], a1, right)
      pile(Black, [basic], d2)
      block([e1])
      hold_level_2(White, gebo)
    moves: [play gebo2 e, remove d1]
    expect: Black.score == 1 and White.score == 0
  Lines for both players draw the round, and Berkana adds nothing:
    after: A round begins
    given: |
      lay(White, [basic, basic, berkana], a1, right)
      lay(Black, [basic, basic, basic], a2, right)
      pile(Black, [basic], d1)
      hold(White, [algiz])
    moves: [play algiz d]
    expect: supply == 9 and lost == 1 and White.score + Black.score == 0
  A line that is gone when the effect ends does not count:
    after: A round begins
    given: |
      threaten()
      hold(White, [teiwaz])
    moves: [play teiwaz d, move d e]
    expect: White.score == 0
    decider: Black

  # Points

  Five points of ten are not enough:
    after: A round begins
    given: |
      set_points(4, 0, 0)
      threaten()
    moves: [play basic d]
    ending: none
  Six points of ten win:
    after: A round begins
    given: |
      set_points(5, 0, 0)
      threaten()
    moves: [play basic d]
    ending: Majority
    winners: [White]
  A drawn round can make a majority:
    after: A round begins
    given: |
      set_points(0, 5, 0)
      bag_only(White, [])
      hold(Black, [])
    moves: [play basic a]
    ending: Majority
    winners: [Black]
  When the supply runs out level, the smaller bag wins:
    after: A round begins
    given: |
      set_points(4, 5, 0)
      threaten()
      put top(neutrals) in White.bag
    moves: [play basic d]
    expect: count(White.bag) == 11 and count(Black.bag) == 10
    ending: Fewer runes
    winners: [Black]
  Equal bags draw, and a level 2 counts as one rune:
    after: A round begins
    given: |
      set_points(4, 5, 0)
      threaten()
      upgrade(White, fehu)
      for p in players: put spare(p, fehu) in p.bag
    moves: [play basic d]
    ending: Fewer runes
    winners: []
  A bonus gives only what the supply holds:
    after: A round begins
    given: |
      set_points(4, 5, 0)
      lay(White, [berkana, basic, basic], a1, right)
    moves: [play basic d]
    expect: White.score == 5 and supply == 0
    ending: Fewer runes
  A last point from an effect skips the rest of the turn:
    after: A round begins
    given: |
      set_points(4, 5, 0)
      pile(White, [neutral, neutral, basic, basic, basic], a1)
      hold(White, [odal])
    moves: [play odal a]
    expect: White.score == 5 and a1 is empty
    ending: Fewer runes
    winners: [Black]

  # Clearing up

  Runes go home when the round ends:
    after: A round begins
    given: |
      threaten()
      pile(Black, [neutral, raido, fehu, laguz], g1)
      put spare(Black, odal) in discards
      put spare(Black, uruz) in White.bag
      put spare(Black, nauthiz) in Black.hand
      put top(neutrals) in Black.hand
    moves: [play basic d]
    expect: |
      no cell in board has cell is not empty
      discards is empty and White.hand is empty and Black.hand is empty
      count(White.bag) == 10 and count(neutrals) == 19
      number_of(raido, Black.stock + Black.offer) == 2
      every kind in [fehu, laguz, odal, uruz, nauthiz, neutral] has number_of(kind, Black.bag) == 1
  A Perth limit ends with the round:
    after: A round begins
    given: |
      threaten()
      hold(White, [perth])
    moves: [play perth d, done, done]
    then:
      - given: hold(Black, [basic])
        options: 7
        decider: Black

  # Algiz

  Algiz goes in at the bottom and lifts the stack:
    after: A round begins
    given: |
      pile(Black, [basic, jera], c1)
      hold(White, [algiz])
    moves: [play algiz c]
    expect: c1 is algiz and c2 is basic and c3 is jera
  Algiz lifts only the unbroken stack, even in a column that is not open:
    after: A round begins
    given: |
      pile(Black, [basic], c1)
      pile(Black, [nauthiz, laguz], c5)
      hold(White, [algiz])
    moves: [play algiz c]
    expect: c1 is algiz and c2 is basic and c5 is nauthiz and c6 is laguz
  Algiz cannot enter a full column, or lift a Laguz:
    after: A round begins
    given: |
      block(a1..a6)
      pile(Black, [basic, laguz], b1)
      hold(White, [algiz])
    options: 5
    refused:
      play algiz a: does not fit
      play algiz b: does not fit

  # Ansuz

  Ansuz sends the rune beneath to its owner's bag, and falls:
    after: A round begins
    given: |
      pile(Black, [eihwaz], c1)
      hold(White, [ansuz])
    moves: [play ansuz c]
    expect: c1 is ansuz and number_of(eihwaz, Black.bag) == 1 and Black.score == 0
    decider: Black
  Ansuz leaves a neutral or a Laguz:
    after: A round begins
    given: |
      lay(Black, [neutral, laguz], a1, right)
      for p in players: hold(p, [ansuz])
    moves: [play ansuz a, play ansuz b]
    expect: a1 is neutral and a2 is ansuz and b1 is laguz and b2 is ansuz

  # Berkana

  Berkana in the winning line adds one point, however many there are:
    after: A round begins
    given: lay(White, [berkana, berkana, basic], a1, right)
    moves: [play basic d]
    expect: White.score == 2 and supply == 8
  Berkana outside the line adds nothing:
    after: A round begins
    given: |
      threaten()
      pile(White, [berkana], a2)
    moves: [play basic d]
    expect: White.score == 1

  # Dagaz

  Dagaz is corrupted, and does nothing on the floor:
    after: A round begins
    given: hold(White, [dagaz])
    moves: [play dagaz a]
    expect: number_of(neutral, holdings_of(White)) == 1
    decider: Black
  Dagaz copies an effect as its player's, at its level, through another Dagaz:
    after: A round begins
    given: |
      upgrade(Black, mannaz)
      pile(Black, [mannaz, dagaz], a1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    expect: number_of(neutral, Black.bag) == 2
  Dagaz copies a level 2 Gebo from its own cell:
    after: A round begins
    given: |
      upgrade(Black, gebo)
      pile(Black, [basic, gebo], a1)
      pile(Black, [basic, jera], b1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    options: [remove a2, remove b2]
    then:
      - moves: [remove a2]
        expect: a2 is dagaz and number_of(gebo, discards) == 1
  Dagaz on Ansuz takes the Ansuz:
    after: A round begins
    given: |
      pile(Black, [basic, ansuz], a1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    expect: a1 is basic and a2 is dagaz and number_of(ansuz, Black.bag) == 1
  Dagaz on Odal is judged at its own cell:
    after: A round begins
    given: |
      block(a1..a4)
      pile(Black, [odal], a5)
      hold(White, [dagaz])
    moves: [play dagaz a]
    expect: White.score == 1 and Black.score == 0
  Dagaz has a standing effect for its own owner:
    after: A round begins
    given: |
      pile(Black, [ehwaz], a1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    expect: count(White.hand) == 3
  Dagaz loses a standing effect with the rune beneath:
    after: Dagaz has a standing effect for its own owner
    given: hold_level_2(Black, gebo)
    moves: [play gebo2 b, remove a1]
    expect: a1 is dagaz and White.max_hand == 2
  Dagaz on Berkana earns the bonus:
    after: A round begins
    given: |
      block(b1..d1)
      pile(Black, [berkana], a1)
      lay(White, [dagaz, basic, basic], a2, right)
    moves: [play basic d]
    expect: White.score == 2
  Dagaz on Eihwaz scores when it is discarded:
    after: A round begins
    given: |
      pile(White, [eihwaz], a1)
      pile(Black, [dagaz], a2)
      hold(White, [gebo])
    moves: [play gebo a]
    expect: Black.score == 1 and White.score == 0
  Dagaz on Hagalz lets a neutral count:
    after: A round begins
    given: |
      pile(Black, [hagalz], e1)
      pile(White, [dagaz], e2)
      lay(White, [basic, basic, neutral], b1, right)
    moves: [play basic a]
    expect: White.score == 1
  Dagaz on Isa stays for the next round:
    after: A round begins
    given: |
      threaten()
      pile(Black, [basic, isa, dagaz], g1)
    moves: [play basic d]
    expect: g1 is isa and g2 is dagaz
  Dagaz on Laguz cannot be taken:
    after: A round begins
    given: |
      pile(Black, [laguz, dagaz], a1)
      hold(White, [gebo])
    moves: [play gebo a]
    expect: a2 is dagaz and a3 is gebo
  Dagaz on Uruz opens a hand:
    after: A round begins
    given: |
      pile(Black, [uruz], a1)
      pile(White, [dagaz], a2)
    expect: White is exposed and Black is exposed
  Dagaz on Wunjo earns the bonus:
    after: A round begins
    given: |
      threaten()
      pile(Black, [wunjo], g1)
      pile(White, [dagaz], g2)
    moves: [play basic d]
    expect: White.adds == 3 and Black.adds == 3
  Dagaz copies no Kenaz:
    after: A round begins
    given: |
      pile(White, [kenaz, kenaz], a1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    decider: Black
  Dagaz copies no placement rule:
    after: A round begins
    given: |
      pile(Black, [algiz], a1)
      hold(White, [dagaz])
    moves: [play dagaz a]
    expect: a1 is algiz and a2 is dagaz
  Dagaz on Raido takes the extra turn, and is not ethereal:
    after: A round begins
    given: |
      threaten()
      pile(Black, [raido], g1)
      hold(White, [dagaz, basic])
    moves: [play dagaz g, play basic d]
    expect: White.score == 1 and number_of(dagaz, White.bag) == 1

  # Ehwaz

  Ehwaz draws to three in the turn that it is played:
    after: A round begins
    given: hold(White, [ehwaz])
    moves: [play ehwaz a]
    expect: count(White.hand) == 3 and Black.max_hand == 2
  Ehwaz 2 draws to four:
    after: A round begins
    given: hold_level_2(White, ehwaz)
    moves: [play ehwaz2 a]
    expect: count(White.hand) == 4
  Two Ehwaz do not add up:
    after: A round begins
    given: pile(White, [ehwaz, ehwaz], a1)
    expect: White.max_hand == 3
  Ehwaz never lowers a larger hand size:
    set: {hand_size: 4}
    given: pile(White, [ehwaz], a1)
    expect: White.max_hand == 4

  # Eihwaz

  Eihwaz scores for its owner when Gebo discards it, and the round goes on:
    after: A round begins
    given: |
      pile(Black, [eihwaz], a1)
      hold(White, [gebo])
    moves: [play gebo a]
    expect: Black.score == 1 and supply == 9 and a1 is gebo
    decider: Black
  Eihwaz scores when Sowelu discards it:
    after: A round begins
    given: |
      bag_only(Black, [eihwaz])
      hold(White, [sowelu])
    moves: [play sowelu a]
    expect: Black.score == 1
  Eihwaz can win in the middle of an effect, once runes have fallen:
    after: A round begins
    given: |
      set_points(0, 5, 0)
      pile(Black, [eihwaz], a1)
      hold(White, [gebo])
    moves: [play gebo a]
    expect: a1 is gebo
    ending: Majority
    winners: [Black]

  # Fehu

  Fehu recovers one rune of either colour:
    after: A round begins
    given: |
      for p in players: put spare(p, mannaz) in discards
      hold(White, [fehu])
    moves: [play fehu a]
    options: [recover mannaz, recover their mannaz]
    then:
      - moves: [recover their mannaz]
        expect: count(discards) == 1 and some r in holdings_of(White) has r.owner == Black
        decider: Black
  Fehu 2 recovers two, and a lone target is still a decision:
    after: A round begins
    given: |
      put [spare(White, odal), spare(White, isa)] in discards
      hold_level_2(White, fehu)
    moves: [play fehu2 a, recover odal]
    options: [recover isa]
  Fehu does nothing with no discards:
    after: A round begins
    given: hold(White, [fehu])
    moves: [play fehu a]
    decider: Black
  An opponent's rune has the on-play effect and corruption of whoever plays it:
    after: A round begins
    given: |
      pile(Black, [mannaz], a1)
      put spare(Black, dagaz) in White.hand
    moves: [play their dagaz a]
    expect: |
      a2.owner == Black
      every p in players has number_of(neutral, holdings_of(p)) == 1
  An opponent's rune keeps its standing effect for its owner:
    after: A round begins
    given: put spare(Black, ehwaz) in White.hand
    moves: [play their ehwaz a]
    expect: Black.max_hand == 3 and White.max_hand == 2
  An opponent's rune stands in its owner's lines:
    after: A round begins
    given: |
      lay(Black, [basic, basic, basic], a1, right)
      put spare(Black, basic) in White.hand
    moves: [play their basic d]
    expect: Black.score == 1

  # Gebo

  Gebo discards the rune beneath, and falls:
    after: A round begins
    given: |
      pile(Black, [basic], a1)
      hold(White, [gebo])
    moves: [play gebo a]
    expect: a1 is gebo and a2 is empty and number_of(basic, discards) == 1
    decider: Black
  Gebo sends a neutral to the supply, and leaves a Laguz:
    after: A round begins
    given: |
      lay(Black, [neutral, laguz], a1, right)
      for p in players: hold(p, [gebo])
    moves: [play gebo a, play gebo b]
    expect: a1 is gebo and count(neutrals) == 20 and b1 is laguz and discards is empty
  Gebo 2 discards any adjacent rune but Laguz:
    after: A round begins
    given: |
      pile(Black, [basic, jera, inguz, basic], a1)
      lay(Black, [basic, laguz, neutral], b1, right)
      hold_level_2(White, gebo)
    moves: [play gebo2 b]
    options: [remove a1, remove a2, remove a3, remove b1]
    then:
      - moves: [remove a1]
        expect: a1 is jera and a2 is inguz and a3 is basic and a4 is empty

  # Hagalz

  Hagalz lets an adjacent neutral count:
    after: A round begins
    given: lay(White, [basic, hagalz, neutral], a1, right)
    moves: [play basic d]
    expect: White.score == 1
  Hagalz need not be in the line:
    after: A round begins
    given: |
      lay(White, [neutral, basic, basic], a1, right)
      pile(White, [hagalz], b2)
    moves: [play basic d]
    expect: White.score == 1
  A neutral does not count for a far Hagalz, or the opponent's:
    after: A round begins
    given: |
      lay(White, [neutral, basic, hagalz], a1, right)
      pile(Black, [hagalz], a2)
    moves: [play basic d]
    expect: White.score == 0
  One Hagalz does not do for two neutrals:
    after: A round begins
    given: |
      lay(White, [neutral, hagalz, neutral], a1, right)
      pile(White, [hagalz], g1)
    moves: [play basic d]
    expect: White.score == 0
  Two Hagalz do for two neutrals:
    after: A round begins
    given: |
      lay(White, [neutral, hagalz, neutral], a1, right)
      hold(White, [hagalz])
    moves: [play hagalz d]
    expect: White.score == 1

  # Inguz, Jera and Isa

  Inguz goes in the middle column, and Jera in an outer one:
    after: A round begins
    given: hold(White, [inguz, jera])
    options: [play inguz d, play jera a, play jera g]
  Each Isa stays for the next round, and they fall in order:
    after: A round begins
    given: |
      threaten()
      pile(Black, [laguz, isa, basic], g1)
      pile(White, [isa], g4)
      pile(Black, [nauthiz, isa], f4)
    moves: [play basic d]
    expect: |
      g1.owner == Black and g2.owner == White and f1 is isa
      count(cell in board where cell is not empty) == 3

  # Kenaz

  One Kenaz of each colour does nothing:
    after: A round begins
    given: for p in players do hold(p, [kenaz])
    moves: [play kenaz a, play kenaz b]
    decider: White
  The second Kenaz destroys any rune but Laguz:
    after: A round begins
    given: |
      pile(White, [kenaz], a1)
      pile(Black, [eihwaz, neutral], f1)
      pile(Black, [laguz], g1)
      hold(White, [kenaz])
    moves: [play kenaz b]
    options: [destroy a1, destroy b1, destroy f1, destroy f2]
  A destroyed rune leaves the game, and an Eihwaz scores nothing:
    after: The second Kenaz destroys any rune but Laguz
    moves: [destroy f1]
    expect: number_of(eihwaz, gone) == 1 and f1 is neutral and Black.score == 0
  A destroyed neutral goes to the supply:
    after: The second Kenaz destroys any rune but Laguz
    moves: [destroy f2]
    expect: count(neutrals) == 20
  Kenaz counts by its own colour, and its player chooses:
    after: A round begins
    given: |
      pile(Black, [kenaz], a1)
      put spare(Black, kenaz) in White.hand
    moves: [play their kenaz b]
    options: [destroy a1, destroy b1]
    decider: White

  # Laguz

  Laguz does not fall, and carries what is on it:
    after: A round begins
    given: |
      pile(Black, [basic, laguz, jera], a1)
      hold_level_2(White, gebo)
    moves: [play gebo2 b, remove a1]
    expect: a1 is empty and a2 is laguz and a3 is jera

  # Mannaz

  Mannaz gives the opponent a neutral:
    after: A round begins
    given: hold(White, [mannaz])
    moves: [play mannaz a]
    expect: number_of(neutral, Black.bag) == 1 and count(neutrals) == 19
  Mannaz 2 gives two:
    after: A round begins
    given: hold_level_2(White, mannaz)
    moves: [play mannaz2 a]
    expect: number_of(neutral, Black.bag) == 2
  An empty neutral supply gives nothing:
    after: A round begins
    given: |
      repeat 19 times: put top(neutrals) in gone
      hold_level_2(White, mannaz)
    moves: [play mannaz2 a]
    expect: number_of(neutral, Black.bag) == 1

  # Nauthiz

  Nauthiz goes on any empty cell:
    after: A round begins
    given: |
      block([a1])
      hold(White, [nauthiz])
    options: 41
    refused:
      play nauthiz a1: taken
  A dropped rune lands on a floating Nauthiz:
    after: Nauthiz goes on any empty cell
    moves: [play nauthiz d4, play basic d]
    expect: d4 is nauthiz and d5 is basic and d1 is empty
  What stood on Nauthiz falls when it goes:
    after: A dropped rune lands on a floating Nauthiz
    given: |
      pile(Black, [nauthiz], e3)
      hold_level_2(White, gebo)
    moves: [play gebo2 e, remove d4]
    expect: d1 is basic and d5 is empty and e4 is gebo
  Nauthiz in the top row closes its column:
    after: Nauthiz goes on any empty cell
    moves: [play nauthiz d6]
    refused:
      play basic d: does not fit
  Algiz lifts Nauthiz:
    after: Nauthiz goes on any empty cell
    given: hold(Black, [algiz])
    moves: [play nauthiz a2, play algiz a]
    expect: a3 is nauthiz
  Teiwaz drops Nauthiz like any rune:
    after: Nauthiz goes on any empty cell
    given: hold(Black, [teiwaz])
    moves: [play nauthiz d4, play teiwaz g, move d c]
    expect: c1 is nauthiz
  Nauthiz is ethereal:
    after: A round begins
    given: |
      threaten()
      hold(White, [nauthiz])
    moves: [play nauthiz d1]
    expect: White.score == 1 and number_of(nauthiz, White.stock + White.offer) == 1

  # Odal

  Odal scores in the top row only, and the round goes on:
    after: A round begins
    given: |
      block(a1..a4)
      for p in players: hold(p, [odal])
    moves: [play odal a, play odal a]
    expect: White.score == 0 and Black.score == 1 and a6 is odal
    decider: White
  Odal scores nothing for being lifted to the top row:
    after: A round begins
    given: |
      block(a1..a4)
      pile(White, [odal], a5)
      hold(White, [algiz])
    moves: [play algiz a]
    expect: a6 is odal and White.score == 0

  # Perth

  Perth keeps the opponent to the columns beside it:
    after: A round begins
    given: hold(White, [perth])
    moves: [play perth c]
    options: [play basic b, play basic d]
    refused:
      play basic c: Perth
  Perth does not limit an extra turn:
    after: Perth keeps the opponent to the columns beside it
    given: hold(Black, [raido, basic])
    moves: [play raido b, play basic g]
    expect: g1.owner == Black
  Perth limits Algiz and Nauthiz, which may use a column that is not open:
    after: Perth keeps the opponent to the columns beside it
    given: |
      pile(White, [nauthiz], b6)
      block(d1..d5)
      hold(Black, [algiz, nauthiz])
    options:
      - play algiz b
      - play algiz d
      - play nauthiz b1
      - play nauthiz b2
      - play nauthiz b3
      - play nauthiz b4
      - play nauthiz b5
      - play nauthiz d6
  Perth sets no limit if no column beside it is open:
    after: A round begins
    given: |
      block(b1..b6)
      hold(White, [perth])
    moves: [play perth a]
    options: 6
  A pass ends a Perth limit, so the round is not drawn:
    after: A round begins
    given: |
      hold(White, [perth])
      bag_only(White, [])
      hold(Black, [inguz])
    moves: [play perth a]
    expect: passes == 2 and lost == 0
    options: [play inguz d]
  Perth 2 forces one of the columns beside it:
    after: A round begins
    given: hold_level_2(White, perth)
    moves: [play perth2 c]
    options: [force b, force d]
    then:
      - moves: [force d]
        options: [play basic d]
  Perth 2 forces only an open column:
    after: A round begins
    given: |
      block(b1..b6)
      hold_level_2(White, perth)
    moves: [play perth2 c]
    options: [force d]

  # Raido

  Raido draws, and then takes one more turn:
    after: A round begins
    given: hold(White, [raido, basic])
    moves: [play raido a]
    expect: count(White.hand) == 2
    decider: White
    then:
      - moves: [play basic b]
        decider: Black
  Raido 2 takes the turn, and is not ethereal:
    after: A round begins
    given: |
      threaten()
      upgrade(White, raido)
      hold(White, [raido, basic])
    moves: [play raido2 g, play basic d]
    expect: White.score == 1 and number_of(raido, White.bag) == 1
  The extra turn does not carry into the next round:
    after: A round begins
    given: |
      set_points(0, 1, 0)
      threaten()
      hold(White, [raido])
    moves: [play raido d, done, done]
    then:
      - given: hold(White, [basic])
        moves: [play basic a]
        decider: Black

  # Sowelu

  Sowelu discards one rune from the opponent's bag:
    after: A round begins
    given: hold(White, [sowelu])
    moves: [play sowelu a]
    expect: count(Black.bag) == 8 and count(discards) == 1 and first(discards).owner == Black
  Sowelu 2 discards two, and a neutral goes to the supply:
    after: A round begins
    given: |
      bag_only(Black, [neutral, isa])
      hold_level_2(White, sowelu)
    moves: [play sowelu2 a]
    expect: Black.bag is empty and count(discards) == 1 and count(neutrals) == 20
  Sowelu does nothing to an empty bag:
    after: A round begins
    given: |
      bag_only(Black, [])
      hold(White, [sowelu])
    moves: [play sowelu a]
    expect: discards is empty and count(Black.hand) == 1

  # Teiwaz

  Teiwaz moves a highest rune, itself too but no Laguz, to an open column beside it:
    after: A round begins
    given: |
      pile(Black, [basic, mannaz], a1)
      pile(Black, [laguz], d1)
      block(g1..g6)
      hold(White, [teiwaz])
    moves: [play teiwaz f]
    options: [move a b, move f e, move g f]
  A moved rune's effect does not fire again:
    after: Teiwaz moves a highest rune, itself too but no Laguz, to an open column beside it
    moves: [move a b]
    expect: b1 is mannaz and a2 is empty and count(neutrals) == 14
  Teiwaz 2 moves it to any other column:
    after: A round begins
    given: hold_level_2(White, teiwaz)
    moves: [play teiwaz2 a]
    options: [move a b, move a c, move a d, move a e, move a f, move a g]

  # Thurisa

  Thurisa drops a neutral into any open column:
    after: A round begins
    given: |
      block(g1..g6)
      hold(White, [thurisa])
    moves: [play thurisa a]
    options: [drop a, drop b, drop c, drop d, drop e, drop f]
    then:
      - moves: [drop a]
        expect: a2 is neutral
        decider: Black
  Thurisa 2 drops two:
    after: A round begins
    given: hold_level_2(White, thurisa)
    moves: [play thurisa2 a, drop b, drop c]
    expect: b1 is neutral and c1 is neutral
    decider: Black
  Thurisa stops when the supply is empty:
    after: A round begins
    given: |
      repeat 19 times: put top(neutrals) in gone
      hold_level_2(White, thurisa)
    moves: [play thurisa2 a, drop b]
    decider: Black

  # Uruz

  Uruz opens the opponent's hand:
    after: A round begins
    given: hold(White, [uruz])
    moves: [play uruz a]
    expect: Black is exposed and White is not exposed
  The hand closes when Uruz leaves:
    after: Uruz opens the opponent's hand
    given: hold(Black, [gebo])
    moves: [play gebo a]
    expect: Black is not exposed

  # Wunjo

  Wunjo with no rune of its colour adjacent earns an add and a remove:
    after: A round begins
    given: |
      threaten()
      pile(White, [wunjo], g1)
      pile(Black, [wunjo], g2)
      pile(Black, [basic], f1)
    moves: [play basic d]
    expect: White.adds == 3 and White.removes == 2 and Black.adds == 2 and Black.removes == 1
  The bonus is for one shop only:
    after: Wunjo with no rune of its colour adjacent earns an add and a remove
    moves: [done, done]
    then:
      - given: |
          hold(Black, [basic])
          lay(Black, [basic, basic, basic], a1, right)
        moves: [play basic d]
        expect: White.adds == 2 and White.removes == 1
  Bonuses add up, and are earned in a drawn round too:
    after: A round begins
    given: |
      pile(White, [wunjo], e1)
      pile(Black, [wunjo], g1)
      pile(White, [dagaz], g2)
      bag_only(White, [])
      hold(Black, [])
    moves: [play basic a]
    expect: lost == 1 and White.adds == 4 and White.removes == 3
