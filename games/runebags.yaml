rulekit: 1
name: Runebags
text: >
  Build a bag of runes in the shop, then drop them into the board to make a line of
  {line_length}. Each round is worth a point from a supply of {point_supply}; whoever holds more
  than half of the points that can still be won takes the game.

players:
  White: {color: white}
  Black: {color: black}

params:
  point_supply: {value: 10, range: 4..14}
  line_length: {value: 4, range: 3..5}
  hand_size: {value: 2, range: 1..4}
  offer_size: {value: 5, range: 3..7}
  shop_adds: {value: 2, range: 1..3}
  shop_removes: {value: 1, range: 0..2}
  neutral_supply: {value: 20, range: 10..30}

board: {columns: 7, rows: 6, adjacent: all}

zones:
  hand:
    each player: true
    seen by: everyone if owner is exposed else owner
  bag:
    each player: true
    seen by: owner
  offer:
    each player: true
    text: The runes on sale in this shop.
  stock:
    each player: true
    text: The shop supply.
  discards:
    text: Runes that are out until the round ends.
  neutrals:
    text: The neutral supply.
  gone:
    text: Runes that have left the game.
    shown: false

pools:
  holdings:
    zones: [hand, bag]
    each player: true

stats:
  game:
    supply: point_supply
    lost: 0
    rounds: 0
    passes: {start: 0, shown: false}
  player:
    score: 0
    adds: 0
    removes: 0
    shop_bonus: 0
    max_hand: hand_size
    exposed: false
    extra_turn: false
    shopping: {start: false, shown: false}
  piece:
    line_bonus: {start: 0, shown: false}
    bridging: {start: false, shown: false}
    lasting: {start: false, shown: false}

statuses:
  limited:
    text: Must play in one of these columns, if any of them is open.
    holds: list of columns

keywords:
  cursed: When you add it in the shop, a neutral rune goes into your bag too.
  corrupted: Each time you play it, a neutral rune goes into your bag.
  ethereal: If it is on the board when the round ends, it goes back to the shop.
  floating: Goes on any empty cell, and never falls.
  restocked: When you remove it in the shop, it goes into your shop supply.

events:
  played:
    rune: piece
  round ends:

