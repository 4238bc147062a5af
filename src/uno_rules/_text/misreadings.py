"""The texts that only look like a card or a verb. A wrong move is worse than an unread one.

smileys   A word that has just one letter or digit, perhaps repeated, may carry only the marks of
          `_PLAIN`: a command's prefix, a sentence's end, quotes or emphasis. With any other mark it
          could be a smiley, such as ``:D``, ``8)`` or ``;p``, and the whole text is no move.
counts    A number before a word for "card" counts cards. After a verb for drawing it means to
          draw, or to accept a penalty. It never names a card to play.
namesakes A word that is both a verb and a card, such as "skip", is taken as neither if both fit.
"""

from __future__ import annotations

import re
import unicodedata

from .._rules.spelling import NUMBERS, Words
from .lexicon import Lexicon, phrase
from .wordings import longest

_PLAIN = re.compile(r"[/!.$~?#@¡¿]*[\"'*_`]?\+?(\w)\1*\+?[\"'*_`]?[!.,?。、]*")
#: With more words to come, these are a command's prefix too, as in ";p r5".
_PREFIX = re.compile(r"^[;>%&]+(?=\w +\w)")
#: After other words, a letter in brackets is a colour, as in "wild (b)".
_BRACKETS = re.compile(r"(?<=\S) +\((\w)\)")
_NUMBER_OF = {word: number for number, word in enumerate(NUMBERS)}


def has_a_smiley(text: str) -> bool:
    """Emoji are no marks. They stand for words, or are decoration."""
    marked = "".join(c for c in text if c.isascii() or unicodedata.category(c)[0] in "LNPZ")
    for word in _BRACKETS.sub(r" \1", _PREFIX.sub("", marked)).split():
        letters = set(filter(str.isalnum, word))
        if len(letters) == 1 and min(letters).isascii() and not _PLAIN.fullmatch(word):
            return True
    return False


def counted(text: str, lexicon: Lexicon) -> tuple[int, bool] | None:
    """For a text that counts cards: how many, and whether it speaks of drawing them.

    A colour may stand on either side of the word for "card". Before the number it names a card,
    as in "the red 5 card".
    """
    typed = phrase(text)
    for start in range(len(typed)):
        size, meanings = longest(typed[start:], lexicon.words)
        numbers = [_NUMBER_OF[word] for word in meanings if word in _NUMBER_OF]
        if typed[start].isdecimal():
            size, numbers = 1, [int(typed[start])]
        head, rest = typed[:start], typed[start + size :]
        verbs = [*lexicon.verbs.get(head, ()), *lexicon.words.get(head, ())]
        is_drawing = not {"draw", "accept", "plus"}.isdisjoint(verbs) and head != ("plus",)
        if numbers and (not head or head in lexicon.verbs or is_drawing):
            if rest in lexicon.cards:
                return numbers[0], is_drawing
            if _is_cards_of_a_color(rest, lexicon):
                return numbers[0], False
    return None


def _is_cards_of_a_color(typed: Words, lexicon: Lexicon) -> bool:
    for cut in range(1, len(typed)):
        for cards, color in ((typed[:cut], typed[cut:]), (typed[cut:], typed[:cut])):
            if cards in lexicon.cards and lexicon.colors.intersection(lexicon.words.get(color, ())):
                return True
    return False


def is_a_namesake(text: str, lexicon: Lexicon) -> bool:
    typed = phrase(text)
    kinds = set(lexicon.words.get(typed, ())) - lexicon.colors  # "p" is to pass, and never pink
    return typed in lexicon.verbs and bool(kinds)
