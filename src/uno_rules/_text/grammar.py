"""The grammar of a typed move, in plain English. `wordings.py` brings other text into this form.

    move    = command | choice | play | drawn | meaning
    command = ("choose" | "give" | "pick") choice
            | ("swap" | "target") ["with"] player
            | "catch" [player]
            | "play" (play | ["it"] [colour] ["uno"])
            | "draw" | "pass" | "accept" | "challenge" | "deal" | "uno"
            | ("draw" | "accept") number
    choice  = word | colour | card | player        at a prompt
    play    = ["uno"] card ["uno"]                 spelling.py has the spellings
    card    = spelling | shorthand                 "rd" and "wdf b" are shorthand
    drawn   = colour ["uno"]                       for a wild that was just drawn
    meaning = "draw" | "pass" | "uno"              for what the word means at this moment
    player  = name | start of a name | seat

Each line is a method of `Grammar`, which returns every move that the text could mean in that way.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from .._engine.state import State
from .._model.actions import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Choice,
    Choose,
    Deal,
    Draw,
    Move,
    Pass,
    Play,
)
from .._model.cards import Card, is_well_formed
from .._model.names import folded
from .._rules.spelling import NUMBERS, Spelt, Words, unaccented, words
from .wordings import MEANINGFUL_SYMBOL

_FILLERS = ("a", "the", "my", "card")
_BARE_VERBS: dict[str, type[Move]] = {
    **dict.fromkeys(["draw", "press"], Draw),
    **dict.fromkeys(["pass", "keep", "keep it"], Pass),
    **dict.fromkeys(["uno", "call uno", "say uno"], CallUno),
    "accept": Accept,
    "challenge": Challenge,
    "deal": Deal,
}


def _bare_verb(typed: Words) -> type[Move] | None:
    """Only a verb for drawing may have "a card" after it."""
    kind = _BARE_VERBS.get(" ".join(typed[:1]))
    if kind is Draw and set(typed[1:]) <= set(_FILLERS):
        return kind
    return _BARE_VERBS.get(" ".join(typed))


class Grammar:
    """Reads text for one seat at one moment. The text is already in lower case."""

    def __init__(
        self,
        state: State,
        seat: int,
        moves: tuple[Move, ...],
        hand: Sequence[Card],
        may_start_a_name: Callable[[str], bool],
    ) -> None:
        """Prepare to read one text.

        :param hand: The cards that complete a text which leaves something out. A drawn one is last.
        :param may_start_a_name: Tells whether a text without a verb may be the start of a name.
        """
        self._may_start_a_name = may_start_a_name
        self._state, self._seat, self._moves = state, seat, moves
        self._hand = [card.face for card in hand]
        self._choices = [move.choice for move in moves if isinstance(move, Choose)]
        self._spellings = state.rules._lookups.spellings()

    def readings(self, text: str) -> Iterator[list[Move]]:
        """Yield the moves for each way to read the text, in the order of preference."""
        yield self._command(text)
        if self._choices:
            yield self._choosing(self._choice(text, has_a_verb=False))
        yield self._play(text)
        yield self._drawn(words(text))
        yield self._meaning(words(text))

    def _command(self, text: str) -> list[Move]:
        verb, _, rest = text.lstrip("/!").partition(" ")
        verb = verb.rstrip(":!.")
        if verb in ("choose", "give", "pick") and rest:
            return self._choosing(self._choice(rest))
        if verb in ("swap", "target") and rest and self._state.phase == "target":
            players = self._player(rest) or self._player(rest.removeprefix("with "))
            return self._choosing([*players])
        if verb == "catch":
            targets = self._player(rest) if rest else self._whom_to_catch()
            return [Catch(self._seat, target) for target in targets]
        if verb == "play":
            return self._play(rest) or self._play_it(words(rest))
        if kind := _bare_verb(words(text)):
            return [kind(self._seat)]
        if verb == "draw" and (count := "".join(words(rest))).isdigit():
            # "draw 2" names a card, but may as well mean taking that many.
            taking = (Accept, Draw) if count == "1" else (Accept,)
            plays = self._play(text)
            if Accept(self._seat) in self._moves:
                stackable = [move.card for move in self._moves if isinstance(move, Play)]
                plays = [p for p in plays if isinstance(p, Play) and p.card in stackable]
            return plays + [move for move in self._moves if isinstance(move, taking)]
        if verb == "accept" and rest.strip("+!.").isdigit():
            return [Accept(self._seat)]
        return []

    def _meaning(self, typed: Words) -> list[Move]:
        """Read "draw" or "pass" as accepting a penalty, and "uno" as catching a silent player."""
        kind = _bare_verb(typed)
        if kind in (Draw, Pass):
            return [move for move in self._moves if isinstance(move, Accept)]
        if kind is CallUno:
            catches = [move for move in self._moves if isinstance(move, Catch)]
            return [catch for catch in catches if catch.target in self._state.catchable]
        return []

    def _whom_to_catch(self) -> list[int]:
        silent = [seat for seat in self._state.catchable if seat != self._seat]
        listed = [move.target for move in self._moves if isinstance(move, Catch)]
        # A catch that comes too late is still read, so that `step` can say why it is refused.
        return silent or listed or [self._state.seat_after(self._seat)]

    # Choices

    def _choosing(self, choices: list[Choice]) -> list[Move]:
        moves: list[Move] = [Choose(self._seat, choice) for choice in choices]
        return [move for move in moves if move in self._moves] or moves

    def _choice(self, text: str, *, has_a_verb: bool = True) -> list[Choice]:
        typed = words(text)
        offered = [c for c in self._choices if isinstance(c, str) and typed and words(c) == typed]
        colors = self._spellings.colors(typed[0], self._state.colors) if len(typed) == 1 else []
        plays = [move for move in self._play(text) if isinstance(move, Play)]
        cards = [play.card for play in plays if not play.color]
        by_type: dict[type, list[Choice]] = {
            str: [*(offered or colors)],
            Card: [*cards],
            int: [*self._player(text, has_a_verb=has_a_verb)],
        }
        asked = {type(choice) for choice in self._choices}
        fitting = [choice for kind, found in by_type.items() if kind in asked for choice in found]
        return fitting or [choice for found in by_type.values() for choice in found]

    def _player(self, text: str, *, has_a_verb: bool = True) -> list[int]:
        """Find players by name or seat, or else by the start of a name or a number in words."""
        names = [*enumerate(map(folded, self._state.players))]
        bare = text.lstrip("@").rstrip("!.")
        exact = [seat for seat, name in names if name == text]
        exact = exact or [seat for seat, name in names if name == bare]
        if re.fullmatch("[0-9]{1,3}", bare) and (has_a_verb or int(bare) < len(names)):
            exact.append(int(bare))
        may_be_cut = bare and (has_a_verb or self._may_start_a_name(text))
        begun = [seat for seat, name in names if may_be_cut and name.startswith(bare)]
        in_words = [NUMBERS.index(bare)] if bare in NUMBERS else []
        alike = [seat for seat, name in names if unaccented(name) == unaccented(bare)]
        return exact or begun or in_words or alike

    # Plays

    def _play_it(self, typed: Words) -> list[Move]:
        """In phase ``drawn`` the card needs no name."""
        if typed[:1] in ((), ("it",)) and (drawn := self._drawn_card()):
            return self._play(" ".join((str(drawn), *typed[1:])))
        return self._drawn(typed)

    def _drawn(self, typed: Words) -> list[Move]:
        drawn = self._drawn_card()
        names_a_color = bool(typed) and typed[0] in self._state.colors
        if drawn and self._state.rules.names_color(drawn) and names_a_color:
            return self._play(" ".join((str(drawn), *typed)))
        return []

    def _drawn_card(self) -> Card | None:
        is_asked = self._state.phase == "drawn" and self._seat == self._state.to_act
        return self._hand[-1] if is_asked and self._hand else None

    def _play(self, text: str) -> list[Move]:
        if MEANINGFUL_SYMBOL.search(text):
            return []
        typed = words(text)
        fillers = self._spellings.optional.union(_FILLERS)
        without_fillers = tuple(word for word in typed if word not in fillers)
        has_two_initials = typed and len(typed[0]) == 2 and typed[0].isalpha()
        initials_apart = (*typed[0], *typed[1:]) if has_two_initials else ()
        attempts = []
        for card in (typed, without_fillers, initials_apart):
            attempts.append((card, False))
            if "uno" in (*card[:1], *card[-1:]):
                attempts.append((card[:-1] if card[-1] == "uno" else card[1:], True))
        spelt = self._first_plays((self._card(c, is_loose="+" in text), uno) for c, uno in attempts)
        if any(play.card in self._hand for play in spelt):
            return [*spelt]
        return [*(self._first_plays((self._shorthand(c), uno) for c, uno in attempts) or spelt)]

    def _first_plays(self, attempts: Iterable[tuple[list[Spelt], bool]]) -> list[Play]:
        for found, uno in attempts:
            if found:
                return [Play(self._seat, face, color, uno) for face, color in found]
        return []

    def _shorthand(self, typed: Words) -> list[Spelt]:
        """Read a colour with the first initials of a card, as in "rd", "rdt" or "wd b".

        Only cards that can be played or chosen now are tried, so a refusal tells nothing of a hand.
        """
        cards = [move.card for move in self._moves if isinstance(move, Play)]
        cards += [choice for choice in self._choices if isinstance(choice, Card)]
        # With a vowel after its "w", one word is more likely "way" or "war" than a wild.
        if len(typed) == 1 and re.match(".?w[aeiou]", typed[0]):
            return []
        found = []
        for card in dict.fromkeys(card.face for card in cards):
            initials = "".join(word[:1] for word in card.kind.split("_"))
            starts = [initials[:size] for size in range(1 if card.color else 2, len(initials) + 1)]
            for color in [card.color] if card.color else self._state.colors:
                forms = [name + start for name in (color, color[0]) for start in starts]
                if not card.color:
                    forms += [start + name for name in (color, color[0]) for start in starts]
                if len(initials) > 1 and "".join(typed) in forms:
                    found.append(Spelt(card, None if card.color else color))
        return found

    def _card(self, typed: Words, *, is_loose: bool) -> list[Spelt]:
        """Return the faces that the words may mean, each with the colour that is named for it.

        A full name comes before a short one. But a loose text such as "+4 blue" means whichever
        card is held.
        """
        tiers = [self._named(tier) for tier in self._spellings.read(typed, self._state.colors)]
        held = [[spelt for spelt in tier if spelt.face in self._hand] for tier in tiers]
        full, short, _ = tiers
        preferred = (held[0] or held[1]) if is_loose else []
        if len(typed) == 1:  # by itself, "draw" is no Draw Two
            held[2] = []
        return preferred or full or short or self._unlisted(typed) or held[2]

    def _named(self, tier: list[Spelt]) -> list[Spelt]:
        """Keep a named colour only for wilds. A held card may be typed without its colour."""
        return [
            Spelt(face, None if face.color else color)
            for face, color in tier
            if face.color in (None, color) or face in self._hand
        ]

    def _unlisted(self, typed: Words) -> list[Spelt]:
        """Read a number that the deck lacks, or a card with two colours, for `step` to refuse."""
        colors = self._state.rules.colors
        if len(typed) == 2 and typed[0] in colors and typed[1].isdigit():
            card = Card(typed[0], typed[1])
            return [Spelt(card, None)] if is_well_formed(card) else []
        if len(typed) > 2 and typed[0] in colors and typed[-1] in colors:
            full, *_ = self._spellings.read(typed[:-1], ())
            return [Spelt(face, typed[-1]) for face, _ in full if face.color == typed[0]]
        return []
