# There is no chance. A Farm scores twice what a Coin does, but `standing` shows only coins.
# Equal players draw.
# Finds: dominant farm, weak coin
# May find: drawish, unused coin
rulekit: 1
name: Slow payoff
players: 2
stats:
  player: {coins: 0, fields: 0, turns: 0}
catalogs:
  cards:
    coin: {effect: me.coins += 1}
    farm: {effect: me.fields += 1}
moves:
  take:
    choose: card in cards
    do: |
      card.effect()
      me.turns += 1
standing: me.coins
endings:
  Harvest:
    when: every p in players has p.turns == 20
    highest: me.coins + 2 * me.fields
