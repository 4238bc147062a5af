"""A card's face and the back of a card."""

import cmath
import math

import attrs

from .._model.cards import Card
from .._model.errors import SetupError, show
from .._model.messages import Kind
from .._rules.looks import Look
from .._rules.rules import Rules, known_face
from .._text.catalogues import Folder
from .._text.narration import Narrator
from ._drawing import box, lines, picture, placed, shape, sign

WIDTH, HEIGHT = 120, 180
_PAPER = 'fill="#fdfbf5" stroke="#20202a" stroke-opacity="0.35"'
#: The lower part of the face, where the name stands.
_SLOPE = "M6 139C42 126 78 146 114 131V165A9 9 0 0 1 105 174H15A9 9 0 0 1 6 165Z"


def card(card: Card, rules: Rules, *, language: str = "en", locale: Folder | None = None) -> str:
    """Return the picture of a card's face, 120 by 180, with its name in this language.

    For the other side of a two-sided card, pass ``card.back``. ``locale`` is a folder of the host's
    own catalogues, as for a `Narrator`.

    :raises SetupError: If an argument is wrong, or the deck has no such card.

    >>> card(uno.Card("red", "5"), uno.make_rules("classic"))
    '<svg ...</svg>...'
    """
    if not isinstance(rules, Rules):
        raise SetupError(f"rules must be the game's, as in state.rules, not {show(rules)}.")
    face, say = known_face(rules, card), Narrator((), language, rules, locale=locale)
    return picture(WIDTH, HEIGHT, say.card(face), front(face, rules, say))


def back() -> str:
    """Return the picture of a card that lies face down, 120 by 180."""
    return picture(WIDTH, HEIGHT, "", hidden())


def front(face: Card, rules: Rules, say: Narrator) -> str:
    """The colour's shape stands behind the sign, and again in the corner that a fan leaves free."""
    look = rules.look(face)
    shade = "#000000" if look.ink == "#ffffff" else "#ffffff"  # it only adds to the contrast
    marks = [mark for mark in map(rules.color_look, rules.colors) if mark.emoji in look.sign[1:]]
    if marks:
        look = attrs.evolve(look, sign=look.sign.replace(marks[0].emoji, ""))
    parts = [
        _blank(look.fill),
        *map(_corner, marks[:1]),
        f'<path d="{_SLOPE}" fill="{shade}" fill-opacity="0.22"/>',
        shape(look.shape, 60, 86, 92, shade, 0.22) if face.color else _halo(face, rules),
        sign(look.sign, 60, 87, 52 if face.color else 40, 88 if face.color else 64, look.ink),
        sign(look.sign, 21 + 4 * (len(look.sign) > 1), 23, 15, 30, look.ink),
        shape(look.shape, 20, 44, 14, look.ink) if face.color else "",
    ]
    name = say.color(face.color) if face.color and face.kind.isdigit() else ""
    name = name or say("{kind}", kind=Kind(face.kind))
    return "".join([*parts, lines(name, 60, 155, 12, 100, look.ink)])


def hidden() -> str:
    stars = [
        shape("✦", 24 + 18 * column, 22 + 22.7 * row, 20, "#fdfbf5", 0.16)
        for row in range(7)
        for column in range(row % 2, 5, 2)
    ]
    frame = box(11, 11, 98, 158, 6, 'fill="none" stroke="#e8c15a" stroke-width="1.5"')
    middle = [shape("●", 60, 90, 62, "#2c3157"), shape("✦", 60, 90, 48, "#e8c15a")]
    return "".join([_blank("#2c3157"), *stars, frame, *middle])


def _corner(color: Look) -> str:
    """Draw a card's second colour, which its sign names with that colour's emoji."""
    paint = f'fill="{color.fill}" stroke="#fdfbf5" stroke-width="2"'
    corner = f'<path d="M60 6H105A9 9 0 0 1 114 15V60Z" {paint}/>'
    return corner + shape(color.shape, 98, 22, 16, color.ink)


def _blank(fill: str) -> str:
    return box(0.5, 0.5, 119, 179, 13, _PAPER) + box(6, 6, 108, 168, 9, f'fill="{fill}"')


def _halo(wild: Card, rules: Rules) -> str:
    """Draw a ring in the colours that the wild can stand for."""
    lookups = rules._lookups
    sides = zip(lookups.decks, lookups.side_colors, strict=True)
    colors = [c for deck, side in sides if any(card.face is wild for card in deck) for c in side]
    fills = [rules.color_look(color).fill for color in colors] or ["#8e92b3"] * 4
    arcs = []
    for number, fill in enumerate(fills):
        turns = [(number + part) / len(fills) for part in (0.03, 0.5, 0.97)]
        points = [cmath.rect(45, math.tau * turn) for turn in turns]
        path = "M" + "A45 45 0 0 1 ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)
        arcs.append(f'<path d="{path}" fill="none" stroke="{fill}" stroke-width="8"/>')
    return placed(60, 87, 1, *arcs)
