rulekit: 1
name: A piece or a player
players: [Ann, Bob]
zones:
  field: {each player: true}
stats:
  game:
    latest: {holds: piece or player}
    struck: {holds: list of pieces or players}
    screams: 0
    onlookers: 0
  player:
    health: 10
    warded: false
  piece:
    health: 0
    attack: 0
    warded: false
keywords: [flying]
events:
  hurt:
    victim: piece or player
    amount: number
catalogs:
  creatures:
    imp:
      attack: 1
      health: 2
      keywords: [flying]
      when hurt: screams += 1
    ogre:
      attack: 3
      health: 5
      when any hurt in field: onlookers += 1
      effect(target): damage(target, this.attack)
    idol:
      health: 1
      while in field: |
        for target in [this, owner]: target.health += 10
procedures:
  damage(target, n): |
    announce hurt(target, n): victim.health -= amount
    latest = target
    struck += target
    if target is a piece and target.health <= 0: remove target
definitions:
  anything: Ann.field + Bob.field + players
setup: |
  put new ogre owned by Ann in Ann.field
  for n in 1..2: put new imp owned by Bob in Bob.field
moves:
  burn:
    choose: target in anything
    only if:
      It is warded: target is not warded
    do: damage(target, 1)
  smash:
    choose: card in me.field where card is ogre, target in anything where target.owner != me
    do: card.effect(target)
  ward:
    choose: target in me.field + me
    do: target is warded
  haunt:
    do: |
      opponent may heal target in opponent + opponent.field where target is not flying:
        reset target.health
        say "{target} is healed"
endings:
  Dead:
    when: some p in players has p.health <= 0
    winners: p in players where p.health > 0
tests:
  Pieces and players are on offer together:
    options: [burn ogre, burn their imp, burn Ann, burn Bob, smash ogre their imp, smash ogre Bob,
              ward ogre, ward Ann, haunt]
  A player is hurt:
    moves: [smash ogre Bob]
    expect: |
      Bob.health == 7 and screams == 0 and onlookers == 1
      latest == Bob and latest is a player and latest is not a piece and latest in players
      latest.health == 7 and latest.attack == 0 and latest.owner == Bob and latest is not imp
  A piece is hurt:
    moves: [burn their imp]
    expect: |
      Bob.health == 10 and screams == 1 and onlookers == 1
      latest is a piece and latest is imp and latest is flying and latest in Bob.field
      latest.health == 1 and latest.owner == Bob and latest != Bob and latest not in players
  A stat forgets a piece that dies, and keeps a player:
    moves: [burn Ann, burn Bob, smash ogre their imp]
    expect: latest is nothing and struck == [Ann, Bob] and count(Bob.field) == 1
  A flag that both have:
    moves: [ward Ann, ward imp]
    expect: Ann is warded and count(card in Bob.field where card is warded) == 1
    refused:
      burn Ann: It is warded
  A standing effect on either:
    given: put new idol owned by Bob in Bob.field
    expect: Bob.health == 20 and Ann.health == 10 and some card in Bob.field has card.health == 11
  A choice inside an effect:
    given: Bob.health = 3
    moves: [haunt]
    options: [heal Bob, skip]
    then:
      - moves: [heal Bob]
        expect: Bob.health == 10
