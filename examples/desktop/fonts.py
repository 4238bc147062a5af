"""Text as pictures. pygame doesn't look for a missing letter in other fonts, so this does."""

import functools
import unicodedata

import pygame
from pygame import Surface

FONTS = (
    "segoeui",
    "dejavusans",
    "arial",
    "notosanscjksc",
    "microsoftyahei",
    "pingfangsc",
    "wenquanyimicrohei",
    "segoeuisymbol",
    "applesymbols",
)
SMALLEST = 9
NO_LETTER = "\U0010fffd"


@functools.lru_cache(maxsize=512)
def written(text: str, size: int, ink: str, width: int = 0, centered: bool = False) -> Surface:
    """Return the text, wrapped to any ``width``, in the font that has most of its letters.

    A symbol that this font lacks, such as an emoji, is left out.
    """
    name = max(installed(), key=lambda name: sum(has(name, letter) for letter in set(text)))
    text = "".join(c for c in text if has(name, c) or unicodedata.category(c) != "So")
    chosen = font(name, size)
    chosen.align = pygame.FONT_CENTER if centered else pygame.FONT_LEFT
    return chosen.render(text, True, ink, wraplength=width)


@functools.lru_cache(maxsize=512)
def fitted(text: str, size: int, ink: str, room: tuple[int, int], centered: bool) -> Surface:
    """Return the text as large as fits the room, up to ``size``. Nothing is cut off."""
    for smaller in range(size, SMALLEST - 1, -1):
        image = written(text, smaller, ink, room[0], centered)
        if image.height <= room[1]:
            return image
    return pygame.transform.smoothscale_by(image, room[1] / image.height)


def can_write(text: str) -> bool:
    return any(all(has(name, letter) for letter in text) for name in installed())


@functools.cache
def installed() -> list[str]:
    """With none of the fonts, the empty name stands for pygame's own."""
    return [name for name in FONTS if name in pygame.font.get_fonts()] or [""]


@functools.cache
def font(name: str, size: int) -> pygame.Font:
    return pygame.font.SysFont(name, size)


@functools.cache
def has(name: str, letter: str) -> bool:
    """A font draws the same box for every letter that it lacks."""

    def drawn(text: str) -> bytes:
        return pygame.image.tobytes(font(name, 16).render(f"|{text}|", True, "white"), "RGBA")

    return letter.isspace() or drawn(letter) != drawn(NO_LETTER)
