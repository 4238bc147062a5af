"""The ways in which people and other programs write the cards of a deck, in English.

    card = colour kind | kind colour | kind

A colour may be cut short, down to its first letter. A kind has three tiers of spellings, and an
earlier tier wins over a later one:

full    its code name or its printed name: "draw two", "+2", "Wild Draw Four"
short   its initials, or a wild's name without some words: "s", "rev", "w4", "+4"
loose   what some bots use: "2+", "d4", "r_draw"
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from .._model.cards import Card

Words: TypeAlias = tuple[str, ...]

NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME = {word: str(number) for number, word in enumerate(NUMBERS)}
_SAME |= {"+": "draw", "plus": "draw", "colour": "color"}
_LONGEST_COLOR = 6  # in words

# These scripts have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"\d+|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\+")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))


def words(text: str) -> Words:
    """The words of lower-case text, with numbers as digits. All other characters are dropped."""
    return tuple([_SAME.get(word, word) for word in WORD.findall(text)])


class Spelt(NamedTuple):
    """A face that some words may mean, and the colour that they mention, if any."""

    face: Card
    color: str | None


class Spellings:
    """The spellings of one deck."""

    def __init__(self, faces: Sequence[Card], names: Mapping[str, str]) -> None:
        self._colors = {face.color: "".join(words(face.color)) for face in faces if face.color}
        self._tiers: tuple[dict[str, list[Card]], ...] = ({}, {}, {})
        #: Every word of every colour and kind.
        self.vocabulary = {word for color in self._colors for word in words(color)}
        #: The words that a printed name adds after its kind's. Players may leave any of them out.
        self.optional: set[str] = set()
        for face in faces:
            kind, name = words(face.kind), words(names[face.kind].casefold())
            self.vocabulary.update(kind, name)
            if name[: len(kind)] == kind:
                self.optional.update(filter(str.isalpha, name[len(kind) :]))
            full = {"".join(kind), "".join(name)}
            loose = _loose(kind) | _short(name, is_wild=face.color is None)
            forms = (full, _short(kind, is_wild=face.color is None), loose)
            for tier, spellings in zip(self._tiers, forms, strict=True):
                for spelling in spellings:
                    tier.setdefault(spelling, []).append(face)

    def colors(self, word: str, in_play: Iterable[str]) -> list[str]:
        """By name; failing that, by the start of a colour in play."""
        exact = [color for color, spelling in self._colors.items() if spelling == word]
        return exact or [color for color in in_play if color.startswith(word)]

    def read(self, typed: Words, in_play: Sequence[str]) -> list[list[Spelt]]:
        """For each tier, what these words may mean. A wild goes with any colour that is given."""
        splits = [*self._splits(typed, in_play)]
        return [
            [
                Spelt(face, color)
                for color, kind in splits
                for face in tier.get("".join(kind), ())
                if color is None or face.color in (None, color)
            ]
            for tier in self._tiers
        ]

    def _splits(self, typed: Words, in_play: Sequence[str]) -> Iterator[tuple[str | None, Words]]:
        """Each way to take a colour, or none, from either end."""
        if typed:
            yield None, typed
        for size in range(1, min(len(typed), _LONGEST_COLOR + 1)):
            for color_words, kind in ((typed[:size], typed[size:]), (typed[-size:], typed[:-size])):
                for color in self.colors("".join(color_words), in_play):
                    yield color, kind


def _initials(kind: Words) -> str:
    return "".join(word if word.isdigit() else word[0] for word in kind)


def _short(kind: Words, *, is_wild: bool) -> set[str]:
    first, rest = "".join(kind[:1]), "".join(kind[1:])
    forms = {_initials(kind), first[:3] + rest}
    if not (is_wild and rest):
        return forms
    forms |= {rest, first[0] + rest}
    digits = "".join(word for word in kind if word.isdigit())
    if digits:  # "wild 4", "w4", "+4", "wild +4" and "+4 wild", whatever else the card does
        ending = "".join(kind[-2:])
        return forms | {first + digits, first[0] + digits, ending, first + ending, ending + first}
    return forms | ({kind[-1]} if kind[1] == "draw" else {kind[1], kind[-1]})


def _loose(kind: Words) -> set[str]:
    if len(kind) < 2 or not kind[-1].isdigit():
        return set()
    verb, count = kind[-2:]
    forms = {count + verb, verb[0] + count, "draw" + count}
    if len(kind) == 2:
        return forms | {verb}
    return forms | {kind[0] + verb[0] + count, kind[0] + count + verb}
