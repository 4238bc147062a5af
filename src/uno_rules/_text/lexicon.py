"""The words that players type. There is one list for each meaning, which is the list's first word.

The English lists are here, and the catalogues' template is made from them. Another language has its
lists in its catalogue, in the context ``typed``. An entry there is recognised by its first English
word alone, so a host's catalogue keeps working when an English list changes.

The names of a language's cards and colours are taken from its catalogue too.
"""

import gettext
from collections.abc import Iterable

import attrs

from .._model.names import folded
from .._plugins.declarations import usual_name
from .._rules.rules import Rules, once_for_each_rule_set
from .._rules.spelling import NUMBERS, WORD, Words, unaccented
from .catalogues import catalogue
from .narration import plugin_modules

#: In a chat these are small talk, although some could spell a card, a verb or the start of a name.
_EVERYDAY = (
    "hmm, ha, hah, he, heh, hi, ho, lol, lmao, lmfao, rofl, kek, omg, wtf, wth, wdf, smh, brb, "
    "bbl, afk, btw, idk, imo, tbh, fyi, ftw, gg, ggs, wp, gl, hf, gj, gw, gd, wd, bs, ez, rip, "
    "ty, thx, np, ps, br, gr, yh, yr, ye, ya, yea, yeah, yep, yup, yes, yay, no, nah, nope, not, "
    "ok, okay, oh, ow, ouch, oof, oops, ugh, ah, aha, aw, huh, hey, hello, yo, bye, wow, woo, "
    "whoa, yikes, argh, alas, meh, boo, bam, boom, damn, darn, dang, shit, hell, god, gosh, jeez, "
    "man, bro, bruh, dude, mate, guys, lady, sir, mom, dad, nice, cool, good, great, fine, bad, "
    "sad, mad, evil, mean, lame, rude, fun, funny, lucky, luck, easy, close, sweet, super, best, "
    "epic, sure, true, right, wrong, same, maybe, sorry, thanks, please, well, wait, stop, hold, "
    "hurry, come, go, ready, done, help, look, see, win, won, lose, lost, miss, what, who, why, "
    "how, when, where, which, I, me, my, you, your, u, we, us, she, her, him, his, it, they, "
    "them, this, that, the, a, an, and, or, but, so, if, to, of, in, on, at, for, up, out, off, "
    "with, is, am, are, was, were, be, do, did, has, had, can, will, may, let, get, got, all, "
    "any, some, more, most, less, again, now, then, here, there, too, very, just, still, yet, "
    "ever, never, last, next, first, back, new, old, big, one, plus, +, +1, black, block, switch, "
    "call, use, put, lay, throw, pull, grab, press, launch, doubt, color, colour, hands, "
    "everyone, number, power, hit, pile, deck, re, yell, tea, pin, love, like, hate, "
    "give up, pick me, pick one, catch me, catch up, number one, I'd, I c, da, se, os, way, war, "
    "made, came, case, car, per, nor, mind, son, rich, ran, bet, cat"
)
#: These count only at the start of a move.
VERBS = (
    "play, p, pl, put, throw, use, lay",
    "draw, d, dr, drw, pickup, pick up, take, take card, take a card, take one, draw cards, "
    "launch, grab, pull, draw from the deck, draw from the pile",
    "pass, p, pa, end turn, end my turn, skip, skip turn, skip my turn, pass turn, pass my turn",
    "accept, acc, take it, take them, take cards, take the cards, take the penalty, "
    "accept the penalty",
    "challenge, c, ch, chal, chall, call bluff, bluff, doubt",
    "catch, callout, call out, uno callout, call",
    "deal, next round, new round",
    "choose, select, discard, color, colour, set color, set colour",
    "swap, trade, switch",
    "say, call, shout, yell",
)
#: These count anywhere. The words for "the" are dropped, and those for "and" join UNO to a play.
WORDS = (
    "uno",
    "the",
    "wild, wildcard, wild card, joker, colorchooser, black",
    "skip, skp, block",
    "reverse, rev, rvs, switch",
    "plus, pickup, pick up",
    "red",
    "yellow, yel, ylw",
    "green, grn",
    "blue, blu",
    "pink",
    "teal",
    "orange",
    "purple",
    *NUMBERS,
    "wild draw four, super wild",
    "and, then",
    _EVERYDAY,
)
#: A number before one of these is a count of cards, and not the name of a card.
CARDS = "card, cards"
#: These are dropped before a verb.
BEFORE = "I, I will, I'll, Ill, I want to, I would like to, let me, please, pls"
#: These are dropped at the end.
AFTER = "please, pls, plz"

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
    """Split text into words without case or accents, as the lexicon keeps them."""
    return tuple(WORD.findall(unaccented(folded(text))))


