rulekit: 1
extends: elements

measures:
  over in the first pass: passes == 1
