"""The sizes past which input is refused. Each is far above real use."""

MAX_SEATS = 256
MAX_NAME = 100
MAX_DECK = 2_000
MAX_OPTIONS = 100
MAX_OPTION_SIZE = 200
MAX_PLUGINS = 64
MAX_ROUNDS = 1_000
MAX_SCORE = 10**9
MAX_TYPED_TEXT = 300
MAX_SAVE = 1_000_000
MAX_RECORD = 16_000_000
MAX_NESTING = 32
MAX_COUNT = 1_000  # of cards taken, or of players skipped, at once
MAX_EFFECTS_PER_STEP = 10_000
MAX_INTEGER = 2**53 - 1  # the largest that JavaScript reads exactly