@attrs.define
class Lexicon:
    """For each phrase, the English words that it may stand for."""

    verbs: dict[Words, list[str]] = attrs.Factory(dict)
    words: dict[Words, list[str]] = attrs.Factory(dict)
    cards: dict[Words, list[str]] = attrs.Factory(dict)
    before: dict[Words, list[str]] = attrs.Factory(dict)
    after: dict[Words, list[str]] = attrs.Factory(dict)
    links: dict[Words, list[str]] = attrs.Factory(dict)
    everyday: dict[Words, list[str]] = attrs.Factory(dict)
    #: The deck's colours.
    colors: frozenset[str] = frozenset()
    #: Every word of `verbs` and `words`, and of the deck's English names.
    known: set[str] = attrs.Factory(set)


def learn(table: dict[Words, list[str]], meaning: str, forms: Iterable[str]) -> None:
    for key in map(phrase, forms):
        if key and meaning not in table.get(key, ()):
            table[key] = [*table.get(key, ()), meaning]


def _listed(forms: str) -> list[str]:
    return folded(forms).replace("、", ",").split(",")


def _meaning(entry: str) -> str:
    return entry.partition(",")[0]


def _translated_lists(chain: gettext.NullTranslations | None) -> dict[str, str]:
    """Collect each meaning's list from the first catalogue that has one.

    gettext has no public way to list a catalogue's entries.
    """
    found: dict[str, str] = {}
    while chain:
        own: dict[str, str] = {}
        for key, forms in getattr(chain, "_catalog", {}).items():
            context, _, entry = str(key).partition("\x04")
            if context == "typed" and forms != entry:
                own[_meaning(entry)] = f"{own.get(_meaning(entry), '')},{forms}"
        found, chain = own | found, getattr(chain, "_fallback", None)
    return found


@once_for_each_rule_set
def lexicon(rules: Rules, language: str, folder: str | None) -> Lexicon:
    """Gather a language's words for these rules, followed by the English ones."""
    chain = catalogue(language, plugin_modules(rules), folder)
    translate = chain.pgettext
    found = Lexicon(colors=frozenset(rules.colors))
    for kind, name in rules._lookups.names.items():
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
    english_lists = {_meaning(entry): entry for entry in (*VERBS, *WORDS, CARDS, BEFORE, AFTER)}
    tables = dict.fromkeys(map(_meaning, VERBS), found.verbs)
    tables |= {"card": found.cards, "I": found.before, "please": found.after}
    tables |= {"and": found.links, "hmm": found.everyday}
    translated_lists = _translated_lists(chain)
    for meaning in english_lists:
        learn(tables.get(meaning, found.words), meaning, _listed(translated_lists.get(meaning, "")))
    # English small talk must not hide a word that makes a move in the other language.
    own_words = {*found.verbs, *found.words} - {*found.everyday}
    for meaning, forms in english_lists.items():
        learn(tables.get(meaning, found.words), meaning, _listed(forms))
    for key in own_words:
        if not {"the", "plus"}.intersection(found.words.get(key, ())):
            found.everyday.pop(key, None)
    found.known.update(*found.verbs, *found.words, rules._lookups.spellings().vocabulary)
    return found
