# Every card adds 4 on average.
# Finds: nothing
# May find: no-skill, seat-advantage P2
rulekit: 1
name: Even market
players: 2
stats:
  player: {score: 0, turns: 0}
catalogs:
  cards:
    apple: {effect: me.score += roll(7)}
    pear: {effect: me.score += roll(7)}
    plum: {effect: me.score += 8 - roll(7)}
    fig: {effect: me.score += roll(5) + roll(3) - 1}
moves:
  take:
    choose: card in cards
    do: |
      card.effect()
      me.turns += 1
endings:
  Dusk:
    when: every p in players has p.turns == 6
    highest: me.score
