"""The words that players type, as data. `grammar.py` knows only the first word of each list.

Each list below is also an entry of the catalogues, in the context ``typed``. A language gets typed
moves by translating those entries, as lists of any length. The names of its cards and colours, and
the words of prompts, are taken from the catalogue too.

A host's catalogue knows an entry by its whole English text. So never edit one: add another.
"""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from .._rules.declarations import usual_name
from .._rules.rules import Rules, lookups_of, once_for_each_rule_set
from .._rules.spelling import NUMBERS, WORD, Words, unaccented
from .._values.names import folded
from .catalogues import catalogue
from .narration import plugin_modules

#: These count only at the start of a move.
VERBS = (
    "play, p, pl, put, throw, use, lay",
    "draw, d, pickup, pick up, take, take card, take a card, draw cards, launch",
    "pass, p, pa, end turn, skip turn",
    "accept, take it, take them, take cards, take the cards",
    "challenge, c, call bluff, bluff, doubt",
    "catch, callout, call out, uno callout, call",
    "deal, next round, new round",
    "choose, select, discard, color, colour, set color, set colour",
    "swap, trade, switch",
    "say, call, shout, yell",
    "pass, skip, skip my turn, pass turn, pass my turn, end my turn",
    "draw, grab, pull, take one, draw from the deck, draw from the pile",
    "accept, take the penalty, accept the penalty",
)
#: These count anywhere. The words for "the" are dropped.
WORDS = (
    "uno",
    "the",
    "wild, wildcard, wild card, joker, colorchooser, black",
    "skip, block",
    "reverse, switch",
    "plus, pickup, pick up",
    "red",
    "yellow",
    "green",
    "blue",
    "pink",
    "teal",
    "orange",
    "purple",
    *NUMBERS,
    "wild draw four, super wild",
)
#: A number before one of these counts cards, and so names none.
CARDS = "card, cards"
#: These are dropped before a verb.
BEFORE = "I, I will, I'll, Ill, I want to, I would like to, let me, please, pls"
#: These are dropped at the end.
AFTER = "please, pls, plz"
#: Clipped words, which every language shares.
CLIPPED_VERBS = ("draw, dr, drw", "challenge, ch, chal, chall", "accept, acc")
CLIPPED_WORDS = ("reverse, rev, rvs", "skip, skp", "green, grn", "yellow, yel, ylw", "blue, blu")

#: Pictures that stand for a word in any language.
EMOJI = {
    "red": "🟥🔴❤♥",
    "yellow": "🟨🟡💛",
    "green": "🟩🟢💚",
    "blue": "🟦🔵💙",
    "orange": "🟧🟠🧡",
    "purple": "🟪🟣💜",
    "pink": "\U0001fa77",
    "teal": "\U0001fa75",
    "wild": "⬛⚫🖤🌈🃏",
    "skip": "🚫⛔⊘",
    "reverse": "🔄🔁🔃↩",
    "+": "\N{HEAVY PLUS SIGN}",
}
#: By itself, one of these is more likely affection than a colour.
HEARTS = "❤♥💛💚💙🧡💜🖤\U0001fa77\U0001fa75"


def phrase(text: str) -> Words:
    """Text as the lexicon keeps it: its words, without case or accents."""
    return tuple(WORD.findall(unaccented(folded(text))))


@attrs.define
class Lexicon:
    """For each phrase, the English words that it may stand for."""

    verbs: dict[Words, list[str]] = attrs.Factory(dict)
    words: dict[Words, list[str]] = attrs.Factory(dict)
    cards: dict[Words, list[str]] = attrs.Factory(dict)
    before: dict[Words, list[str]] = attrs.Factory(dict)
    after: dict[Words, list[str]] = attrs.Factory(dict)
    #: The deck's colours.
    colors: frozenset[str] = frozenset()
    #: Every word of those phrases, and of the deck's English names.
    known: set[str] = attrs.Factory(set)


def learn(table: dict[Words, list[str]], meaning: str, forms: Iterable[str]) -> None:
    for key in map(phrase, forms):
        if key and meaning not in table.get(key, ()):
            table[key] = [*table.get(key, ()), meaning]


def _listed(forms: str) -> list[str]:
    return folded(forms).replace("、", ",").split(",")


@once_for_each_rule_set
def lexicon(rules: Rules, language: str, folder: str | None) -> Lexicon:
    """A language's words for these rules, followed by the English ones."""
    translate = catalogue(language, plugin_modules(rules), folder).pgettext
    found = Lexicon(colors=frozenset(rules.colors))
    for kind, name in lookups_of(rules).names.items():
        for english in (name, usual_name(kind)):
            translated = translate("card", english)
            if translated != english and any(map(str.isalpha, translated)):  # "+2" is English too
                learn(found.words, kind, [translated])
            if (others := translate("typed card", english)) != english:
                learn(found.words, kind, _listed(others))
    for color in rules.colors:
        name = translate("color", color)
        learn(found.words, color, [name])
        if name != color and unaccented(name[0]).isascii():
            learn(found.words, color, [name[0]])
    lists: list[tuple[dict[Words, list[str]], tuple[str, ...]]]
    lists = [(found.verbs, VERBS), (found.words, WORDS)]
    lists += [(found.cards, (CARDS,)), (found.before, (BEFORE,)), (found.after, (AFTER,))]
    clipped = [(found.verbs, CLIPPED_VERBS), (found.words, CLIPPED_WORDS)]
    for in_english in (False, True):
        for table, entries in [*lists, *clipped] if in_english else lists:
            for entry in entries:
                forms = entry if in_english else translate("typed", entry)
                learn(table, entry.partition(",")[0], _listed(forms))
    found.known.update(*found.verbs, *found.words, lookups_of(rules).spellings().vocabulary)
    return found
