"""Every limit on a rule file, by name. The stage that meets one refuses with its figure."""

# Reading
MAX_FILE_BYTES = 1024 * 1024
MAX_TOTAL_BYTES = 4 * MAX_FILE_BYTES  # a game's files together
MAX_FILES = 64
MAX_YAML_DEPTH = 32
MAX_EXTENDS_DEPTH = 16
MAX_MISTAKES = 100  # in one file's layout; past this, it is hardly a rule file

# The rules
MAX_EXPRESSION_DEPTH = 100
MAX_BOARD_SIDE = 26
MAX_PIECES = 10_000
MIN_NUMBER = -(2**31)
MAX_NUMBER = 2**31 - 1

# Play
MAX_CALL_DEPTH = 200
MAX_OPTIONS = 10_000  # in one decision
MAX_STEPS = 1_000_000  # between two decisions
MAX_MEMORY_BYTES = 256 * 1024 * 1024  # of one module
