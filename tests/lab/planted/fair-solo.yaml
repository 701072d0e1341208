# Five dice reach 18 half of the time, and crawling never does.
# Finds: nothing
rulekit: 1
name: Fair solo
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
  Summit: {when: me.height >= 18, winners: me}
  Night: {when: me.tries == 5}
