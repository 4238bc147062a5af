"""Where everything lies in the window."""

from pygame import Rect, Vector2

import uno_rules as uno

SIZE = (1280, 720)
TABLE = Rect(10, 8, 970, 456)
#: The part of the table that the seats leave free, down to the hand.
MIDDLE = Rect(220, 108, 550, 440)
OWN_SEAT = Rect(10, 468, 200, 82)
HAND = Rect(10, 570, 970, 150)
SIDEBAR = Rect(990, 0, 290, 720)
PILES = {"draw": Vector2(432, 212), "discard": Vector2(558, 212), "aside": Vector2(260, 212)}
SEAT_WIDTH, SEAT_HEIGHT, GAP = 200, 92, 4


def seat_boxes(view: uno.View) -> dict[int, Rect]:
    """The person sits at the bottom, and the seats go clockwise, so the next is on their left."""
    me, seats = view.seat or 0, len(view.players)
    at_a_side = (seats + 1) // 4
    at_the_top = seats - 1 - 2 * at_a_side

    width = min(SEAT_WIDTH + GAP, TABLE.w // max(at_the_top, 1))
    x = TABLE.centerx - (width * at_the_top - GAP) // 2
    top = [Rect(x + n * width, TABLE.y, width - GAP, SEAT_HEIGHT) for n in range(at_the_top)]

    room = TABLE.bottom - MIDDLE.y
    height = min(SEAT_HEIGHT + GAP, room // max(at_a_side, 1))
    y = MIDDLE.y + (room - height * at_a_side) // 3
    left = [Rect(TABLE.x, y + n * height, SEAT_WIDTH, height - GAP) for n in range(at_a_side)]
    right = [box.move_to(right=TABLE.right) for box in left]

    boxes = [OWN_SEAT, *reversed(left), *top, *right]
    return {(me + n) % seats: box for n, box in enumerate(boxes)}
