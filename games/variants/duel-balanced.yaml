rulekit: 1
extends: ../duel.yaml
name: Duel, balanced

params:
  start_hp: {value: 24, range: 10..24}
  max_hp: {value: 24, range: 24..30}
  heal_amount: {value: 3, range: 1..4}
  burn_damage: 2
  frostfire_damage: 1

# Only damage wins, so a spell that did none was not worth the runes. Each of those now stings too.
catalogs:
  spells:
    flood:
      sting: 1
      text: Your opponent loses {sting} HP, and their territory is closed to them for a turn.
    scour:
      sting: 2
      text: Your opponent loses {sting} HP. Erase any one rune.
    cultivate:
      sting: 1
      text: Your opponent loses {sting} HP. Write one more rune, at once.
    desecrate:
      sting: 2
      text: Your opponent loses {sting} HP, and their territory is open to you for your next turn.
    flow:
      sting: 1
      text: Your opponent loses {sting} HP. Move any rune to an empty cell beside it.

moves:
  cast:
    do: |
      remove spell
      opponent.hp -= spell.sting
      spell.effect()

tests:
  Flood stings as well:
    moves: [write water c4, write water d4, write water e4, cast flood]
    expect: |
      South.hp == start_hp - flood.sting
      South is flooded
