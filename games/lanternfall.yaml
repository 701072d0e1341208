rulekit: 1
name: Lanternfall
text: >
  Put out your rival's lantern before they put out yours. On your turn you gain {income} oil and
  draw a card. Then spend oil on cards, and attack. Creatures that stay at home guard your lantern.
  Oil that you save, up to {most_oil}, can pay for a greater card, or for a response in your
  rival's turn.

players: [Dusk, Dawn]

params:
  start_health: {value: 12, range: 8..20, text: Of each lantern.}
  first_hand: {value: 3, range: 2..6, Dawn: 5}
  first_oil: {value: 0, range: 0..4, Dawn: 1}
  income: {value: 3, range: 2..4}
  most_oil: {value: 6, range: 5..9}
  field_size: {value: 4, range: 3..6, text: The most creatures that a player may have.}
  midnight: {value: 8, range: 6..14, text: The round in which the lanterns start to gutter.}

# Two decks of 28, and room for Wisps. A smaller game is quicker for the bots.
limits: {pieces: 72}

zones:
  deck: {each player: true, ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  field: {each player: true, lies: in a row}
  discards: {each player: true, lies: stacked}
  table: {text: A card waits here while it may be answered.}

pools:
  undrawn: {zones: [deck, hand], each player: true}

stats:
  game:
    round: 1
  player:
    health: {start: start_health, text: Your lantern's.}
    oil: {start: first_oil, range: 0..most_oil}
  piece:
    attack: {range: 0..}
    health: 0

statuses:
  waking: {on: piece, text: "It has just arrived, and cannot attack yet."}
  away: {on: piece, text: "It has attacked, and does not guard until its owner's next turn."}

keywords:
  swift: May attack in the turn that it is played.
  flying: Only guards that fly can stop it.
  steady: Guards even when it is away.
  venom: Kills any creature that it wounds in a fight.

catalogs from: {cards: lanternfall.csv}

catalogs:
  types: [creature, spell, response]
  aims: [enemy, ally, anything, attacker, newcomer]

faces:
  cards: {top left: cost, bottom left: attack, bottom right: health}

# The sheet has a column of counts for each.
decks:
  moths: {color: darkorange, text: "Quick and frail. Fly over the guards, and burn what is left."}
  marsh: {color: seagreen, text: "Glad to trade. Its creatures are at their worst when they die."}
  wardens: {color: steelblue, text: "Hold the line. Its creatures make one another stronger."}

definitions:
  creatures: Dusk.field + Dawn.field
  affordable(card): card.cost <= card.owner.oil
  guards(guard, raider): >
    (guard is not away or guard is steady) and (guard is flying or raider is not flying)
  fits(card, target): >
    card.target == anything
    or card.target == enemy and target in opponent.field
    or card.target == ally and target in me.field

events:
  played: {card: piece}
  dies: {card: piece}

procedures:
  draw(p, n): |
    repeat n times: put top(p.deck) in p.hand
  summon(p, kind): |
    if count(p.field) < field_size: put new kind owned by p in p.field
  send(card, zone): |
    put card in zone
    reset card
  pay(card): |
    card.owner.oil -= card.cost
    put card in table
  answer(aim, target): |
    opponent may answer card in opponent.hand where card.target == aim and card is affordable:
      pay(card)
      card.effect(target)
      put card in opponent.discards
      bury()
  strike(card, target): |
    if card is venom and card.attack > 0 and target is a piece: target.health at most 0
    else: target.health -= card.attack
  bury: |
    while some card in creatures has card.health <= 0:
      let dead = card in creatures where card.health <= 0
      for card in dead: send(card, card.owner.discards)
      for card in dead:
        announce dies(card)
        if card is wisp: remove card

rules:
  Responses:
    text: >
      When your rival plays a card or attacks, you may answer with one response that fits, if you
      have the oil. It happens first, and cannot itself be answered.
    before played: |
      answer(newcomer, card)
      if card not in table: cancel
  Arriving:
    when entering field: if piece is not swift then piece is waking until their next turn
  Midnight:
    text: >
      From round {midnight}, your lantern loses health as your turn starts: 1, then 2, and so on.
    when turn starts: me.health -= max(round + 1 - midnight, 0)

moves:
  play:
    text: Pay for a creature, or for a spell that needs no target.
    choose: card in me.hand where card.target == nothing
    only if:
      You do not have the oil: card is affordable
      Your field is full: card.type != creature or count(me.field) < field_size
    do: |
      pay(card)
      announce played(card): put card in (me.field if card.type == creature else me.discards)
      bury()
  play at a target:
    text: Pay for a spell, and say what it is aimed at.
    choose: card in me.hand where card.target != nothing, target in creatures + players
    only if:
      A response is played in your rival's turn: card.type != response
      You do not have the oil: card is affordable
      It cannot be aimed at that: fits(card, target)
    do: |
      pay(card)
      announce played(card):
        card.effect(target)
        put card in me.discards
      bury()
  attack:
    text: >
      Send a creature against any enemy creature, or against the lantern if nothing guards it.
      Creatures that fight wound each other, and wounds last.
    choose: card in me.field, target in opponent.field + opponent
    only if:
      It has only just arrived: card is not waking
      It has already attacked: card is not away
      The lantern is guarded: target is a piece or no guard in opponent.field has guards(guard, card)
    do: |
      card is away until their next turn
      answer(attacker, card)
      if card in me.field:
        strike(card, target)
        if target is a piece: strike(target, card)
        bury()

setup: |
  for p in players:
    deal deck_of(p) into p.deck
    shuffle p.deck
    draw(p, p.first_hand)

turn: |
  me.oil += income
  draw(me, 1)
  if me.health > 0: me takes play or attack until done
  if me == Dawn: round += 1

endings:
  Lights out:
    text: A player whose lantern has no health left loses. If both go out together, it is a draw.
    when: some p in players has p.health <= 0
    winners: p in players where p.health > 0

standing: me.health + 2 * count(me.hand) + sum(card.attack + card.health for card in me.field)

measures:
  rounds: round

targets:
  first seat wins: 45%..55%
  rounds: 7..12

invariants:
  No field is too full: every p in players has count(p.field) <= field_size
  Only creatures stay in play: every card in creatures has card.type == creature
  Nobody holds another's card: >
    every p in players, card in p.deck + p.hand + p.field + p.discards has card.owner == p
  Cards out of play are as printed: >
    every p in players, card in p.hand + p.discards has card.health == printed(card.health)
  At most one card waits to be answered: count(table) <= 1

tests from: lanternfall.tests.yaml
