"""Reading what people type in a chat.

A text is first compared with the legal moves' own texts and labels. Failing that, `wordings.py`
rewords it in several ways, with the words of `lexicon.py`, and `grammar.py` reads each wording. The
first reading that is a legal move wins. If none is, the first reading of all is returned, so that
`step` can say what is wrong with it.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping

from .._game.game import State, not_a_state
from .._game.legality import check_seat, legal_actions, without_uno
from .._game.refusals import summary
from .._rules.spelling import unaccented
from .._values.actions import Move, Play
from .._values.errors import ParseError, SetupError, show
from .._values.limits import MAX_TYPED_TEXT
from .._values.names import folded
from .catalogues import checked_folder, checked_language
from .grammar import Grammar
from .lexicon import lexicon
from .narration import Narrator
from .wordings import corrections, with_aliases, wordings


def parse_action(
    state: State,
    seat: int | None,
    text: str,
    *,
    language: str = "en",
    aliases: Mapping[str, str] | None = None,
    locale: str | os.PathLike[str] | None = None,
) -> Move:
    """Return the move that a person typed. It is never a host's action.

    It reads any case and spacing, short forms such as ``r5``, ``wild blue`` and ``/draw``, emoji,
    and the labels of `Narrator.move`. A readable move that is illegal is left for `step` to refuse.

    :param language: Also read this language, with or without its accents. English always works.
    :param aliases: The host's own words, with what each stands for, as in ``{"pe": "draw"}``.
    :param locale: A folder of the host's own catalogues, as for `Narrator`.
    :raises ParseError: With the ``code`` ``unreadable``, ``ambiguous``, ``misspelt`` or
        ``spectator``. A misspelling is suggested in ``moves``, and never played.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> uno.parse_action(state, 0, "r1")
    Play(seat=0, card=Card('red', '1'), color=None, uno=False)
    >>> uno.parse_action(state, 0, "pe", aliases={"pe": "draw"})
    Draw(seat=0)

    .. versionadded:: 0.2.0
       The arguments ``language``, ``aliases`` and ``locale``.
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
    if not isinstance(aliases, Mapping) or not all(
        isinstance(text, str) for text in (*aliases, *aliases.values())
    ):
        raise SetupError(
            f"aliases must map words to words, as in {{'pe': 'draw'}}, not {show(aliases)}."
        )
    return {folded(word): folded(meaning) for word, meaning in aliases.items() if folded(word)}


class _Reader:
    def __init__(self, state: State, seat: int, language: str, folder: str | None) -> None:
        self._state, self._language, self._folder = state, language, folder
        self._moves = legal_actions(state, seat)
        self._hand = state.rules.sorted(state.hands[seat])
        self._grammar = Grammar(state, seat, self._moves)
        self._lexicon = lexicon(state.rules, language, folder)

    def read(self, text: str, aliases: Mapping[str, str]) -> Move:
        if exact := self._exactly(text):
            return exact
        text = self._unmarked(text)
        if aliases:
            text = with_aliases(text, aliases)
        readings = self._readings(text)
        if len(readings) > 1:
            meanings = " or ".join(map(str, readings[:4]))
            raise self.error(f"{show(text)} could mean {meanings}.", "ambiguous", readings)
        if readings:
            return readings[0]

        mended = corrections(text, self._lexicon)
        meant = [move for other in mended for move in self._readings(other) if self._is_legal(move)]
        if meant:
            guess = f"Did you mean {meant[0]}?"
            raise self.error(f"{show(text)} can't be read as a move. {guess}", "misspelt", meant)
        raise self.error(f"{show(text)} can't be read as a move.")

    def error(self, why: str, code: str = "unreadable", moves: Iterable[Move] = ()) -> ParseError:
        hint = "You have no move now; one looks like 'play red 5'."
        if self._moves:
            hint = f"You can type: {summary(self._moves)[:600]}."
        return ParseError(f"{why} {hint}", code=code, moves=dict.fromkeys(moves))

    def _exactly(self, text: str) -> Move | None:
        """The legal move that has this as its own text, or as its label."""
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
        """Without a chat's marks for bold, italics or code, unless they are part of a name."""
        marked = re.fullmatch(r"([*_`]+)(.+?)[*_`]+", text)
        return (
            marked[2].strip() if marked and text not in map(folded, self._state.players) else text
        )

    def _readings(self, text: str) -> list[Move]:
        """The first that has a legal move among them; failing that, the first of all."""
        first: list[Move] = []
        for wording in dict.fromkeys(wordings(text, self._lexicon)):
            if exact := [move for move in self._moves if folded(str(move)) == wording]:
                return exact[:1]
            for readings in self._grammar.readings(wording):
                likely = self._likely(readings)
                if any(map(self._is_legal, likely)):
                    return likely
                first = first or likely
        return first

    def _likely(self, readings: list[Move]) -> list[Move]:
        """Of several readings, those that the seat has the card or the choice for."""
        readings = [*dict.fromkeys(readings)]
        held = [move for move in readings if isinstance(move, Play) and move.card in self._hand]
        return [move for move in readings if move in held or move in self._moves] or readings

    def _is_legal(self, move: Move) -> bool:
        return without_uno(move) in self._moves
