rulekit: 1
name: Standing effects that read themselves
players: 2
stats:
  game: {heat: 0, light: 0}
rules:
  Glow:
    always: light += heat
  Warmth:
    always: heat += light  # error[circular]: A value depends on itself: `heat` uses `light` uses `heat`.
moves:
  pass:
    do: heat += 1
