"""Writing text, tables and colours to a terminal. A player's text can never control it."""

import contextlib
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from .. import Card, Rules

_PALETTE_STEPS = (0, 95, 135, 175, 215, 255)
_PAINT = re.compile(r"(\x1b\[(?:1;38;5;\d+;48;5;\d+|0)m)")
# These are invisible, but emoji need them, as do words in Persian, Hindi and other languages.
_JOINERS = re.compile("[\u00ad\u200b-\u200f\u2060\u061c\U000e0020-\U000e007f]")


def printable(text: str) -> str:
    """Return the text with its control characters spelt out."""
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    # An emoji that is newer than this Python has the category Cn.
    is_a_space_or_new = unicodedata.category(char) in ("Zs", "Cn")
    return char.isprintable() or char == "\n" or is_a_space_or_new or bool(_JOINERS.match(char))


def show(*lines: str) -> None:
    """Print lines with their control characters spelt out, except the colours from `painter`."""
    for line in lines:
        parts = _PAINT.split(line) if _takes_paint() else [line]
        print("".join(part if index % 2 else printable(part) for index, part in enumerate(parts)))


def warn(text: str) -> None:
    print(f"uno-rules: {printable(text)}", file=sys.stderr)


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@contextlib.contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None] | None]:
    """Yield a function that draws the bar, or None without a terminal. Wipe the bar at the end."""
    if not sys.stderr.isatty():
        yield None
        return

    def draw(done: int) -> None:
        bar = "#" * (30 * done // total)
        print(f"\r[{bar:30}] {done}/{total}", end="", file=sys.stderr, flush=True)

    draw(0)
    try:
        yield draw
    finally:
        print("\r" + " " * 60 + "\r", end="", file=sys.stderr, flush=True)


def painter(rules: Rules) -> Callable[[Card, str], str]:
    """Make a ``card_format`` for a narrator, which shows each card in its own colours."""

    def painted(card: Card, name: str) -> str:
        if not _takes_paint():
            return name
        look = rules.look(card)
        return f"\x1b[1;38;5;{_nearest(look.ink)};48;5;{_nearest(look.fill)}m{name}\x1b[0m"

    return painted


def _nearest(color: str) -> int:
    """Find the nearest of the 256 standard colours, since not every terminal has true colour."""
    red, green, blue = (
        min(range(6), key=lambda step: abs(_PALETTE_STEPS[step] - part))
        for part in bytes.fromhex(color[1:])
    )
    return 16 + 36 * red + 6 * green + blue


def _takes_paint() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    # The old Windows console prints the codes as text. Newer terminals set one of these variables.
    return sys.platform != "win32" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
