# Five dice reach 27 less than one time in a hundred.
# Finds: too-hard
# May find: no-skill, foregone
rulekit: 1
name: Too hard
players: 1
stats:
  player: {height: 0, tries: 0}
moves:
  climb: {do: me.height += roll(6)}
  crawl: {do: me.height += 2}
turn: |
  me takes climb or crawl
  me.tries += 1
endings:
  Summit: {when: me.height >= 27, winners: me}
  Night: {when: me.tries == 5}
