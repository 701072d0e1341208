"""Every limit on a rule file, by name. The stage that meets one refuses with its figure."""

# Reading
MAX_FILE_BYTES = 1024 * 1024
MAX_TOTAL_BYTES = 4 * MAX_FILE_BYTES  # a game's files together
MAX_FILES = 64
MAX_YAML_DEPTH = 32
MAX_EXTENDS_DEPTH = 16
MAX_MISTAKES = 100  # in one file's layout, or in a game's code; past this, it is hardly a rule file
MAX_SAVE_BYTES = 8 * MAX_TOTAL_BYTES  # JSON may spell a character in six bytes
MAX_SPREADSHEET_ROWS = 5_000  # that are not empty
MAX_SPREADSHEET_COLUMNS = 100
MAX_SPREADSHEET_CELLS = 100_000  # that are not empty
MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES  # of an .xlsx file, which is a zip archive
MAX_SHEET_BYTES = 1_000_000  # of an SVG, as UTF-8
MAX_PICTURE_BYTES = 10 * MAX_FILE_BYTES  # of a card's PNG or JPEG file
MAX_PICTURE_PIXELS = 25_000_000
MAX_TOTAL_PICTURE_BYTES = 200 * MAX_FILE_BYTES
MAX_PICTURES = 2_000
MAX_SVG_DEPTH = 32
MAX_DRAWING_CHARACTERS = 100_000  # a picture holds a copy for each time that it is drawn

# The rules
MAX_PLAYERS = 8
MAX_NESTING = 50  # blocks inside one another
MAX_EXPRESSION_DEPTH = 100
MAX_BOARD_SIDE = 26
MAX_GROWING_SIDE = 51
MAX_MAP_PLACES = 500
MAX_CELLS = 3_000  # on all the boards, with the links that hold pieces
MAX_SHAPE_CELLS = 64
MAX_TRACK_SPACES = 1_000
MAX_NUMBERED_ZONES = 50  # under one name
MAX_PIECES = 10_000
MAX_LEVELS = 99
MAX_TABLE_ROWS = 100_000  # of a look-up table, the missing ones between number keys included
MAX_FIXED_LIST = 10_000  # items in a list worked out when the file is read
MAX_NESTED_USES = 30  # definitions, fields or procedures inside one another
MIN_NUMBER = -(2**31)
MAX_NUMBER = 2**31 - 1

# Play
MAX_CALL_DEPTH = 100
MAX_OPTIONS = 10_000  # in one decision
MAX_STEPS = 1_000_000  # between two decisions
MAX_SUBSET_ITEMS = 12
MAX_STAT_LIST = 64  # items in a stat's list, unless their type has more values than that
MAX_FACTS_KEPT = 12  # about one piece
MAX_POSITIONS = 10_000  # that `repeats` looks back over
MAX_LIST_WORDS = 200_000  # all the lists in use at one time
MAX_EVENT_WORDS = 400_000  # the record of what happens between two decisions
MAX_MEMORY_BYTES = 256 * 1024 * 1024  # of one game
MAX_WORDS = 2**27  # 1 GiB: of one machine, searches included
