"""Reading what people type in a chat.

A text is first compared with the legal moves' own texts and labels. Failing that, `misreadings.py`
sets aside what only looks like a move. Then `wordings.py` rewords the text in several ways, with
the words of `lexicon.py`, and `grammar.py` reads each wording. The first reading that is a legal
move wins. If none is, the first of all is returned, so that `step` can say what is wrong with it.
"""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from .._engine.legality import check_seat, legal_actions, without_uno
from .._engine.refusals import summary
from .._engine.state import State, not_a_state
from .._model.actions import Accept, Choose, Draw, Move, Play
from .._model.cards import Card
from .._model.errors import ParseError, SetupError, is_list_of, show
from .._model.limits import MAX_TYPED_TEXT
from .._model.names import folded
from .._model.refusals import NO_SUCH_PLAY, ParseCode
from .._rules.spelling import unaccented
from .catalogues import Folder, checked_folder, checked_language
from .grammar import Grammar
from .lexicon import Lexicon, lexicon, phrase
from .misreadings import (
    counted,
    has_a_smiley,
    is_a_command,
    is_a_namesake,
    is_a_question,
    is_small_talk,
    may_start_a_name,
)
from .narration import Narrator
from .wordings import corrections, tidied, with_aliases, wordings


def parse_action(
    state: State,
    seat: int | None,
    text: str,
    *,
    language: str = "en",
    aliases: Mapping[str, str] | None = None,
    locale: Folder | None = None,
) -> Move:
    """Return the move that a person typed. It is never a host's action.

    It reads any case and spacing, short forms such as ``r5``, ``wild blue`` and ``/draw``, emoji,
    and the labels of `Narrator.move`. A readable move that is illegal is left for `step` to refuse.

    :param language: Also read this language, with or without its accents. English always works.
    :param aliases: The host's own words, with what each stands for, as in ``{"pe": "draw"}``.
    :param locale: A folder of the host's own catalogues, as for `Narrator`.
    :raises ParseError: With the ``code`` ``unreadable``, ``ambiguous``, ``misspelt``,
        ``unplayable`` or ``spectator``. A misspelling is suggested in ``moves``, and never played.
    :raises IllegalActionError: If the game has no such seat.
    :raises SetupError: If ``state``, ``language``, ``aliases`` or ``locale`` is wrong.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> uno.parse_action(state, 0, "r1")
    Play(seat=0, card=Card('red', '1'), color=None, uno=False)
    >>> uno.parse_action(state, 0, "pe", aliases={"pe": "draw"})
    Draw(seat=0)
    """
    if type(state) is not State:
        raise not_a_state(state)
    known = _checked_aliases(aliases)
    language, folder = checked_language(language), checked_folder(locale)
    if seat is None:
        raise ParseError("A spectator has no move.", code="spectator")
    reader = _Reader(state, check_seat(state, seat), language, folder)
    if not isinstance(text, str) or len(text) > MAX_TYPED_TEXT:
        raise reader.error(f"A move is text of at most {MAX_TYPED_TEXT} characters.")
    return reader.read(folded(text), known)


def _checked_aliases(aliases: object) -> dict[str, str]:
    if aliases is None:
        return {}
    if not isinstance(aliases, Mapping) or not is_list_of([*aliases, *aliases.values()], str):
        raise SetupError(
            f"aliases must map words to words, as in {{'pe': 'draw'}}, not {show(aliases)}."
        )
    return {folded(word): folded(meaning) for word, meaning in aliases.items() if folded(word)}


