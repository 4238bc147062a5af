"""Drawing the table, and turning clicks into calls of the game."""

import functools
import io
from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface, Vector2

import uno_rules as uno
from uno_rules import svg

from .game import Game

SIZE = (1100, 720)
FELT, PANEL, CHALK, GOLD = "#1d4a42", "#163832", "#f4f1e6", "#f2cf6b"
FONTS = "notosanscjksc,microsoftyahei,pingfangsc,dejavusans,segoeui,arial"
PILES = {"draw": Vector2(330, 345), "discard": Vector2(460, 345), "aside": Vector2(120, 345)}
FLIGHT_SECONDS = 0.35


@functools.cache
def font(size: int) -> pygame.Font:
    return pygame.font.SysFont(FONTS, size)


@functools.lru_cache(maxsize=512)
def picture(face: uno.Card | None, rules: uno.Rules, width: int) -> Surface:
    text = svg.card(face, rules) if face else svg.back()
    return pygame.image.load_sized_svg(io.BytesIO(text.encode()), (width, width * 3 // 2))


class Window:
    def __init__(self, screen: Surface, game: Game) -> None:
        self.screen, self.game = screen, game
        #: What can be clicked, the topmost last: its name, its place, and what it does.
        self.targets: list[tuple[str, Rect, Callable[[], None]]] = []
        #: The cards in the air: each one's face, from where to where, and when it set off.
        self.flights: list[tuple[uno.Card | None, Vector2, Vector2, float]] = []

    def frame(self, now: float) -> bool:
        """Take the clicks, let time pass, and draw. Return false once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                hit = [action for _, rect, action in self.targets if rect.collidepoint(event.pos)]
                self.targets = []  # they are out of date until the next drawing
                for action in hit[-1:]:
                    action()
        self.game.tick(now)
        self.screen.fill(FELT)
        self.targets = []
        self.draw_seats()
        self.draw_middle()
        self.draw_hand()
        self.draw_buttons()
        self.draw_flights(now)
        self.draw_notice()
        pygame.display.flip()
        return True

    def draw_seats(self) -> None:
        view = self.game.view
        for seat, line in enumerate(self.game.say.status(view)[1:]):
            box = self.seat_box(seat)
            pygame.draw.rect(self.screen, PANEL, box, border_radius=10)
            ink = GOLD if seat in view.awaited else CHALK
            seen = view.hands[seat] or view.backs[seat] or [None] * view.hand_sizes[seat]
            self.write(line, box.inflate(-12, -6), 13, ink, lines=2)
            self.fan(seen, Rect(box.x + 6, box.bottom - 50, box.w - 12, 45), 30)

    def seat_box(self, seat: int) -> Rect:
        seats = len(self.game.view.players)
        columns = seats if seats <= 6 else (seats + 1) // 2
        width = min(260, (SIZE[0] - 10) // columns)
        left = (SIZE[0] - width * columns) // 2 + 5
        return Rect(left + seat % columns * width, 48 + seat // columns * 100, width - 10, 95)

    def draw_middle(self) -> None:
        game, view = self.game, self.game.view
        if view.draw_pile_size:
            self.card(view.draw_pile_back, PILES["draw"], 110)
        is_landing = any(end == PILES["discard"] for _, _, end, _ in self.flights)
        self.card(view.discard_pile[:2][-1] if is_landing else view.top, PILES["discard"], 110)
        if view.color:
            look = view.rules.color_look(view.color)
            self.chip(f"{look.shape} {game.say.color(view.color)}", (535, 325), look.fill, look.ink)
        self.write("→" if view.direction > 0 else "←", Rect(220, 315, 50, 60), 36, CHALK)
        log = font(15).render("\n".join(game.log[-9:]), True, CHALK, wraplength=390)
        self.screen.blit(log, (690, 255), Rect(0, max(0, log.height - 200), 390, 200))
        self.write("\n".join(game.say.memory(view)), Rect(20, 255, 190, 200), 13, CHALK, lines=10)
        self.write(game.say.question(view), Rect(20, 455, 1060, 44), 16, GOLD, lines=2)

    def draw_hand(self) -> None:
        game, hand = self.game, self.game.view.hand
        lifted = [*game.view.plays, *(getattr(m, "choice", None) for m in game.view.legal_actions)]
        rects = self.fan(hand, Rect(20, 565, 1060, 150), 100, lifted)
        for card, rect in zip(hand, rects, strict=True):
            self.targets.append((str(card), rect, functools.partial(game.click, card)))

    def draw_buttons(self) -> None:
        game, say = self.game, self.game.say
        menu = {
            uno.translatable("Help"): game.show_help,
            uno.translatable("Hint"): game.show_hint,
            uno.translatable("Save"): game.save,
            uno.translatable("Load"): game.load,
        }
        x = 10
        for label, action in (menu | ({"Start": game.start} if game.view.is_over else {})).items():
            rect = self.chip(say(label), (x, 8), CHALK, PANEL)
            self.targets.append((label, rect, action))
            x = rect.right + 8
        x, y = 20, 505
        for move in game.offered():
            color = getattr(move, "color", None) or getattr(move, "choice", None)
            look = game.view.rules.color_look(str(color)) if color in game.view.colors else None
            if x + font(16).size(say.move(move))[0] > SIZE[0] - 40:
                x, y = 20, y - 38
            rect = self.chip(
                say.move(move), (x, y), *(look.fill, look.ink) if look else (GOLD, PANEL)
            )
            self.targets.append((str(move), rect, functools.partial(game.play, move)))
            x = rect.right + 8

    def draw_flights(self, now: float) -> None:
        """The events alone say what moves, so this works for any edition."""
        start = now
        for event in self.game.movements:
            ends = self.place(event.source), self.place(event.target)
            for face in (event.faces or event.cards or event.backs or [None] * event.count)[:5]:
                self.flights.append((face, *ends, start))
                start += 0.04
        self.game.movements.clear()
        self.flights = [flight for flight in self.flights if now < flight[-1] + FLIGHT_SECONDS]
        for face, source, target, start in self.flights:
            if now >= start:
                self.card(face, source.smoothstep(target, (now - start) / FLIGHT_SECONDS), 90)

    def place(self, place: int | str) -> Vector2:
        if isinstance(place, str):
            return PILES[place]
        return Vector2((550, 640) if place == self.game.view.seat else self.seat_box(place).center)

    def draw_notice(self) -> None:
        if self.game.notice:
            box = self.screen.get_rect().inflate(-80, -60)
            pygame.draw.rect(self.screen, PANEL, box, border_radius=14)
            text = font(16).render("\n".join(self.game.notice), True, CHALK, wraplength=box.w - 40)
            scale = min(1, (box.h - 30) / text.height)
            self.screen.blit(pygame.transform.smoothscale_by(text, scale), box.move(20, 15))
            self.targets = [("Close", self.screen.get_rect(), self.game.notice.clear)]

    def fan(
        self,
        faces: Sequence[uno.Card | None],
        area: Rect,
        width: int,
        lifted: Sequence[object] = (),
    ) -> list[Rect]:
        step = min(width + 6, (area.w - width) / max(len(faces) - 1, 1))
        first = Vector2(area.centerx - step * (len(faces) - 1) / 2, area.centery)
        return [
            self.card(face, first + Vector2(step * number, -18 * (face in lifted)), width)
            for number, face in enumerate(faces)
        ]

    def card(self, face: uno.Card | None, middle: Vector2, width: int) -> Rect:
        """pygame draws no text of an SVG, so a large card's name is written here."""
        rules = self.game.view.rules
        image = picture(face, rules, width)
        rect = self.screen.blit(image, image.get_rect(center=middle))
        if face and width >= 100:
            name = font(11).render(
                self.game.say.card(face), True, rules.look(face).ink, wraplength=width - 16
            )
            self.screen.blit(name, name.get_rect(center=middle + Vector2(0, width * 0.54)))
        return rect

    def chip(self, label: str, corner: tuple[int, int], fill: str, ink: str) -> Rect:
        text = font(16).render(label, True, ink)
        rect = Rect(corner, (text.width + 24, 32))
        pygame.draw.rect(self.screen, fill, rect, border_radius=8)
        self.screen.blit(text, text.get_rect(center=rect.center))
        return rect

    def write(self, text: str, area: Rect, size: int, ink: str, lines: int = 1) -> None:
        image = font(size).render(text, True, ink, wraplength=area.w)
        self.screen.blit(image, area, Rect(0, 0, area.w, lines * font(size).get_linesize()))
