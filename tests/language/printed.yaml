rulekit: 1
name: Printed numbers that are also stats
players: [Ann, Bob]
params:
  brawn: 4
zones:
  hand: {each player: true, seen by: owner}
  field: {each player: true}
stats:
  game:
    round: 1
    reset: 0
  player:
    mana: {start: 3, Bob: 4}
  piece:
    attack: {range: 0..}
    health: 0
    flying: false
    charges: {start: 2, of: relics}
statuses:
  stunned: {on: piece}
catalogs:
  creatures:
    imp: {attack: 2, health: 1, flying: yes, text: "Hits for {attack}."}
    ogre:
      attack: brawn
      health: attack + 1
      level 2: {attack: 6}
    lord:
      attack: 1
      health: 3
      while in field: |
        for other in owner.field where other != this: other.attack += printed(this.attack)
  spells: [bolt]
  relics: [wand]
definitions:
  the(kind): first(piece in pieces where piece is kind)
setup: |
  for kind in [imp, ogre, ogre, bolt, wand]: put new kind in Ann.field
moves:
  hit:
    choose: card in me.field
    do: card.health -= 1
endings:
  Never:
    when: round > 9
tests:
  A stat starts at what its entry prints:
    expect: |
      the(imp).attack == 2 and the(imp).health == 1 and the(imp) is flying
      the(ogre).attack == 4 and the(ogre).health == 5 and the(ogre) is not flying
      the(bolt).attack == 0 and the(bolt).charges == 0 and the(wand).charges == 2
    options: [hit imp, hit ogre, hit bolt, hit wand 2]
  An aura adds to it, and the printed number stays:
    given: put new lord owned by Ann in Ann.field
    expect: |
      the(imp).attack == 3 and the(lord).attack == 1
      printed(the(imp).attack) == 2 and the(imp).kind.attack == 2 and imp.attack == 2
  A move says only what has changed:
    given: the(ogre).health -= 2
    options: [hit imp, hit ogre, hit ogre (health 3), hit bolt, hit wand 2]
  A piece can be made with another value:
    given: put new lord with health = 9 in Bob.field
    expect: the(lord).health == 9 and the(lord).attack == 1
  One stat is reset:
    given: |
      the(imp).health = 7
      the(imp).attack = 7
      round = 5
      for p in players: p.mana = 0
      reset the(imp).health
      reset round
      for p in players: reset p.mana
    expect: |
      the(imp).health == 1 and the(imp).attack == 7
      round == 1 and Ann.mana == 3 and Bob.mana == 4
  Pieces are reset, beneath their auras:
    given: |
      put new lord owned by Ann in Ann.field
      for card in Ann.field:
        card.attack += 5
        card.charges = 1
        card is stunned
      reset Ann.field
      reset first(Bob.field)
    expect: |
      the(imp).attack == 3 and the(wand).charges == 2 and the(imp).charges == 0
      no card in Ann.field has card is stunned
  A new kind or level starts again:
    given: |
      let one = first(card in Ann.field where card is ogre)
      let other = last(card in Ann.field where card is ogre)
      for card in Ann.field: card.health -= 1
      one.level = 2
      other.kind = ogre
      the(imp).kind = lord
      the(wand).owner = Bob
    expect: |
      some card in Ann.field has card.level == 2 and printed(card.attack) == 6 and card.health == 7
      some card in Ann.field has card is ogre and card.level == 1 and card.health == 4
      the(lord).health == 3 and the(lord) is not flying and the(wand).health == -1
  The word is still free for a name:
    given: |
      reset = 2
      reset at most 1
    expect: reset == 1
