"""Other ways to word what was typed, in the plain English that `grammar.py` reads.

The text as it was typed always comes first. Each later form changes more of it:

1. A command's prefix and any courtesy are dropped, and emoji become words.
2. Only the verb is translated, so that a player's name after it stays as it is.
3. Every word is translated, and joined words are taken apart.
"""

import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence

from .._rules.spelling import NUMBERS, WORD, Words, unaccented
from .lexicon import EMOJI, HEARTS, Lexicon

_MOST_MEANINGS = 24
_LONGEST_PHRASE = 12  # in words
_LONGEST_JOINED = 40  # in letters
_PICTURES = {ord(picture): f" {word} " for word, all_of in EMOJI.items() for picture in all_of}
_PICTURES |= {0xFE0F: "", 0x20E3: ""}  # the marks that make a heart red, and a digit a keycap

# As in "/play@SomeBot", "!uno play", "u!p" and ".draw".
_PREFIX = re.compile(r"^(?:(?:uno|u)?[/!.$~;?>#%&]+(?:uno[ _]+(?=\S))? *|uno[ _:]+(?=\S))")
_BOT_NAME = re.compile(r"^(\w+)@\w+")
#: Dropping a symbol could turn the text into another legal move, as "-1" into "1".
MEANINGFUL_SYMBOL = re.compile(r"[^\w\s+!?.,:;/()'\"\u2019\u00a1\u00bf\u3001\u3002-]|(^|\s)-\d")


def wordings(text: str, lexicon: Lexicon) -> Iterator[str]:
    yield text
    for tidy in tidied(text, lexicon):
        yield tidy
        matches = [*WORD.finditer(tidy)]
        typed = tuple(unaccented(match[0]) for match in matches)
        if len(typed) > 1 and not _has_a_symbol(tidy):  # a card's name may begin with a verb
            yield from lexicon.words.get(typed, ())
        size, verbs = _verbs(typed, lexicon)
        for verb in verbs:
            yield f"{verb} {tidy[matches[size - 1].end() :].strip()}".strip()
        if not _has_a_symbol(tidy):
            yield from _translated(_unjoined(typed, lexicon), lexicon)


def tidied(text: str, lexicon: Lexicon) -> list[str]:
    bare = _without_emoji(_without_prefix(text))
    return [*dict.fromkeys([_without_emoji(text), bare, _without_courtesy(bare, lexicon)])]


def _without_courtesy(text: str, lexicon: Lexicon) -> str:
    """Drop an "I will" before the verb, and a "please" at the end."""
    matches = [*WORD.finditer(text)]
    typed = tuple(unaccented(match[0]) for match in matches)
    first = 0
    while size := longest(typed[first:], lexicon.before)[0]:
        first += size
    start = matches[first].start() if longest(typed[first:], lexicon.verbs)[0] else 0
    closing = next((n for n in range(first + 1, len(typed)) if typed[n:] in lexicon.after), None)
    return text[start : matches[closing - 1].end() if closing else None]


def with_aliases(text: str, aliases: Mapping[str, str]) -> str:
    """Replace the whole text if it is one of the host's aliases, or else each alias in it."""
    for whole in (text, _without_prefix(text)):
        if whole in aliases:
            return aliases[whole]
    pattern = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: aliases[match[0]], text)


def corrections(text: str, lexicon: Lexicon) -> Iterator[str]:
    """Yield each text that results from correcting one typing mistake."""
    tidy = _without_prefix(text)
    known = lexicon.known
    matches = [*WORD.finditer(tidy)]
    shortest = 4 if len(matches) == 1 else 3  # a short word is one slip away from too many others
    unknown = [m for m in matches if m[0].isalpha() and unaccented(m[0]) not in known]
    if len(unknown) == 1 and len(slip := unaccented(unknown[0][0])) >= shortest:
        for word in sorted(known):
            if len(word) >= 3 and _is_one_slip_from(slip, word):
                yield tidy[: unknown[0].start()] + word + tidy[unknown[0].end() :]


