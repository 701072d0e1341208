rulekit: 1
name: Shapes of entries
players: [Ann, Bob]
board: {columns: 4, rows: 4}
catalogs:
  runes:
    fire: {glyph: ▲}
    water:
    circle: {shape: water}
  spells:
    burn: {sequence: [fire, fire, water]}
    hook:
      sequence:
        shape: |
          fire  .
          fire  water
        turned: true
shapes:
  pair: {shape: fire x, turned: true}
  gap: ▲_▲
moves:
  write:
    choose: rune in runes, cell in board where cell is empty
    do: put new rune on cell
tests:
  A list of entries and a shape share a field:
    moves: [write fire a1, write fire b1, write water c1, write water b2]
    expect: |
      count(runs(burn.sequence)) == 1 and count(runs(hook.sequence)) == 1
      count(run for spell in spells, run in runs(spell.sequence, b1)) == 2
      first(runs(hook.sequence)) == [a1, b1, b2]
  A mirror image is not matched unless the file says so:
    moves: [write fire b1, write fire c1, write water b2]
    expect: runs(hook.sequence) is empty
  The same cells are matched once:
    moves: [write fire a1, write fire b1]
    expect: count(matches(pair)) == 1
  A cell may have to be empty:
    moves: [write fire a1, write fire c1, write fire a2, write water b2, write fire c2]
    expect: count(matches(gap)) == 1
  A field called shape that holds a value stays one:
    expect: circle.shape == water