class _Reader:
    def __init__(self, state: State, seat: int, language: str, folder: str | None) -> None:
        self._state, self._seat, self._language, self._folder = state, seat, language, folder
        self._moves = legal_actions(state, seat)
        self._hand = state.hands[seat]
        self._lexicon = lexicon(state.rules, language, folder)

    def read(self, text: str, aliases: Mapping[str, str]) -> Move:
        exact = self._exactly(text)
        if exact and not (isinstance(exact, Play) and is_a_namesake(text, self._lexicon)):
            return exact
        text = self._unmarked(text)
        if aliases:
            text = with_aliases(text, aliases)
        if self._is_chatter(text):
            raise self.error(f"{show(text)} can't be read as a move.")
        for tidy in tidied(_verb_first(text, self._lexicon), self._lexicon):
            if count := counted(tidy, self._lexicon):
                return self._drawing(text, *count)

        readings = self._readings(text, self._hand)
        if not any(map(self._is_legal, _plays(readings))) and (move := self._with_a_call(text)):
            return move
        if not any(map(self._is_legal, readings)):
            self._refuse_unless_typed_in_full(text, readings)
        if len(readings) > 1:
            meanings = " or ".join(map(str, readings[:4]))
            raise self.error(f"{show(text)} could mean {meanings}.", "ambiguous", readings)
        if readings:
            return readings[0]

        mended = corrections(text, self._lexicon)
        meant = [move for other in mended for move in self._readings(other, self._hand)]
        if meant := [*filter(self._is_legal, meant)]:
            guess = f"Did you mean {meant[0]}?"
            raise self.error(f"{show(text)} can't be read as a move. {guess}", "misspelt", meant)
        raise self.error(f"{show(text)} can't be read as a move.")

    def _with_a_call(self, text: str) -> Move | None:
        """Read a choice, or a plugin's own move, that is followed by UNO."""
        rest, _, last = _with_a_plain_uno(text, self._lexicon).rpartition(" ")
        if last != "uno" or not rest:
            return None
        exact = self._exactly(rest)
        moves = [exact] if exact else [*filter(self._is_legal, self._readings(rest, self._hand))]
        if len(moves) != 1 or not hasattr(moves[0], "uno"):
            return None
        called: dict[str, Any] = {"uno": True}
        return attrs.evolve(moves[0], **called)

    def _is_chatter(self, text: str) -> bool:
        nameless = self._without_names(text)
        if has_a_smiley(nameless) or is_a_question(nameless):
            return True
        if is_a_command(text) or not is_small_talk(text, self._lexicon):
            return False
        # An everyday word is an answer if it is just what a prompt offers, or a whole name there.
        choices = [move.choice for move in self._moves if isinstance(move, Choose)]
        offered = [self._state.players[c] if isinstance(c, int) else str(c) for c in choices]
        return phrase(text) not in map(phrase, offered)

    def _may_start_a_name(self, text: str, wording: str) -> bool:
        """Only a word that was really typed may start a name.

        The French "la" is reworded as "the", which must not pick a player called Theo.
        """
        is_typed = wording in tidied(text, self._lexicon)
        return is_typed and (is_a_command(text) or may_start_a_name(wording, self._lexicon))

    def _drawing(self, text: str, count: int, is_drawing: bool) -> Move:
        if is_drawing and Accept(self._seat) in self._moves:
            return Accept(self._seat)
        if is_drawing and count == 1:
            return Draw(self._seat)
        raise self.error(f"{show(text)} can't be read as a move.")

    def _refuse_unless_typed_in_full(self, text: str, readings: list[Move]) -> None:
        """Refuse an illegal play here if the hand was needed to tell which card it is.

        `step` would name the card in its refusal, and so tell more than was typed. The reason
        given here is the same whether the hand has no such card, one or several.
        """
        plays = _plays(readings) or _plays(self._readings(text, self._state.rules.faces))
        if plays and plays != _plays(self._readings(text, ())):
            codes: dict[int, ParseCode] = {0: "unreadable", 1: "unplayable"}
            code = codes.get(len(readings), "ambiguous")
            why = f"{show(text)} is no card that you can play now."
            raise self.error(why, code, readings if code == "ambiguous" else (), NO_SUCH_PLAY)

    def _without_names(self, text: str) -> str:
        """Hide the names that look like chatter, since a player may be called ":D" or "Who?"."""
        for name in map(folded, self._state.players):
            if (has_a_smiley(name) or is_a_question(name)) and text != name:
                text = re.sub(rf"(?<!\w){re.escape(name)}", "name", text)
        return text

    def error(
        self,
        why: str,
        code: ParseCode = "unreadable",
        moves: Iterable[Move] = (),
        reason: str | None = None,
    ) -> ParseError:
        hint = "You have no move now; one looks like 'play red 5'."
        if self._moves:
            hint = f"You can type: {summary(self._moves)[:600]}."
        return ParseError(f"{why} {hint}", code=code, moves=dict.fromkeys(moves), reason=reason)

    def _exactly(self, text: str) -> Move | None:
        """Find the legal move that has this as its own text, or as its label."""
        for move in self._moves:
            if folded(str(move)) == text:
                return move
        state = self._state
        for language in dict.fromkeys([self._language, "en"]):
            say = Narrator(state.players, language, state.rules, locale=self._folder)
            labels = {folded(say.move(move)): move for move in reversed(self._moves)}
            alike = [move for label, move in labels.items() if unaccented(label) == text]
            if text in labels or len(alike) == 1:
                return labels.get(text) or alike[0]
        return None

    def _unmarked(self, text: str) -> str:
        """Drop a chat's marks for bold, italics or code, unless they are part of a name."""
        marked = re.fullmatch(r"([*_`]+)(.+?)[*_`]+", text)
        if marked and text not in map(folded, self._state.players):
            return marked[2].strip()
        return text

    def _readings(self, text: str, hand: Sequence[Card]) -> list[Move]:
        """Return the first reading that has a legal move, or else the first reading of all."""
        found = [*self._every_reading(text, hand)]
        legal = [readings for readings in found if any(map(self._is_legal, readings))]
        if legal and is_a_namesake(text, self._lexicon):
            cards = hand[-1:] if self._state.phase == "drawn" else hand
            held = [move for readings in found for move in readings if _is_held(move, cards)]
            verbs = [move for readings in legal for move in readings if not isinstance(move, Play)]
            return [*dict.fromkeys([*held, *verbs])]
        return (legal or found or [[]])[0]

    def _every_reading(self, text: str, hand: Sequence[Card]) -> Iterator[list[Move]]:
        may_start = functools.partial(self._may_start_a_name, text)
        grammar = Grammar(self._state, self._seat, self._moves, hand, may_start)
        others = _verb_first(text, self._lexicon), _with_a_plain_uno(text, self._lexicon)
        forms = dict.fromkeys([text, *others])
        for wording in dict.fromkeys(w for form in forms for w in wordings(form, self._lexicon)):
            if exact := [move for move in self._moves if folded(str(move)) == wording]:
                yield exact[:1]
            for readings in filter(None, grammar.readings(wording)):
                # Prefer the readings for which the seat holds the card or has the choice.
                likely = [m for m in readings if _is_held(m, hand) or m in self._moves]
                yield [*dict.fromkeys(likely or readings)]

    def _is_legal(self, move: Move) -> bool:
        return without_uno(move) in self._moves


