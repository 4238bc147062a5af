"""Cards."""

from __future__ import annotations

import re
import threading
import weakref
from collections.abc import Iterable
from typing import Any

import attrs

from .errors import ParseError, show
from .models import ModelField

_WORD = re.compile(r"[^\s/,]{1,50}")
_interned: weakref.WeakValueDictionary[tuple[object, ...], Card] = weakref.WeakValueDictionary()
_interning = threading.RLock()


def is_word(text: object) -> bool:
    """Whether this can be a colour or a kind, and so survives being written and read back."""
    if type(text) is not str or not _WORD.fullmatch(text):
        return False
    return text == text.lower() and text.isprintable()


def plain(text: str) -> str:
    """An ordinary str for a member of a host's ``StrEnum``, or any other subclass."""
    return str.__str__(text)


class _Faced(ModelField):
    # Not an attrs field: a one-sided card is its own face, which `attrs.asdict` would follow
    # forever.
    __slots__ = ("face",)
    #: The side in play, alone.
    face: Card


@attrs.frozen(eq=False, init=False, repr=False)
class Card(_Faced):
    """A card: ``Card("red", "5")``, or ``Card(None, "wild")``.

    Colours and kinds are open: any lower-case word without ``/`` or ``,``.

    :raises ParseError: If the colour or the kind is not text.

    >>> card = uno.Card.parse("Red 5")
    >>> card.color, card.kind, str(card)
    ('red', '5', 'red 5')
    """

    #: ``None`` for a wild, whatever colour was named for it.
    color: str | None
    #: The number or symbol.
    kind: str
    #: The idle side of a two-sided card.
    back: Card | None = None

    def __new__(cls, color: str | None, kind: str, back: Card | None = None) -> Card:
        # Equal cards are one object, so comparing and hashing them runs no Python code.
        is_text = isinstance(color, str | None) and isinstance(kind, str)
        if not (is_text and isinstance(back, Card | None)):
            given = show((color, kind, back))
            raise ParseError(f"A card is made of text, as in Card('red', '5'), not of {given}.")
        with _interning:
            card = _interned.get((color, kind, back))
            if card is None:
                card, color, kind = object.__new__(cls), color and plain(color), plain(kind)
                face = card if back is None else Card(color, kind)
                values = {"color": color, "kind": kind, "back": back, "face": face}
                for name, value in values.items():
                    object.__setattr__(card, name, value)
                _interned[color, kind, back] = card
            return card

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read ``red 5``, ``wild`` or ``red 5/pink 3``, in any case and spacing.

        :raises ParseError: If the text is not written like that.
        """
        texts = text.lower().split("/", 2) if isinstance(text, str) else []
        sides = [side.split() for side in texts]
        are_faces = all(len(words) in (1, 2) and all(map(is_word, words)) for words in sides)
        if len(sides) not in (1, 2) or not are_faces:
            raise ParseError(
                f"{show(text)} is not a card. Write it like 'red 5' or 'red 5/pink 3'."
            )
        face, *backs = [cls(words[0] if len(words) == 2 else None, words[-1]) for words in sides]
        return cls(face.color, face.kind, *backs)

    def __str__(self) -> str:
        face = self.kind if self.color is None else f"{self.color} {self.kind}"
        return face if self.back is None else f"{face}/{self.back}"

    def __repr__(self) -> str:
        back = "" if self.back is None else f", {self.back!r}"
        return f"Card({self.color!r}, {self.kind!r}{back})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.color, self.kind, self.back)


def is_well_formed(card: Card) -> bool:
    """Whether `Card.parse` reads this card's text back as the same card."""
    words = (card.color is None or is_word(card.color)) and is_word(card.kind)
    return words and (card.back is None or (card.back.back is None and is_well_formed(card.back)))


def turned(card: Card) -> Card:
    """The same card with its other side up."""
    return card if card.back is None else Card(card.back.color, card.back.kind, card.face)


def picked(cards: Iterable[Card], wanted: Iterable[Card]) -> tuple[list[Card], list[Card]]:
    """For each wanted card or face, the first such card if there is one; and the other cards."""
    found, rest = [], [*cards]
    for card in wanted:
        for index, held in enumerate(rest):
            if card is held or card is held.face:
                found.append(rest.pop(index))
                break
    return found, rest
