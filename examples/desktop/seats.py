"""The players round the table."""

import functools

from pygame import Rect

import uno_rules as uno

from .canvas import CHALK, GOLD, PALE, PANEL, Canvas
from .game import Game
from .layout import seat_boxes

TEAMS = ("#6cb8ff", "#ff9d6c", "#c9a0ff", "#8fe08a", "#ff8fc0", "#6fe3dc", "#e0e07a", "#d0d0d0")


def draw_seats(canvas: Canvas) -> None:
    game, view = canvas.game, canvas.game.view
    badges = game.say.badges(view)
    for seat, box in seat_boxes(view).items():
        canvas.box(box, PANEL)
        is_awaited = seat in view.awaited and view.shown_hands is None
        if is_awaited or seat in view.winners:
            canvas.box(box, GOLD, outline=3)
        name = Rect(box.x + 8, box.y + 5, box.w - 16, 19)
        for badge in badges:
            if badge.seat == seat:
                name.w -= 22
                canvas.sign(badge.sign, Rect(name.topright, (22, 19)), GOLD)
        team = team_number(view, seat)
        canvas.write(view.players[seat], name, 15, TEAMS[(team - 1) % 8] if team else CHALK)
        canvas.write(facts(game, seat), Rect(name.bottomleft, (box.w - 16, 16)), 12, PALE)
        draw_foot(canvas, seat, box)


def team_number(view: uno.View, seat: int) -> int | None:
    has_teams = len(view.teams) < len(view.players)
    return view.teams.index(view.team_of(seat)) + 1 if has_teams else None


def facts(game: Game, seat: int) -> str:
    say, view = game.say, game.view
    held = say.plural("{count} card", "{count} cards", view.hand_sizes[seat])
    if seat in view.places:
        held = say("place {number}", number=view.places.index(seat) + 1)
    elif seat not in view.in_play and view.shown_hands is None:
        held = say("out of this round")
    team = team_number(view, seat)
    words = [say("team {number}", number=team) if team else "", held, say.score(view.scores[seat])]
    return say.listed(filter(None, words))


def draw_foot(canvas: Canvas, seat: int, box: Rect) -> None:
    """Draw the seat's cards, and over them a button that picks it, or what has just befallen it."""
    game, view = canvas.game, canvas.game.view
    foot = Rect(box.x + 6, box.y + 42, box.w - 12, box.h - 47)
    if seat != view.seat:
        seen = view.hands[seat] or view.backs[seat] or [None] * view.hand_sizes[seat]
        canvas.fan(seen, foot, foot.h * 2 // 3)
    news = [headline for headline in game.headlines if headline.seat == seat]
    if (move := uno.Choose(view.seat or 0, seat)) in view.legal_actions:
        canvas.label(game.say.move(move), foot.inflate(-16, -10), 14, GOLD, PANEL)
        canvas.targets.append((str(move), box, functools.partial(game.play, move)))
    elif seat in view.picked:
        canvas.label(f"✔ {game.say.move(move)}", foot.inflate(-16, -10), 14, CHALK, PANEL)
    elif news and news[-1].lasts:
        corner = Rect(foot.topleft, (foot.h, foot.h))
        canvas.box(corner, CHALK)
        canvas.sign(news[-1].sign, corner.inflate(-8, -8), PANEL)
    elif news:
        canvas.box(foot, CHALK)
        canvas.sign(news[-1].sign, Rect(foot.x + 2, foot.y + 6, 38, foot.h - 12), PANEL)
        words = Rect(foot.x + 42, foot.y, foot.w - 44, foot.h)
        canvas.write(news[-1].text, words, 13, PANEL, centered=True)
