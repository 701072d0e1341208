rulekit: 1
extends: duel
catalogs:
  spells:
    ambush:
      sequence:
        shape: |
          fire  .
          fire  earth
        turned: true
        mirrored: true
      text: Your opponent loses 3 HP.
      effect: opponent.hp -= 3
