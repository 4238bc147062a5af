"""What each card and colour of a rule set looks like, as declared or else as derived."""

import colorsys
import itertools
import math
import zlib
from collections.abc import Iterable, Mapping, Sequence

import attrs

from .._effects import answers, penalties, ready_made, verbs
from .._effects.base import Effect
from .._model.cards import Card
from .lookups import Lookups


@attrs.frozen
class Look:
    """How to show a card or a colour. Get one from `Rules.look` or `Rules.color_look`."""

    #: The background, as ``#rrggbb``.
    fill: str
    #: The colour for what is written on it, with a contrast of 4.5 or more.
    ink: str
    #: One character that stands for the colour, for those who can't tell colours apart.
    shape: str
    #: A short text for the number or symbol, such as ``5`` or ``+2``. A colour's is empty.
    sign: str
    #: The emoji that is nearest to the colour.
    emoji: str


#: The colours that printed decks have, each with its fill, its shape and its emoji.
_PRINTED = {
    "red": ("#d2342f", "●", "🟥"),
    "yellow": ("#f7c531", "▲", "🟨"),
    "green": ("#1c8448", "■", "🟩"),
    "blue": ("#1f63c6", "◆", "🟦"),
    "pink": ("#cf2f86", "♥", "\U0001fa77"),
    "teal": ("#0b7f86", "✚", "\U0001fa75"),
    "orange": ("#f7922b", "▼", "🟧"),
    "purple": ("#6d3fbd", "★", "🟪"),
}
_WILD = ("#272838", "✦", "🌈")
_OTHER_FILLS = {"black": "#111111", "white": "#f4f4f0", "brown": "#80522c", "grey": "#686d76"}
_OTHER_FILLS |= {"gray": _OTHER_FILLS["grey"], "gold": "#d4a017", "silver": "#c0c4cc"}
_OTHER_EMOJI = {"#111111": "⬛", "#f4f4f0": "⬜", "#80522c": "🟫"}
_OTHER_SHAPES = "⬟⬢◗✖◀▶○△□◇"
_INKS = ("#ffffff", "#20202a", "#000000")  # one of white and black suits any fill
_LEAST_CONTRAST = 4.5

_SIGNS: dict[type, str] = {
    ready_made.Skip: "⊘",
    ready_made.Reverse: "⇄",
    ready_made.ChangeDirection: "⇄",
    ready_made.PlayAgain: "↻",
    ready_made.SwapHands: "⇅",
    ready_made.PassHands: "⇉",
    ready_made.DiscardColor: "⇊",
    ready_made.TakeCards: "↓",
    ready_made.GiveCard: "→",
    verbs.TradeHands: "⇅",
    verbs.Discard: "⇊",
    verbs.Give: "→",
    verbs.Steal: "←",
    verbs.Redraw: "↺",
    verbs.TakeUntil: "+?",
    verbs.ShowOrTake: "👁",
    verbs.CatchUp: "+=",
    answers.Block: "🛡",
    answers.Send: "🛡→",
}


def color_looks(colors: Sequence[str], declared: Mapping[str, str]) -> dict[str | None, Look]:
    """By colour, with ``None`` for the wilds. Any other colour's look follows from its name."""
    looks: dict[str | None, Look] = {None: _look(*_WILD)}
    for color in sorted(colors):
        number = zlib.crc32(color.encode())
        if color in _PRINTED:
            fill, shape, _ = _PRINTED[color]
        else:
            fill = _OTHER_FILLS.get(color) or _hue(number % 360)
            start = number % len(_OTHER_SHAPES)
            shapes = _OTHER_SHAPES[start:] + _OTHER_SHAPES[:start]
            taken = {look.shape for look in looks.values()}
            shape = next((shape for shape in shapes if shape not in taken), shapes[0])
        fill = declared.get(color, fill).lower()
        looks[color] = _look(fill, shape, _PRINTED[color][2] if color in _PRINTED else _emoji(fill))
    return looks


def card_looks(lookups: Lookups, colors: Mapping[str | None, Look]) -> dict[Card, Look]:
    """By face. Where two would look alike, the later one adds its initials, or else a number."""
    looks: dict[Card, Look] = {}
    taken = set()
    declared = {kind: (spec.sign or "").strip() for kind, spec in lookups.declared.items()}
    for face in sorted(lookups.rank, key=lambda face: not declared.get(face.kind)):
        look, initials = colors[face.color], _initials(lookups.names[face.kind])
        sign = declared.get(face.kind) or _derived_sign(lookups, face) or initials
        numbered = (f"{sign}·{number}" for number in itertools.count(2))
        signs = itertools.chain([sign], [sign + initials] * (sign != initials), numbered)
        sign = next(sign for sign in signs if (look.fill, sign) not in taken)
        taken.add((look.fill, sign))
        looks[face] = attrs.evolve(look, sign=sign)
    return looks


def _derived_sign(lookups: Lookups, face: Card) -> str:
    if face.kind.isdigit():
        return face.kind
    answer = lookups.card_answers.get(face)
    effects = lookups.effects[face] or (answer.effects if answer else ())
    if not effects and face.color is None:
        return _WILD[1]
    return "".join([*dict.fromkeys(filter(None, map(_sign_of, effects)))][:2])


def _sign_of(effect: Effect) -> str:
    match effect:
        case penalties.Challengeable(penalty):
            return _sign_of(penalty)
        case penalties.Penalty(is_fixed=False):
            return "+?"
        case penalties.Penalty(count) | verbs.Take(count):
            return f"+{count}"
        case penalties.TargetedPenalty(count):
            return f"◎+{count}"
        case ready_made.Skip(count) if count > 1:
            return f"⊘{count}"
    return _SIGNS.get(type(effect), "")


def _initials(name: str) -> str:
    """Those of the last two words, or the start of a single one. "Wild" says nothing."""
    words = name.upper().split()
    *others, last = [word for word in words if word != "WILD"] or words or ["?"]
    return others[-1][0] + last[0] if others else last[:2]


def _look(fill: str, shape: str, emoji: str) -> Look:
    ink = next(ink for ink in _INKS if _contrast(fill, ink) >= _LEAST_CONTRAST)
    return Look(fill, ink, shape, "", emoji)


def _hue(degrees: int) -> str:
    return "#" + bytes(round(255 * x) for x in colorsys.hls_to_rgb(degrees / 360, 0.38, 0.6)).hex()


def _emoji(fill: str) -> str:
    known = {usual: emoji for usual, _, emoji in _PRINTED.values()} | _OTHER_EMOJI
    return known[min(known, key=lambda other: math.dist(_parts(fill), _parts(other)))]


def _parts(color: str) -> Iterable[float]:
    return [part / 255 for part in bytes.fromhex(color[1:])]


def _contrast(one: str, other: str) -> float:
    """As the Web Content Accessibility Guidelines define it."""
    dark, light = sorted([_luminance(one), _luminance(other)])
    return (light + 0.05) / (dark + 0.05)


def _luminance(color: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _parts(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
