"""Cards in the air. The events alone say what moves, so this works for any edition."""

from pygame import Vector2

import uno_rules as uno

from .canvas import Canvas
from .layout import HAND, PILES, seat_boxes

SECONDS = 0.35
#: A card's face, from where to where it flies, and when it sets off.
Flight = tuple[uno.Card | None, Vector2, Vector2, float]


def launched(movements: list[uno.CardsMoved], view: uno.View, now: float) -> list[Flight]:
    flights: list[Flight] = []
    for event in movements:
        ends = place(view, event.source), place(view, event.target)
        for face in (event.faces or event.cards or event.backs or [None] * event.count)[:5]:
            flights.append((face, *ends, now + 0.04 * len(flights)))
    return flights


def place(view: uno.View, where: int | str) -> Vector2:
    if isinstance(where, str):
        return PILES[where]
    return Vector2((HAND if where == view.seat else seat_boxes(view)[where]).center)


def draw_flights(canvas: Canvas, flights: list[Flight], now: float) -> None:
    for face, source, target, start in flights:
        if now >= start:
            canvas.card(face, source.smoothstep(target, (now - start) / SECONDS), 90)