catalogs:
  runes:
    defaults:
      in bag: 0
      in shop: 2
      fits(column): column is open
      lands(column): landing(column)
    neutral:
      glyph: ◆
      color: grey
      in shop: 0
      text: Belongs to nobody, and blocks both players.
    basic:
      glyph: ●
      in bag: 6
      in shop: 0
      text: Has no effect.
    inguz:
      glyph: ᛜ
      in bag: 2
      in shop: 0
      keywords: [restocked]
      text: Goes only in the middle column.
      fits(column): column is open and column == d
    jera:
      glyph: ᛃ
      in bag: 2
      in shop: 0
      keywords: [restocked]
      text: Goes only in an outer column.
      fits(column): column is open and column in [a, g]
    algiz:
      glyph: ᛉ
      in shop: 1
      keywords: [cursed]
      text: Goes in at the bottom of a column, and lifts the stack that stood there.
      fits(column): |
        (some cell in column has cell is empty)
        and every cell in stack(column) has cell can be moved
      lands(column): column.bottom
      before entering board: |
        for cell in reversed(stack(to.column)): put cell on above(cell)
    ansuz:
      glyph: ᚨ
      in shop: 1
      text: Sends the rune beneath it back to its owner's bag, unless that is neutral.
      when played: |
        let rune = below(this).piece
        if rune is not neutral: put rune in rune.owner.bag
    berkana:
      glyph: ᛒ
      bonus: 1
      text: A round that you win with it in a line is worth {bonus} more, however many you have.
      while on board: this.line_bonus = bonus
    dagaz:
      glyph: ᛞ
      in shop: 1
      keywords: [corrupted]
      text: Has the effect of the rune beneath it, unless that is a Kenaz.
      acts as: first(cell in ray(this, down) where cell is not dagaz)
      copies: [when played, while on board, when entering discards, when round ends]
    ehwaz:
      glyph: ᛖ
      size: 3
      level 2: {size: 4}
      text: While it is on the board, you draw up to {size} runes.
      while on board: owner.max_hand at least size
    eihwaz:
      glyph: ᛇ
      in shop: 1
      points: 1
      text: When it is discarded, its owner scores {points}.
      when entering discards: award(owner, points)
    fehu:
      glyph: ᚠ
      amount: 1
      level 2: {amount: 2}
      text: Take {amount} of either colour from the discards into your bag.
      when played: |
        repeat amount times:
          me must recover rune in discards: put rune in me.bag
    gebo:
      glyph: ᚷ
      keywords: [cursed]
      text: Discards the rune beneath it.
      level 2:
        text: Discards an adjacent rune of your choice.
      when played: |
        if level == 1: take(below(this).piece, discards)
        else:
          me must remove cell in neighbours(this) where cell can be moved:
            take(cell.piece, discards)
    hagalz:
      glyph: ᚺ
      text: One neutral rune adjacent to it counts as yours in a line.
      while on board: this is bridging
    isa:
      glyph: ᛁ
      text: Is still on the board when the next round begins.
      while on board: this is lasting
    kenaz:
      glyph: ᚲ
      text: When it makes two Kenaz of its colour on the board, destroy any rune for good.
      when played: |
        if this is kenaz and count(c in board where c is kenaz and c.owner == owner) == 2:
          me must destroy cell in board where cell can be moved:
            take(cell.piece, gone)
    laguz:
      glyph: ᛚ
      text: Nothing moves it or takes it, and it never falls.
      while on board: this cannot be moved
    mannaz:
      glyph: ᛗ
      amount: 1
      level 2: {amount: 2}
      text: Your opponent's bag gains {amount} from the neutral supply.
      when played: repeat amount times do give_neutral(opponent)
    nauthiz:
      glyph: ᚾ
      in shop: 1
      keywords: [floating, ethereal, cursed]
      text: Hangs wherever you put it.
    odal:
      glyph: ᛟ
      in shop: 1
      points: 1
      text: If it lands in the top row, you score {points}.
      when played: if above(this) is nothing then award(me, points)
    perth:
      glyph: ᛈ
      text: Your opponent must play their next rune in a column beside this one.
      level 2:
        text: Choose a column beside this one, where your opponent must play their next rune.
      when played: |
        let beside = column in columns where distance(column, this.column) == 1
        if level == 1: opponent is limited(beside) during their next turn
        else:
          me must force column in beside where column is open:
            opponent is limited([column]) during their next turn
    raido:
      glyph: ᚱ
      keywords: [ethereal]
      level 2: {keywords: []}
      text: You take the next turn too.
      when played: me.extra_turn = true
    sowelu:
      glyph: ᛊ
      amount: 1
      level 2: {amount: 2}
      text: Your opponent discards {amount} at random from their bag.
      when played: repeat amount times do take(random(opponent.bag), discards)
    teiwaz:
      glyph: ᛏ
      reach: 1
      text: Move the highest rune of a column to a column beside it.
      level 2:
        reach: 6
        text: Move the highest rune of a column to any other.
      when played: |
        me must move column in columns where peak(column) can be moved,
            target in columns where target is open and 1 <= distance(column, target) <= reach:
          put peak(column) on landing(target)
    thurisa:
      glyph: ᚦ
      amount: 1
      level 2: {amount: 2}
      text: Drop {amount} from the neutral supply into the board.
      when played: |
        repeat amount times:
          me must drop column in columns where column is open and neutrals is not empty:
            put top(neutrals) on landing(column)
    uruz:
      glyph: ᚢ
      in shop: 1
      text: While it is on the board, your opponent's hand is open.
      while on board: owner.opponent is exposed
    wunjo:
      glyph: ᚹ
      in shop: 1
      bonus: 1
      text: If the round ends with none of your runes adjacent, add and remove {bonus} more in the next shop.
      when round ends: |
        if no cell in neighbours(this) has cell.owner == owner: owner.shop_bonus += bonus

