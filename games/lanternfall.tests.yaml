set: {start_health: 12, first_hand: 3, income: 3, most_oil: 6, field_size: 4, midnight: 8}

procedures:
  # A seat with full oil, these cards in hand, and these creatures ready in its field.
  scene(p, held, fielded): |
    remove p.hand
    p.oil = most_oil
    for kind in held: put new kind owned by p in p.hand
    for kind in fielded: put new kind owned by p in p.field

tests:
  Each seat has its own deck:
    decks: [marsh, wardens]
    expect: |
      count(Dusk.hand) == 4 and count(Dusk.deck) == 24 and count(Dawn.deck) == 25
      count(card in Dusk.hand + Dusk.deck where card is adder) == 2
      no card in Dawn.hand + Dawn.deck has card is adder
  Oil is saved from turn to turn, up to a limit:
    given: Dusk.oil = 1
    expect: Dusk.oil == 4
    then:
      - moves: [done, done]
        expect: Dusk.oil == 6
  A creature waits a turn unless it is swift:
    given: |
      scene(Dusk, [lamplighter, cinder_fox], [])
      remove Dusk.deck
      scene(Dawn, [], [])
    moves: [play lamplighter, play cinder_fox]
    options: [attack cinder_fox Dawn, done]
    refused: {attack lamplighter Dawn: only just arrived}
  A field holds four:
    given: scene(Dusk, [adder], [wisp, wisp, wisp, wisp])
    refused: {play adder: field is full}
  A guard stops all but fliers:
    given: |
      scene(Dusk, [], [old_pike, ash_moth])
      scene(Dawn, [], [adder])
    refused: {attack old_pike Dawn: guarded}
    then:
      - moves: [attack ash_moth Dawn]
        expect: Dawn.health == 12 - ash_moth.attack
        refused: {attack ash_moth Dawn: already attacked}
  A creature that has attacked does not guard:
    given: |
      scene(Dusk, [], [old_pike])
      scene(Dawn, [], [])
    moves: [attack old_pike Dawn, done]
    then:
      - given: put new wisp owned by Dawn in Dawn.field
        moves: [attack wisp Dusk]
        expect: Dusk.health == 11
  A steady one does:
    given: |
      scene(Dusk, [], [watchdog])
      scene(Dawn, [], [])
    moves: [attack watchdog Dawn, done]
    then:
      - given: put new wisp owned by Dawn in Dawn.field
        refused: {attack wisp Dusk: guarded}
  Venom kills whatever it wounds:
    given: |
      scene(Dusk, [], [adder])
      scene(Dawn, [], [old_pike])
    moves: [attack adder their old_pike]
    expect: creatures is empty and first(Dawn.discards).health == old_pike.health
  A spell may be aimed at a creature or a lantern:
    given: |
      scene(Dusk, [singe, singe, drown], [])
      scene(Dawn, [], [old_pike])
    moves: [play singe Dawn, play singe their old_pike]
    expect: Dawn.health == 10 and first(Dawn.field).health == old_pike.health - 2
    refused: {play drown Dawn: cannot be aimed}
  A wounded creature falls with the one that shielded it:
    given: |
      scene(Dusk, [drown], [])
      scene(Dawn, [], [shield_bearer, wisp])
      last(Dawn.field).health -= 1
    expect: last(Dawn.field).health == 1
    then:
      - moves: [play drown their shield_bearer]
        expect: Dawn.field is empty and count(Dawn.discards) == 1
  One death sets off another:
    given: |
      scene(Dusk, [], [puffball, fen_witch])
      scene(Dawn, [], [old_pike, mudlark])
    moves: [attack puffball their old_pike]
    expect: |
      count(Dawn.field) == 1 and count(Dawn.hand) == 1
      Dawn.health == 11
  Toad Mother leaves as many Wisps as there is room for:
    given: |
      scene(Dusk, [], [toad_mother, adder, adder, adder])
      scene(Dawn, [], [old_pike])
    moves: [attack toad_mother their old_pike]
    expect: count(card in Dusk.field where card is wisp) == 1
  Snuff answers a card as it is played:
    given: |
      scene(Dusk, [flare], [])
      scene(Dawn, [snuff, backdraft], [])
    moves: [play flare Dawn]
    options: [answer snuff, skip]
    decider: Dawn
    then:
      - moves: [answer snuff]
        expect: |
          Dawn.health == 12 and Dawn.oil == 6 - snuff.cost and Dusk.oil == 6 - flare.cost
          count(Dusk.discards) == 1 and table is empty
        decider: Dusk
  A response needs oil:
    given: |
      scene(Dusk, [flare], [])
      scene(Dawn, [snuff], [])
      Dawn.oil = 0
    moves: [play flare Dawn]
    expect: Dawn.health == 9
  An attacker that is killed first does no harm:
    given: |
      scene(Dusk, [], [ash_moth])
      scene(Dawn, [backdraft], [])
    moves: [attack ash_moth Dawn, answer backdraft]
    expect: Dawn.health == 12 and Dusk.field is empty
  After midnight the lanterns gutter:
    given: |
      scene(Dawn, [], [])
      round = 7
      Dusk.health = 3
    moves: [done, done]
    expect: Dusk.health == 2
    then:
      - moves: [done, done]
        ending: Lights out
        winners: [Dawn]
