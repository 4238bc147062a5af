"""Texts that only look like a move. A wrong move is worse than an unread one.

questions  A text with a question mark is no move. The mark may still be a command's prefix.
small talk A text that is made only of everyday words is no move, unless it is typed as a command.
smileys    A word that has just one letter or digit, perhaps repeated, may carry only the marks of
           `_PLAIN`: a command's prefix, a sentence's end, quotes or emphasis. With any other mark
           it could be a smiley, such as ``:D``, ``8)`` or ``;p``, and the whole text is no move.
counts     A number before a word for "card" counts cards. With a verb for drawing it means to
           draw, or to accept a penalty. It never names a card to play.
namesakes  A word that is both a verb and a card, such as "skip", is taken as neither if both fit.
"""

import re
import unicodedata

from .._rules.spelling import NUMBERS, Words
from .lexicon import HEARTS, Lexicon, phrase
from .wordings import longest, tidied

_COMMAND = re.compile(r"(?:uno|u)?[/!.$~;?>%&@][\w+]")
_QUESTION = re.compile(r"(?!^\?\w)[?¿؟‽❓❔🤔]")
_REPEATS = re.compile(r"(..??)\1+")
_SHORTEST_START = 3  # letters of a name
_PLAIN = re.compile(r"[/!.$~?#@¡¿]*[\"'*_`]?\+?(\w)\1*\+?[\"'*_`]?[!.,?。、]*")
#: With more words to come, these are a command's prefix too, as in ";p r5".
_PREFIX = re.compile(r"^[;>%&]+(?=\w +\w)")
#: After other words, a letter in brackets is a colour, as in "wild (b)".
_BRACKETS = re.compile(r"(?<=\S) +\((\w)\)")
_NUMBER_OF = {word: number for number, word in enumerate(NUMBERS)}


def is_a_command(text: str) -> bool:
    return bool(_COMMAND.match(text))


def is_a_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def is_small_talk(text: str, lexicon: Lexicon) -> bool:
    """A heart after everyday words is taken as affection, and not as a colour."""
    if text == "+1":  # This is printed on a card. With anything beside it, it is agreement.
        return False
    for tidy in tidied(text.rstrip(HEARTS + "\ufe0f "), lexicon):
        rest = typed = phrase(tidy)
        if typed in lexicon.verbs and typed not in lexicon.everyday:
            return False
        while size := longest(rest, lexicon.everyday)[0]:
            rest = rest[size:]
        if (typed and not rest) or (len(typed) == 1 and _ends_in_an_article(typed[0], lexicon)):
            return True
    return False


def _ends_in_an_article(word: str, lexicon: Lexicon) -> bool:
    """Without this, the German "sein" would be taken apart as "s ein", and play a Skip."""
    is_whole = word in lexicon.known or len(word) < 4
    return not is_whole and "the" in lexicon.words.get((word[1:],), ())


def may_start_a_name(text: str, lexicon: Lexicon) -> bool:
    """Tell whether the text is one word that is long enough, and that the lexicon doesn't know.

    Repeats are dropped first, so that "haha" counts as "ha" and "noo" as "no".
    """
    typed = phrase(text)
    if len(typed) != 1 or not typed[0].isalpha() or len(typed[0]) < _SHORTEST_START:
        return False
    unrepeated = _REPEATS.sub(r"\1", typed[0])
    return typed[0] not in lexicon.known and (unrepeated,) not in lexicon.everyday


def has_a_smiley(text: str) -> bool:
    """Emoji don't count as marks here, because they stand for words or are decoration."""
    marked = "".join(c for c in text if c.isascii() or unicodedata.category(c)[0] in "LNPZ")
    for word in _BRACKETS.sub(r" \1", _PREFIX.sub("", marked)).split():
        letters = set(filter(str.isalnum, word))
        if len(letters) == 1 and min(letters).isascii() and not _PLAIN.fullmatch(word):
            return True
    return False


def counted(text: str, lexicon: Lexicon) -> tuple[int, bool] | None:
    """If the text counts cards, return how many, and whether it speaks of drawing them.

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
        if head not in lexicon.verbs and "the" in lexicon.words.get(head[-1:], ()):
            head = head[:-1] or head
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
