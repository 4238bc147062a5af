"""A whole table, as one seat sees it."""

from collections.abc import Sequence

from .._engine.views import View, checked_view
from .._text.catalogues import Folder
from .._text.narration import Narrator
from .._text.status import seat_facts
from ._cards import WIDTH, front, hidden
from ._drawing import box, lines, picture, placed, shape, sign

_WIDTH, _MARGIN = 800, 20
_SEATS_IN_A_ROW, _SEAT_HEIGHT = 4, 130
_CARDS_IN_A_ROW, _MOST_BACKS = 14, 12
_CHALK, _GOLD = "#f4f1e6", "#f2cf6b"


def table(view: View, *, language: str = "en", locale: Folder | None = None) -> str:
    """Return the picture of a view: the players, the piles, the question and the seat's own hand.

    The cards that can be played stand out of the hand.

    :raises SetupError: If an argument is wrong.

    >>> table(uno.observe(uno.new_game(2, seed=3), 0))
    '<svg ...</svg>...'
    """
    say = Narrator(checked_view(view).players, language, view.rules, locale=locale)
    parts, y = [], _MARGIN
    seats = range(len(view.players))
    for start in seats[::_SEATS_IN_A_ROW]:
        row = seats[start : start + _SEATS_IN_A_ROW]
        width = (_WIDTH - _MARGIN) / _SEATS_IN_A_ROW
        left = (_WIDTH - width * len(row)) / 2 + _MARGIN / 2
        for place, seat in enumerate(row):
            drawn = _seat(view, seat, width - _MARGIN, say)
            parts.append(placed(left + place * width, y, 1, drawn))
        y += _SEAT_HEIGHT + 10
    parts.append(placed(_WIDTH / 2, y + 10, 1, _piles(view, say)))
    y += 200
    for sentence in (*say.memory(view), say.question(view)):
        parts.append(lines(sentence, _WIDTH / 2, y, 16, _WIDTH - 2 * _MARGIN, _CHALK))
        y += 40
    for start in range(0, len(view.hand), _CARDS_IN_A_ROW):
        cards = view.hand[start : start + _CARDS_IN_A_ROW]
        fronts = [placed(0, -18 * (c in view.plays), 1, front(c, view.rules, say)) for c in cards]
        parts.append(placed(_MARGIN, y, 1, _fan(fronts, _WIDTH - 2 * _MARGIN, 0.75)))
        y += 155
    felt = box(0, 0, _WIDTH, y, 18, 'fill="#1d4a42"')
    return picture(_WIDTH, y, " ".join(say.status(view)), felt, *parts)


def _seat(view: View, seat: int, width: float, say: Narrator) -> str:
    is_awaited = seat in view.awaited
    edge = f'stroke="{_GOLD}" stroke-width="{3 * is_awaited}"'
    seen = view.hands[seat] or view.backs[seat]
    cards = [front(card, view.rules, say) for card in seen]
    cards = cards or [hidden()] * min(view.hand_sizes[seat], _MOST_BACKS)
    facts = say.listed(seat_facts(say, view, seat))
    return "".join(
        [
            box(0, 0, width, _SEAT_HEIGHT, 12, f'fill="#000000" fill-opacity="0.22" {edge}'),
            lines(
                view.players[seat], width / 2, 20, 15, width - 12, _GOLD if is_awaited else _CHALK
            ),
            lines(facts, width / 2, 48, 11, width - 12, _CHALK),
            placed(8, 66, 1, _fan(cards, width - 16, 0.31)),
        ]
    )


def _piles(view: View, say: Narrator) -> str:
    """Draw the direction, the two piles and the colour in force, centred on x = 0."""
    rules = view.rules
    pile = front(view.draw_pile_back, rules, say) if view.draw_pile_back else hidden()
    size = say.plural("{count} card", "{count} cards", view.draw_pile_size)
    parts = [
        sign("→" if view.direction > 0 else "←", -190, 72, 50, 60, _CHALK),
        placed(-110, 0, 0.8, pile) if view.draw_pile_size else "",
        lines(size, -62, 158, 12, 110, _CHALK),
        placed(14, 0, 0.8, front(view.top, rules, say)),
    ]
    if view.color:
        look = rules.color_look(view.color)
        parts += [
            box(160, 42, 60, 60, 14, f'fill="{look.fill}" stroke="{_CHALK}" stroke-width="2"'),
            shape(look.shape, 190, 72, 32, look.ink),
            lines(say.color(view.color), 190, 120, 13, 110, _CHALK),
        ]
    return "".join(parts)


def _fan(cards: Sequence[str], width: float, scale: float) -> str:
    """Lay the cards side by side in the middle of this width. They overlap if they must."""
    card_width = WIDTH * scale
    step = min(card_width + 6, (width - card_width) / max(len(cards) - 1, 1))
    left = (width - card_width - step * (len(cards) - 1)) / 2
    return "".join(placed(left + place * step, 0, scale, card) for place, card in enumerate(cards))
