# The tests of duel.yaml. Run them with `rulekit validate duel`.

# The values that these tests were written for. They keep them when you tune the game; a test of
# your own values goes under `tests:` in the rule file.
set:
  start_hp: 10
  max_hp: 10
  heal_amount: 1
  burn_damage: 1
  frostfire_damage: 2
  frostfire_heal: 1
  territory_rows: 2
  board_size: 8
  spells.heal.sequence: [water, earth, water]
  spells.burn.sequence: [fire, fire, fire]
  spells.frostfire.sequence: [fire, fire, water]
  spells.flood.sequence: [water, water, water]
  spells.scour.sequence: [air, air, fire]
  spells.cultivate.sequence: [earth, earth, water]
  spells.desecrate.sequence: [earth, fire, air]
  spells.flow.sequence: [air, air, water]

procedures:
  # Puts runes on the board, starting at a cell and going one way.
  lay(kinds, start, way): |
    let cell = start
    for kind in kinds:
      put new kind on cell
      written += 1
      cell = step(cell, way)

  # Fills every other cell with earth, which completes no sequence with earth or air.
  fill_all_but(cells): |
    for cell in board where cell is empty and cell not in cells: lay([earth], cell, up)

tests:
  The rule sheet's example:
    options: 192
    then:
      - moves: [write water b8]
        options: 192
      - moves: [write water b6]
        options: 184
      - moves: [write earth c7]
        options: 188
      - moves: [write fire f6]
        options: 176
      - moves: [write water d7]
        options: 184
      - moves: [write fire f5]
        options: 168
      - moves: [write earth b7]
        options: [cast heal, cast cultivate, done]
      - moves: [cast heal]
        options: 2
      - moves: [cast cultivate]
        options: 164
      - moves: [write fire f7]
        options: 2
      - moves: [cast burn]
        expect: North.hp == 10 and South.hp == 9
        options: 180
        decider: South

  # Writing

  North starts, and writes anywhere but in the bottom two rows:
    refused:
      write fire a2: opponent's territory
    decider: North
  South writes anywhere but in the top two rows, and not over a rune:
    moves: [write fire d4]
    refused:
      write fire a7: opponent's territory
      write air d4: taken
  The board and the territories can be resized:
    set: {board_size: 6, territory_rows: 1}
    expect: count(North.territory) == 6 and a6 in North.territory and a1 in South.territory
    options: 120

  # Earning spells

  A sequence counts in either direction, across and down:
    given: |
      lay([fire, fire], b5, right)
      lay([fire, fire], e5, right)
      lay([fire, fire], d3, up)
      lay([fire, fire], d6, up)
    moves: [write water d5]
    expect: count(earned) == 4
    options: [cast frostfire, done]
  A diagonal earns nothing:
    given: lay([fire, fire], a3, up_right)
    moves: [write fire c5]
    decider: South
  A sequence may hold the other player's runes, and reach into their territory:
    moves: [write air h8, write fire a1, write air h6, write fire a2, write fire a3]
    options: [cast burn, done]
    decider: North
  A sequence that was already complete earns nothing:
    given: lay([fire, fire, fire], a5, right)
    moves: [write earth d5]
    decider: South
  A palindrome counts once:
    given: lay([water, earth], a5, right)
    moves: [write water c5]
    expect: count(earned) == 1
  Two runs of one spell earn two casts, and the turn ends with the last:
    given: lay([fire], a5, right)
    moves: [write fire b5, write fire d5, write fire c5, cast burn, cast burn]
    expect: South.hp == 8
    decider: South
  Done gives up what is left:
    given: lay([fire, fire], a5, right)
    moves: [write fire c5, done]
    expect: South.hp == 10 and earned is empty
    decider: South
  A cast stays earned when its runes are erased:
    given: |
      lay([fire, fire], a5, right)
      lay([air, air], c3, up)
    moves: [write fire c5, cast scour, erase c5, cast burn]
    expect: South.hp == 9

  # Heal, Burn and Frostfire

  Heal gives 1 HP:
    given: |
      North.hp = 5
      lay([water, earth], a5, right)
    moves: [write water c5, cast heal]
    expect: North.hp == 6
  Heal can be cast at full HP, to no effect:
    after: A palindrome counts once
    moves: [cast heal]
    expect: North.hp == 10
  Burn takes 1 HP:
    given: lay([fire, fire], a5, right)
    moves: [write fire c5, cast burn]
    expect: North.hp == 10 and South.hp == 9
  Frostfire takes 2 HP and gives 1:
    given: |
      North.hp = 5
      lay([fire, fire], a5, right)
    moves: [write water c5, cast frostfire]
    expect: North.hp == 6 and South.hp == 8
  A killing Frostfire ends the game before it heals:
    given: |
      North.hp = 5
      South.hp = 1
      lay([fire, fire], a5, right)
    moves: [write water c5, cast frostfire]
    expect: North.hp == 5 and South.hp == 0
    ending: Defeated
    winners: [North]

  # Flood and Desecrate

  Flood closes the opponent's territory:
    given: lay([water, water], a5, right)
    moves: [write water c5, cast flood]
    refused:
      write fire a1: flooded
  Flood lasts one turn:
    after: Flood closes the opponent's territory
    moves: [write air h3, write air h8, write fire a1]
    expect: a1 is fire
  Flood covers the extra rune of a Cultivate:
    after: Flood closes the opponent's territory
    given: lay([earth, earth], f3, right)
    moves: [write water h3, cast cultivate]
    refused:
      write fire a1: flooded
  A second Flood in one turn adds nothing:
    given: lay([water], a5, right)
    moves: [write water b5, write water d5, write water c5, cast flood, cast flood]
    expect: South is flooded
    then:
      - moves: [write air h3, write air h8]
        expect: South is not flooded
  Desecrate opens the opponent's territory:
    given: lay([earth, fire], a5, right)
    moves: [write air c5, cast desecrate, write air h3]
    options: 240
  Desecrate lasts one turn:
    after: Desecrate opens the opponent's territory
    moves: [write fire a1, write fire h1]
    refused:
      write fire c1: opponent's territory
  Desecrate covers the extra rune of a Cultivate:
    after: Desecrate opens the opponent's territory
    given: lay([earth, earth], a1, right)
    moves: [write water c1, cast cultivate, write fire h1]
    expect: h1 is fire
  Desecrate cast in a desecrating turn covers the next:
    after: Desecrate opens the opponent's territory
    given: lay([earth, fire], a1, right)
    moves: [write air c1, cast desecrate, write fire h6, write fire h1]
    expect: h1 is fire
  Desecrate does nothing in the turn in which it is cast:
    given: |
      lay([fire, air], b5, right)
      lay([earth, water], a6, up)
    moves: [write earth a5, cast desecrate, cast cultivate]
    refused:
      write fire a1: opponent's territory
  A second Desecrate in one turn adds nothing:
    given: |
      lay([earth, fire], a5, right)
      lay([earth, fire], c3, up)
    moves: [write air c5, cast desecrate, cast desecrate, write air h3, write air h1, write air f3]
    expect: North is not desecrating
  A flooded player who desecrates can write in the opponent's territory:
    given: |
      lay([earth, fire], a5, right)
      lay([water, water], f3, right)
    moves: [write air c5, cast desecrate, write water h3, cast flood]
    refused:
      write fire a8: flooded
    then:
      - moves: [write fire a1]
        expect: a1 is fire

  # Scour, Flow and Cultivate

  Scour erases any rune, even the one just written:
    given: |
      lay([air, air], a5, right)
      lay([earth], h1, up)
    moves: [write fire c5, cast scour]
    options: [erase a5, erase b5, erase c5, erase h1]
    then:
      - moves: [erase h1]
        expect: h1 is empty
  Scour does nothing on an empty board:
    given: lay([air, air], a5, right)
    moves: [write fire c5]
    then:
      - given: |
          remove a5..c5
          erased += 3
        moves: [cast scour]
        decider: South
  Flow moves any rune one step to an empty cell, in any territory:
    given: |
      lay([air, air], a8, right)
      lay([earth], h1, up)
    moves: [write water c8, cast flow]
    options: [move a8 a7, move b8 b7, move c8 c7, move c8 d8, move h1 g1, move h1 h2]
    then:
      - moves: [move h1 g1]
        expect: h1 is empty and g1 is earth
  A rune that flows into a sequence earns nothing:
    given: |
      lay([air, air], a8, right)
      lay([fire, fire], a5, right)
      lay([fire], d5, up)
    moves: [write water c8, cast flow, move d5 c5]
    expect: c5 is fire and South.hp == 10
    decider: South
  Flow does nothing on a full board:
    given: |
      lay([air, air], a8, right)
      fill_all_but([c8])
    moves: [write water c8, cast flow]
    options: [cast cultivate, done]
  Cultivate writes again, and its casts join those that wait:
    given: |
      North.hp = 5
      lay([earth, earth], a5, right)
      lay([water, earth], c3, up)
      lay([fire, fire], f8, right)
    moves: [write water c5, cast cultivate, write fire h8]
    options: [cast heal, cast burn, done]

  # The draw

  A player with nowhere to write draws, with room left in the other territory:
    given: fill_all_but([a5, a8])
    moves: [write air a5]
    ending: No room to write
    winners: []
  A Cultivate with nowhere to write draws:
    given: fill_all_but([a8, a1])
    moves: [write water a8, cast cultivate]
    ending: No room to write
  A Flood that leaves nowhere to write draws:
    given: |
      lay([water, water], a8, right)
      fill_all_but([c8, a1])
    moves: [write water c8, cast flood, done]
    expect: a1 is empty
    ending: No room to write
