"""The window: each frame takes the clicks, lets time pass, and draws the parts of the table."""

import pygame
from pygame import Surface

from .canvas import CHALK, FELT, PANEL, Canvas
from .controls import draw_hand, draw_prompt
from .flights import SECONDS, Flight, draw_flights, launched
from .game import Game
from .layout import PILES
from .middle import draw_piles, draw_results, draw_standings
from .seats import draw_seats
from .sidebar import draw_sidebar


class Window:
    def __init__(self, screen: Surface, game: Game) -> None:
        self.game, self.canvas = game, Canvas(screen, game)
        self.flights: list[Flight] = []

    def frame(self, now: float) -> bool:
        """Return false once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(event.pos)
        self.game.tick(now)
        self.flights = [flight for flight in self.flights if now < flight[-1] + SECONDS]
        self.flights += launched(self.game.movements, self.game.view, now)
        self.game.movements.clear()
        self.draw(now)
        pygame.display.flip()
        return True

    def click(self, point: tuple[int, int]) -> None:
        hit = [action for _, rect, action in self.canvas.targets if rect.collidepoint(point)]
        self.canvas.targets = []  # they are out of date until the next drawing
        for action in hit[-1:]:
            action()

    def draw(self, now: float) -> None:
        canvas, is_under_way = self.canvas, self.game.view.shown_hands is None
        canvas.screen.fill(FELT)
        canvas.targets = []
        draw_seats(canvas)
        if is_under_way:
            draw_piles(canvas, any(end == PILES["discard"] for _, _, end, _ in self.flights))
            draw_results(canvas, draw_prompt(canvas))
        else:
            draw_standings(canvas, draw_prompt(canvas))
        draw_hand(canvas)
        draw_sidebar(canvas)
        draw_flights(canvas, self.flights, now)
        if self.game.notice:
            self.draw_notice()

    def draw_notice(self) -> None:
        whole = self.canvas.screen.get_rect()
        self.canvas.box(whole.inflate(-40, -40), PANEL)
        self.canvas.write("\n".join(self.game.notice), whole.inflate(-80, -70), 16, CHALK)
        self.canvas.targets = [("Close", whole, self.game.notice.clear)]