def _is_one_slip_from(typed: str, word: str) -> bool:
    """Tell whether a letter is wrong, missing or extra, or two are swapped."""
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if same is None:
        return abs(len(typed) - len(word)) == 1
    a, b = typed[same:], word[same:]
    return a[1:] in (b[1:], b) or a == b[1:] or a == b[1:2] + b[:1] + b[2:]


def _without_prefix(text: str) -> str:
    bare = _PREFIX.sub("", text)
    return _BOT_NAME.sub(r"\1", bare) if bare != text else text


def _without_emoji(text: str) -> str:
    """Replace the emoji that stand for words, and drop any others from the end of the text."""
    if text.isascii() or not text.strip(HEARTS + "\ufe0f "):
        return text
    worded = text.translate(_PICTURES)
    while worded and unicodedata.category(worded[-1]) in ("So", "Sk", "Zs", "Cn"):
        worded = worded[:-1]
    return " ".join(worded.split())


def _has_a_symbol(text: str) -> bool:
    letters = "".join(char for char in text if not unicodedata.category(char).startswith("M"))
    return bool(MEANINGFUL_SYMBOL.search(letters))


def longest(typed: Words, table: Mapping[Words, list[str]]) -> tuple[int, Sequence[str]]:
    """Return the length and the meanings of the longest phrase that these words begin with."""
    for size in range(min(len(typed), _LONGEST_PHRASE), 0, -1):
        if meanings := table.get(typed[:size]):
            return size, meanings
    return 0, ()


def _verbs(typed: Words, lexicon: Lexicon) -> tuple[int, Sequence[str]]:
    """Find the opening verb. "Pass" must stand alone, since "skip" may also begin a card's name."""
    size, verbs = longest(typed, lexicon.verbs)
    return size, [verb for verb in verbs if verb != "pass" or size == len(typed)]


def _translated(typed: Words, lexicon: Lexicon) -> Iterator[str]:
    """Translate every phrase into English, first with an opening verb and then without one."""
    if typed == ("uno",):  # by itself it is the call, even where it is also a number
        return
    size, verbs = _verbs(typed, lexicon)
    for head, rest in ([verbs], typed[size:]), ([], typed):
        parts: list[Sequence[str]] = [*head]
        while rest:
            length, meanings = longest(rest, lexicon.words)
            if not length and "play" in lexicon.verbs.get(rest, ()) and len("".join(rest)) > 2:
                break  # some languages put that verb last
            parts.append(meanings or rest[:1])
            rest = rest[length or 1 :]
        for meant in itertools.islice(itertools.product(*parts), _MOST_MEANINGS):
            yield " ".join(meant)
            # An emoji often repeats the word beside it.
            yield " ".join(w for n, w in enumerate(meant) if w not in EMOJI or w not in meant[:n])


def _unjoined(typed: Words, lexicon: Lexicon) -> Words:
    """Take words such as "redfive" and "rskip" apart."""
    known = lexicon.known
    numbers = {key[0] for key, meanings in lexicon.words.items() if set(meanings) & set(NUMBERS)}
    whole = {word for word in known if len(word) >= 3}
    parts: list[str] = []
    for word in typed:
        if word in known or len(word) > _LONGEST_JOINED:
            parts.append(word)
        elif split := _split(word, whole):
            parts += split
        elif (split := _split(word[1:], whole)) and split[0] not in numbers:
            parts += [word[0], *split]  # A colour's initial may lead, but "gone" is not a green 1.
        elif "play" in lexicon.verbs.get((word[:-1],), ()) and word[:-1] in whole:
            parts += [word[:-1], word[-1]]  # as in "playr5"
        else:
            parts.append(word)
    return tuple(parts)


def _split(word: str, whole: Collection[str]) -> list[str] | None:
    """Split the word into the fewest whole words, or return None if it can't be split."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(word) + 1):
        starts = [start for start in best if word[start:end] in whole]
        ways = [[*best[start], word[start:end]] for start in starts]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(word)) or None
