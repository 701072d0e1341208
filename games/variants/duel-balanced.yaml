rulekit: 1
extends: duel
name: Duel, balanced

params:
  start_hp: {value: 15, range: 3..20}
  max_hp: {value: 20, range: 20..25}
  heal_amount: {value: 3, range: 1..4}
  frostfire_damage: 1

catalogs:
  spells:
    defaults:
      sting: 0
    flood:
      sting: 1
    scour:
      sting: 2
    cultivate:
      sting: 1
    desecrate:
      sting: 2
    flow:
      sting: 1

moves:
  cast:
    do: |
      remove spell
      opponent.hp -= spell.sting
      spell.effect()
