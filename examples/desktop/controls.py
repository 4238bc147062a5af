"""What the person moves with: their hand, and the question with its buttons."""

import functools

from pygame import Rect

import uno_rules as uno

from .canvas import CHALK, GOLD, PANEL, Canvas
from .fonts import written
from .layout import HAND, MIDDLE

WARNING = "#ffd9a0"


def draw_hand(canvas: Canvas) -> None:
    game, view = canvas.game, canvas.game.view
    lifted = [*view.plays, *(getattr(move, "choice", None) for move in view.legal_actions)]
    rects = canvas.fan(view.hand, HAND, 100, lifted)
    picked = [*view.picked, game.picked]
    for number, (card, rect) in enumerate(zip(view.hand, rects, strict=True)):
        canvas.targets.append((str(card), rect, functools.partial(game.click, card)))
        in_sight = rect.copy()
        if number + 1 < len(rects):
            in_sight.w = min(rect.w, rects[number + 1].x - rect.x)
        if card in picked:
            picked.remove(card)
            canvas.box(in_sight, GOLD, outline=5)
        if cost := game.say.cost(view, card):
            band = Rect(rect.x, rect.bottom - 46, max(in_sight.w, 20), 46)
            canvas.label(cost if band.w > 60 else "!", band, 12, WARNING, PANEL)


def draw_prompt(canvas: Canvas) -> int:
    """Draw the buttons above the hand, and the question above them. Return the top of it all."""
    game, top = canvas.game, MIDDLE.bottom
    for row in reversed(button_rows(canvas)):
        top -= max(rect.h for _, _, rect in row) + 4
        for move, text, rect in row:
            rect.move_ip(MIDDLE.centerx - row[-1][2].right // 2, top)
            canvas.label(text, rect, 15, *colors_of(game.view, move))
            canvas.targets.append((str(move), rect, functools.partial(game.play, move)))
    question = Rect(MIDDLE.x, top - 44, MIDDLE.w, 42)
    ink = GOLD if game.view.seat in game.view.awaited else CHALK
    canvas.write(game.say.question(game.view), question, 17, ink, centered=True)
    return question.top


def button_rows(canvas: Canvas) -> list[list[tuple[uno.Move, str, Rect]]]:
    """Each move with its text, and its place from the start of its row."""
    game, x = canvas.game, MIDDLE.w
    rows: list[list[tuple[uno.Move, str, Rect]]] = []
    for move in game.offered():
        text = game.say.move(move)
        size = min(written(text, 15, PANEL).width + 24, MIDDLE.w), 30
        if meaning := game.say.meaning(game.view, move):
            text, size = f"{text}\n{meaning}", (MIDDLE.w // 2 - 4, 76)
        if x + size[0] > MIDDLE.w:
            rows.append([])
            x = 0
        rows[-1].append((move, text, Rect((x, 0), size)))
        x += size[0] + 6
    return rows


def colors_of(view: uno.View, move: uno.Move) -> tuple[str, str]:
    color = getattr(move, "color", None) or getattr(move, "choice", None)
    if color not in view.colors:
        return GOLD, PANEL
    look = view.rules.color_look(str(color))
    return look.fill, look.ink