definitions:
  open(column): column.top is empty
  peak(column): last(cell in column where cell is not empty)
  landing(column): above(peak(column)) or else column.bottom
  stack(column): cell in column while cell is not empty
  hanging(cell): below(cell) is empty and cell is not floating and cell can be moved
  to_clear: cell.piece for cell in board where cell is not empty and cell is not lasting
  twin_of(rune): first(other in me.bag where other != rune and alike(other, rune))
  home_of(rune): |
    neutrals if rune is neutral else rune.owner.stock if rune is ethereal else rune.owner.bag
  allowed(column): |
    me is not limited or column in me.limited or no c in me.limited has c is open
  lines_of(p): |
    line in lines(line_length)
      where (every cell in line has cell.owner == p or cell is neutral) and bridged(p, line)
  # Each neutral needs a Hagalz of its own, so any group of them must touch at least as many.
  bridged(p, line): |
    every group in subsets(cell in line where cell is neutral) has
      count(group) <= count(h in board where h.owner == p and h is bridging
        and some cell in group has h in neighbours(cell))

rules:
  The shop:
    text: >
      Every round opens with a shop. Each player turns up {offer_size} runes from their stock at
      random. Then both, in secret and in any order, add up to {shop_adds} of those to their bag,
      remove up to {shop_removes} from it, and combine pairs. Runes not taken go back.
  The round:
    text: >
      Draw {hand_size} runes from your bag. White starts if the supply is even, and Black if it is
      odd. On your turn play a rune, carry out its effect, look for lines, and draw back up. With
      no legal play you pass. A line across, down or diagonally takes a point from the supply. If
      both players have one, or neither can play, the round is drawn and a point is lost.
  Points:
    text: Every point comes out of the supply, bonuses too. An empty supply gives none.
  Neutral runes:
    text: >
      A neutral rune that is removed, discarded or destroyed goes back to the neutral supply
      instead.
  Clearing up:
    text: >
      After a round, runes on the board, in hands and in the discards go back to their owners'
      bags. Neutral runes on the board go back to their supply; those in a hand stay with that
      player, in their bag.
  Gravity:
    text: When a rune leaves the board, those above it fall.
    when leaving board: |
      for cell in ray(from, up) where cell is not empty:
        if cell is hanging: put cell on last(c in ray(cell, down) while c is empty)

moves:
  add:
    text: Put an offered rune into your bag.
    choose: rune in me.offer
    only if:
      You have no adds left: me.adds > 0
    do: |
      me.adds -= 1
      put rune in me.bag
      if rune is cursed: give_neutral(me)
  remove:
    text: Take a rune out of your bag for good. A neutral one goes back to its supply.
    choose: rune in me.bag
    only if:
      You have no removes left: me.removes > 0
    do: |
      me.removes -= 1
      take(rune, me.stock if rune is restocked else gone)
  combine:
    text: Turn two like runes in your bag into one of level 2.
    choose: rune in me.bag
    only if:
      That rune has no higher level: rune.level < rune.top_level
      You need two of them: twin_of(rune) is not nothing
    do: |
      let twin = twin_of(rune)
      show [rune, twin]
      remove twin
      rune.level += 1
  done:
    text: Leave the shop.
    do: me is not shopping
  play:
    text: Drop a rune from your hand into a column.
    choose: rune in me.hand, column in columns
    only if:
      That rune is played on a cell, not in a column: rune is not floating
      That rune does not fit in that column: rune.fits(column)
      Perth keeps you out of that column: column is allowed
    do: play_on(rune, rune.lands(column))
  play on a cell:
    text: Put a floating rune on any empty cell.
    choose: rune in me.hand, cell in board
    only if:
      That rune is played in a column, not on a cell: rune is floating
      The cell is taken: cell is empty
      Perth keeps you out of that column: cell.column is allowed
    do: play_on(rune, cell)