def _verb_first(text: str, lexicon: Lexicon) -> str:
    """Move a closing verb for drawing to the front, as the German "4 Karten ziehen" needs."""
    rest, _, last = text.rpartition(" ")
    verb = phrase(last)
    is_drawing = not {"draw", "accept"}.isdisjoint(lexicon.verbs.get(verb, ()))
    may_name_a_card = verb in lexicon.words or verb == ("draw",) or len(last) < 4
    return f"{verb[0]} {rest}" if rest and is_drawing and not may_name_a_card else text


def _with_a_plain_uno(text: str, lexicon: Lexicon) -> str:
    """Drop what joins UNO to a play, as in "r5 && uno" or "r5 and say uno"."""
    if "uno" not in text:
        return text
    saying = [key for key, meanings in lexicon.verbs.items() if "say" in meanings]
    words = "|".join(r"\W?".join(map(re.escape, key)) for key in (*lexicon.links, *saying))
    link = rf"(?:[\s,;&|/!]|(?<=\s)\+(?=\suno)|(?<![a-z])(?:{words})(?=uno|[^a-z]))+"
    ending = re.sub(rf"(?<=\S){link}uno\W*$", " uno", unaccented(text))
    return re.sub(rf"^[/!]?uno{link}(?=\S)", "uno ", ending)


def _plays(moves: list[Move]) -> list[Move]:
    return [move for move in moves if isinstance(move, Play)]


def _is_held(move: Move, hand: Sequence[Card]) -> bool:
    return isinstance(move, Play) and any(card.face is move.card for card in hand)
