"""`python -m uno_rules` is the command `uno-rules`."""

import sys

from .cli import main

sys.exit(main())
