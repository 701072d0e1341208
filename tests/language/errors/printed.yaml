rulekit: 1
name: Mistakes with printed stats
players: 2
zones: [field]
stats:
  game:
    round: 0
  piece:
    attack: {range: 0..9}
    marks: {holds: list of numbers}
    tired: {start: false, of: creature}  # error[unknown-name]: Did you mean `creatures`?
    power: might  # error[unknown-name]: a stat `might` starts at its entry's `might`
catalogs:
  creatures:
    imp:
      might: 1
      attack: 12  # error[out-of-range]: starts at 12 here, outside its range of `0..9`
      marks: [1]  # error[duplicate-name]: cannot start from a field that is a list
      effect: round += attack  # error[not-allowed-here]: Write `this.attack`, or `printed(this.attack)`.
    ogre:
      attack: round  # error[not-constant]: The printed `attack` must be known before the game starts
moves:
  play:
    choose: card in field
    do: |
      card.effect()
      reset me  # error[wrong-type]: Only a stat or a piece can be reset
      round = printed(round)  # error[wrong-type]: this is not such a stat