setup: |
  repeat neutral_supply times: put new neutral in neutrals
  for p in players, rune in runes:
    repeat rune.in_bag times: put new rune owned by p in p.bag
    repeat rune.in_shop times: put new rune owned by p in p.stock

flow: |
  repeat:
    shop()
    play_round()
    wait "Next round"
    clear_up()

procedures:
  shop: |
    for p in players:
      p.adds = shop_adds + p.shop_bonus
      p.removes = shop_removes + p.shop_bonus
      p.shop_bonus = 0
      repeat offer_size times: put random(p.stock) in p.offer
    together:
      me is shopping
      while me is shopping: me takes add or remove or combine or done
      put me.offer in me.stock
      me.adds = 0
      me.removes = 0

  play_round: |
    rounds += 1
    for p in players: refill(p)
    let active = White if supply is even else Black
    repeat:
      let passed = false
      turn of active:
        me takes play
        else:
          say "{me} has no play, and passes."
          passed = true
          passes += 1
      let winners = p in players where lines_of(p) is not empty
      if count(winners) == 1:
        win_round(first(winners))
        stop
      if count(winners) == 2 or passed and no p in players has p can play:
        draw_round()
        stop
      if not passed: refill(active)
      if active.extra_turn: active.extra_turn = false
      else: active = active.opponent

  play_on(rune, cell): |
    put rune on cell
    if rune is corrupted: give_neutral(me)
    announce played(rune)

  refill(p): |
    repeat p.max_hand - count(p.hand) times: put random(p.bag) in p.hand

  give_neutral(p): put top(neutrals) in p.bag

  take(rune, zone): put rune in (neutrals if rune is neutral else zone)

  win_round(p): |
    say "{p} makes a line, and wins the round."
    show lines_of(p)
    award(p, 1 + highest(c.line_bonus if c.owner == p else 0 for line in lines_of(p), c in line))

  draw_round: |
    say "The round is drawn."
    supply -= 1
    lost += 1
    end_if_no_points()

  award(p, points): |
    let gain = min(points, supply)
    supply -= gain
    p.score += gain
    end_if_no_points()

  end_if_no_points: |
    if supply == 0:
      clear_up()
      end "Fewer runes"

  clear_up: |
    announce round_ends
    for rune in reversed(to_clear): force put rune in home_of(rune)
    for p in players:
      put p.hand in p.bag
      for rune in p.bag where rune.owner == p.opponent: put rune in rune.owner.bag
      p is not limited
      p.extra_turn = false
    for rune in discards: put rune in rune.owner.bag

endings:
  Majority:
    text: A player who holds more than half of the points not lost to drawn rounds wins at once.
    when: some p in players has 2 * p.score > point_supply - lost
    checked: at once
    highest: me.score
  Fewer runes:
    text: If the supply runs out with the scores level, the player with the smaller bag wins.
    highest: -count(me.bag)

# Points come first; then the lines that are still open to a player, and the start made on them.
standing: |
  100 * me.score
    + count(line in lines(line_length) where every c in line has c.owner == me or c is empty)
    + 2 * count(line in lines(2) where every c in line has c.owner == me)
    + 8 * count(line in lines(line_length - 1) where every c in line has c.owner == me)

invariants:
  Points add up: supply + White.score + Black.score + lost == point_supply
  Neutrals add up: count(rune in pieces where rune is neutral) == neutral_supply
  Runes add up: |
    every p in players has
      sum(rune.level for rune in pieces where rune.owner == p)
      == sum(rune.in_bag + rune.in_shop for rune in runes)
  Nothing hangs in the air: no cell in board has cell is hanging
  Laguz keeps its cell until the round is cleared up: |
    to_clear is empty
    or every cell in board where previous(cell is laguz) has cell.piece == previous(cell.piece)

measures:
  rounds: rounds
  drawn rounds: lost
  passes: passes

targets:
  first seat wins: 45%..55%
  draws: ..10%
  rounds: 6..10
  drawn rounds: ..1.5

tests from: runebags.tests.yaml
