rulekit: 1
name: Duel
text: >
  Two mages write runes on one grid. A rune that completes a sequence, across or down and in
  either direction, earns its spell, whoever wrote the other runes. Write in your own territory
  or in no man's land, and bring your opponent from {start_hp} HP to 0.

players:
  North: {color: teal}
  South: {color: purple}

params:
  start_hp: {value: 10, range: 3..10}
  max_hp: {value: 10, range: 10..15}
  heal_amount: {value: 1, range: 1..3}
  burn_damage: {value: 1, range: 1..5}
  frostfire_damage: {value: 2, range: 1..4}
  frostfire_heal: {value: 1, range: 0..2}
  territory_rows: {value: 2, range: 1..3}
  board_size: {value: 8, range: 6..10}

board:
  columns: board_size
  rows: board_size
  regions:
    territory:
      North: rows(board_size - territory_rows + 1..board_size)
      South: rows(1..territory_rows)

zones:
  earned:
    text: Spells waiting to be cast this turn.

stats:
  player:
    hp:
      start: start_hp
      range: 0..max_hp
  game:
    written: {start: 0, shown: false}
    erased: {start: 0, shown: false}
    turns: {start: 0, shown: false}

statuses:
  flooded:
    text: Cannot write in their own territory.
  desecrating:
    text: May write in their opponent's territory.

catalogs:
  runes:
    fire: {glyph: ▲, color: red}
    water: {glyph: ▼, color: blue}
    earth: {glyph: ■, color: green}
    air: {glyph: ○, color: gold}

  # The rule sheet's pictures of the sequences are lost. These sequences are this project's own.
  spells:
    heal:
      sequence: [water, earth, water]
      text: You gain {heal_amount} HP.
      effect: me.hp += heal_amount
    burn:
      sequence: [fire, fire, fire]
      text: Your opponent loses {burn_damage} HP.
      effect: opponent.hp -= burn_damage
    frostfire:
      sequence: [fire, fire, water]
      text: Your opponent loses {frostfire_damage} HP. You gain {frostfire_heal} HP.
      effect: |
        opponent.hp -= frostfire_damage
        me.hp += frostfire_heal
    flood:
      sequence: [water, water, water]
      text: Your opponent's territory is closed to them for their next turn.
      effect: opponent is flooded during their next turn
    scour:
      sequence: [air, air, fire]
      text: Erase any one rune.
      effect: |
        me must erase cell in board where cell is not empty:
          remove cell
          erased += 1
    cultivate:
      sequence: [earth, earth, water]
      text: Write one more rune, at once.
      effect: write_a_rune()
    desecrate:
      sequence: [earth, fire, air]
      text: Your opponent's territory is open to you for your next turn.
      effect: me is desecrating during my next turn
    flow:
      sequence: [air, air, water]
      text: Move any rune to an empty cell beside it.
      effect: |
        me must move cell in board where cell is not empty,
            target in neighbours(cell) where target is empty:
          put cell on target

moves:
  write:
    text: Write a rune in an empty cell, and earn a spell for each sequence that it completes.
    choose: rune in runes, cell in board
    only if:
      The cell is taken: cell is empty
      That is your opponent's territory: cell not in opponent.territory or me is desecrating
      Your territory is flooded: cell not in me.territory or me is not flooded
    do: |
      put new rune on cell
      written += 1
      for spell in spells, run in runs(spell.sequence, cell):
        show run
        put new spell in earned
  cast:
    text: Cast a spell that you have earned.
    choose: spell in earned
    do: |
      remove spell
      spell.effect()
  done:
    text: Give up the spells that you have not cast.
    do: remove earned

procedures:
  write_a_rune: |
    me takes write
    else: end "No room to write"

turn: |
  turns += 1
  write_a_rune()
  until earned is empty: me takes cast or done

endings:
  Defeated:
    text: A player at 0 HP loses at once.
    when: some p in players has p.hp == 0
    checked: at once
    winners: p in players where p.hp > 0
  No room to write:
    text: If a player must write and has nowhere to, the game is a draw.

standing: me.hp - opponent.hp

invariants:
  HP stays in bounds: every p in players has 0 <= p.hp <= max_hp
  Runes are written only in open cells: |
    written == previous(written)
    or every c in board where c is not empty and previous(c is empty) has
      open_to(North if previous(turns) is odd else South, c)
  Flood and Desecrate do not outlast their turn: |
    let idle = South if turns is odd else North
    idle is not flooded and idle is not desecrating
  Every rune is accounted for: count(c in board where c is not empty) == written - erased

definitions:
  open_to(p, cell): |
    (cell not in p.opponent.territory or previous(p is desecrating))
    and (cell not in p.territory or previous(p is not flooded))

measures:
  turns: turns

targets:
  first seat wins: 45%..55%
  draws: ..30%
  turns: 33..60
  cast burn: 0.5..6

tests from: duel.tests.yaml
