rulekit: 1
extends: ../runebags.yaml
name: Runebags, more cursed

catalogs:
  runes:
    raido:
      keywords: [ethereal, cursed]
      level 2: {keywords: [cursed]}
    teiwaz:
      keywords: [cursed]

tests:
  Raido and Teiwaz each bring a neutral rune:
    given: for rune in White.stock where rune.kind not in [raido, teiwaz] do put rune in gone
    moves: [add raido, add teiwaz]
    expect: count(rune in White.bag where rune is neutral) == 2
