"""Beside the table, where they cover nothing: the menu, a hint, what plugins remember, the log."""

from pygame import Rect

import uno_rules as uno

from .canvas import CHALK, GOLD, PALE, PANEL, Canvas
from .fonts import fitted, written
from .layout import SIDEBAR


def draw_sidebar(canvas: Canvas) -> None:
    game = canvas.game
    canvas.screen.fill(PANEL, SIDEBAR)
    area = SIDEBAR.inflate(-20, -16)
    menu = {
        uno.translatable("Help"): game.show_help,
        uno.translatable("Hint"): game.show_hint,
        uno.translatable("Save"): game.save,
        uno.translatable("Load"): game.load,
    }
    if game.view.is_over:
        menu["Start"] = game.start
    y = area.y
    for number, (name, action) in enumerate(menu.items()):
        rect = Rect(area.x + number % 2 * 138, area.y + number // 2 * 36, 132, 30)
        canvas.label(game.say(name), rect, 15, GOLD if name == "Start" else CHALK, PANEL)
        canvas.targets.append((name, rect, action))
        y = rect.bottom + 12

    for lines, size, ink in ((game.hint, 15, GOLD), (game.say.memory(game.view), 13, CHALK)):
        if lines:
            text = fitted("\n".join(lines), size, ink, (area.w, 220), False)
            y = canvas.screen.blit(text, (area.x, y)).bottom + 12

    bottom = area.bottom
    for age, line in enumerate(reversed(game.log)):
        text = written(line, 13, PALE if age else CHALK, area.w)
        bottom -= text.height + 4
        if bottom < y:
            break
        canvas.screen.blit(text, (area.x, bottom))
