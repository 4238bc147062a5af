"""One frame: drawing boxes, text and cards, and noting what can be clicked."""

import functools
import io
import unicodedata
from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface, Vector2

import uno_rules as uno
from uno_rules import svg

from .fonts import can_write, fitted
from .game import Game

FELT, PANEL, CHALK, GOLD, PALE = "#1d4a42", "#12302b", "#f4f1e6", "#f2cf6b", "#a9c4bc"


@functools.lru_cache(maxsize=512)
def picture(face: uno.Card | None, rules: uno.Rules, width: int) -> Surface:
    text = svg.card(face, rules) if face else svg.back()
    return pygame.image.load_sized_svg(io.BytesIO(text.encode()), (width, width * 3 // 2))


class Canvas:
    def __init__(self, screen: Surface, game: Game) -> None:
        self.screen, self.game = screen, game
        #: What can be clicked, the topmost last: its name, its place, and what it does.
        self.targets: list[tuple[str, Rect, Callable[[], None]]] = []

    def box(self, area: Rect, color: str, outline: int = 0) -> None:
        pygame.draw.rect(self.screen, color, area, outline, border_radius=8)

    def write(self, text: str, area: Rect, size: int, ink: str, *, centered: bool = False) -> None:
        image = fitted(text, size, ink, area.size, centered)
        self.screen.blit(image, image.get_rect(center=area.center) if centered else area)

    def label(self, text: str, area: Rect, size: int, fill: str, ink: str) -> None:
        self.box(area, fill)
        self.write(text, area.inflate(-8, -2), size, ink, centered=True)

    def sign(self, sign: str, area: Rect, ink: str) -> None:
        """Few fonts have emoji. One that is missing becomes a dot, in the colour of its name."""
        if can_write(sign):
            self.write(sign, area, area.h, ink, centered=True)
        else:
            words = unicodedata.name(sign[0], "").lower().split()
            color = next((word for word in words if word in pygame.color.THECOLORS), ink)
            pygame.draw.aacircle(self.screen, color, area.center, min(area.size) * 0.35)

    def card(self, face: uno.Card | None, middle: Vector2, width: int) -> Rect:
        """pygame draws no text of an SVG, so a large card's name is written here."""
        rules = self.game.view.rules
        image = picture(face, rules, width)
        rect = self.screen.blit(image, image.get_rect(center=middle))
        if face and width >= 100:
            foot = Rect(rect.x + 7, rect.bottom - 34, width - 14, 28)
            self.write(self.game.say.card(face), foot, 11, rules.look(face).ink, centered=True)
        return rect

    def fan(
        self,
        faces: Sequence[uno.Card | None],
        area: Rect,
        width: int,
        lifted: Sequence[object] = (),
    ) -> list[Rect]:
        step = min(width * 1.06, (area.w - width) / max(len(faces) - 1, 1))
        first = Vector2(area.centerx - step * (len(faces) - 1) / 2, area.centery)
        return [
            self.card(face, first + Vector2(step * number, -16 * (face in lifted)), width)
            for number, face in enumerate(faces)
        ]
