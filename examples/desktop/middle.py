"""The middle of the table: the piles and the direction, or a round's standings."""

import functools
import math

import pygame
from pygame import Rect, Vector2

import uno_rules as uno

from .canvas import CHALK, GOLD, PALE, PANEL, Canvas
from .layout import MIDDLE, PILES

RING = Rect(MIDDLE.centerx - 185, MIDDLE.y - 2, 370, 216)


def draw_piles(canvas: Canvas, is_landing: bool) -> None:
    """While a card is landing on the discard pile, the one beneath it still shows."""
    game, view, say = canvas.game, canvas.game.view, canvas.game.say
    *tail, tip = points = arrow(view.direction)
    pygame.draw.lines(canvas.screen, PALE, False, points, 3)
    back = (tail[-1] - tip).normalize() * 22
    wing = back.rotate(90) / 2
    pygame.draw.polygon(canvas.screen, PALE, [tip - back, tip + wing, tip - wing])
    left, right = say("Play now goes to the left."), say("Play now goes to the right.")
    caption = Rect(MIDDLE.x, RING.bottom + 10, MIDDLE.w, 18)
    canvas.write(left if view.direction > 0 else right, caption, 13, PALE, centered=True)

    pile = canvas.card(view.draw_pile_back, PILES["draw"], 110)
    count = Rect(0, 0, 44, 22).move_to(midbottom=(pile.centerx, pile.bottom - 8))
    canvas.label(str(view.draw_pile_size), count, 13, PANEL, CHALK)
    if (draw := uno.Draw(view.seat or 0)) in view.legal_actions:
        canvas.targets.append(("draw pile", pile, functools.partial(game.play, draw)))
    canvas.card(view.discard_pile[:2][-1] if is_landing else view.top, PILES["discard"], 110)
    if view.color:
        look, area = view.rules.color_look(view.color), Rect(RING.right + 6, 196, 84, 32)
        canvas.label(f"{look.shape} {say.color(view.color)}", area, 15, look.fill, look.ink)


def arrow(direction: int) -> list[Vector2]:
    """The arrow goes round the piles, and ends on the person's side, where left is their left."""
    angles = [math.radians(90 + direction * degrees) for degrees in range(25, 361, 5)]
    return [Vector2(math.cos(a) * RING.w, math.sin(a) * RING.h) / 2 + RING.center for a in angles]


def draw_results(canvas: Canvas, bottom: int) -> None:
    """Show the headlines that last, and those of the whole table, between piles and question."""
    lines = [news.text for news in canvas.game.headlines if news.lasts or news.seat is None]
    area = Rect(MIDDLE.x, RING.bottom + 32, MIDDLE.w, 0)
    area.h = min(bottom - area.y, 24 + 24 * len(lines))
    if lines and area.h > 20:
        canvas.label("\n".join(lines[-4:]), area, 17, CHALK, PANEL)


def draw_standings(canvas: Canvas, bottom: int) -> None:
    say, view = canvas.game.say, canvas.game.view
    rows, area = say.standings(view), Rect(MIDDLE.topleft, (MIDDLE.w, bottom - MIDDLE.y))
    height = min(56, (area.h - 68) // len(rows))
    area.h = 68 + height * len(rows)
    canvas.box(area, PANEL)
    wins = [news.text for news in say.headlines(view.events, view.seat) if news.sign == "★"]
    title, heading = "".join(wins[-1:]), Rect(area.x + 8, area.y + 8, area.w - 16, 48)
    if view.is_over:
        canvas.label(f"★ {title} ★", heading, 28, GOLD, PANEL)
    else:
        canvas.write(title, heading, 24, GOLD, centered=True)
    for number, row in enumerate(rows):
        line = Rect(area.x + 14, area.y + 62 + number * height, area.w - 160, height)
        words = line.inflate(0, -max(0, height - 36)).move(0, height // 6)
        canvas.write(row.text, words, 15, GOLD if row.seat == view.seat else CHALK)
        canvas.fan(row.cards, Rect(line.topright, (136, height - 2)), (height - 2) * 2 // 3)
