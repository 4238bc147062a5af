"""Writing to a terminal: text that it shows and does not obey, tables, and paint."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from .. import Card, Rules

_PALETTE_STEPS = (0, 95, 135, 175, 215, 255)
_PAINT = re.compile(r"(\x1b\[(?:1;38;5;\d+;48;5;\d+|0)m)")
# Invisible, but part of emoji and of ordinary words in Persian, Hindi and other languages.
_JOINERS = re.compile("[\u00ad\u200b-\u200f\u2060\u061c\U000e0020-\U000e007f]")


def printable(text: str) -> str:
    """The text with its control characters spelt out."""
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    is_a_space_or_new = unicodedata.category(char) in ("Zs", "Cn")  # as an emoji newer than Python
    return char.isprintable() or char == "\n" or is_a_space_or_new or bool(_JOINERS.match(char))


def show(*lines: str) -> None:
    """Print lines safely. The paint of `painter` is all that the terminal gets to obey."""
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
    """A function that shows how many are done, or None without a terminal. The bar is wiped."""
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
    """A narrator's ``card_format``, which shows each card in its own colours."""

    def painted(card: Card, name: str) -> str:
        if not _takes_paint():
            return name
        look = rules.look(card)
        return f"\x1b[1;38;5;{_nearest(look.ink)};48;5;{_nearest(look.fill)}m{name}\x1b[0m"

    return painted


def _nearest(color: str) -> int:
    """Its number in the palette of 256 colours, which more terminals have than true colour."""
    red, green, blue = (
        min(range(6), key=lambda step: abs(_PALETTE_STEPS[step] - part))
        for part in bytes.fromhex(color[1:])
    )
    return 16 + 36 * red + 6 * green + blue


def _takes_paint() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return sys.platform != "win32" or _windows_takes_paint()


@functools.cache
def _windows_takes_paint() -> bool:
    """A Windows console obeys the codes only once it has been asked to, and an old one never."""
    import ctypes

    standard_output, virtual_terminal = -11, 0x4
    kernel = getattr(ctypes, "windll").kernel32  # noqa: B009 (it exists on Windows only)
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console, mode = ctypes.c_void_p(kernel.GetStdHandle(standard_output)), ctypes.c_ulong()
    is_a_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
    return bool(is_a_console and kernel.SetConsoleMode(console, mode.value | virtual_terminal))
