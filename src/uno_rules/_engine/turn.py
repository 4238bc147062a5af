"""A turn: playing a card, or drawing and then deciding about the drawn card."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import attrs

from .._values.actions import Move, Play
from .._values.cards import Card
from .._values.events import UnoCalled
from .._values.state import PlayedOn, State
from .effect import Decision, Effect

if TYPE_CHECKING:
    from .table import Table

_TURNS_KEPT = 2048


def plays_of(state: State, seat: int, allowed: frozenset[Card]) -> tuple[Move, ...]:
    """The plays of this seat's cards that have an allowed face, in the deck's order."""
    rules, hand = state.rules, state.hands[seat]
    faces = allowed.intersection(rules._faces_of(hand) if rules._two_sided else hand)
    if not faces:
        return ()
    ready = rules._ready[seat]
    listed = (ready.plays_with_uno if len(hand) == 2 else ready.plays)[state.side]
    plays: tuple[Move, ...] = ()
    for face in faces if len(faces) == 1 else sorted(faces, key=rules._rank.__getitem__):
        if face in rules._shedding and _cards_left(state, seat, face) == 1:
            plays += ready.plays_with_uno[state.side][face]
        else:
            plays += listed[face]
    return plays


def _cards_left(state: State, seat: int, face: Card) -> int:
    rest = [*state.rules.sorted(state.hands[seat])]
    rest.remove(face)
    return len(rest) - sum(effect.sheds(face, rest) for effect in state.rules._effects[face])


def play_card(table: Table, move: Play, drawn: bool = False) -> None:
    """Put the card on the pile and its effects on the agenda."""
    rules, seat, face = table.rules, move.seat, move.card
    hands = [*table.hands]
    hand = [*hands[seat]]
    if drawn:
        card = hand.pop()
    elif rules._two_sided:
        card = hand.pop(rules._faces_of(hands[seat]).index(face))
    else:
        hand.remove(card := face)
    rest = hands[seat] = tuple(hand)
    table.hands = tuple(hands)
    table._agenda = (rules._effects if rest else rules._last_effects)[face]
    table._played_on = PlayedOn(table.top._face, table.color, rest) if face in rules._needs_evidence else None
    table.discard_pile = (card,) + table.discard_pile  # noqa: RUF005 (faster than unpacking)
    ready = rules._ready[seat]
    table.events += ready.played[face]
    if move.color is None:
        table.color = face.color
    else:
        table.color = move.color
        table.events += ready.named[move.color]
    table.catchable = ()
    table._call = "silent"
    if move.uno:
        table._call = "said"
        note_call(table)


def play_out_of_turn(table: Table, move: Play) -> None:
    """Play goes on from this seat, and what was left of the earlier card is dropped."""
    table.cancel_pending()
    table.turn, table._next = move.seat, None
    play_card(table, move)


def note_call(table: Table) -> None:
    """If this turn's play has left one card, the call is heard or the silence can be caught."""
    if len(table.hands[table.turn]) == 1:
        if table._call == "said":
            table._call = "heard"
            table.events += (UnoCalled(table.turn),)
        elif table._call == "silent":
            table._owes_call(table.turn)


def gone_out(table: Table) -> int | None:
    """The seat in play that has no cards; among several, the first from the player whose turn it is."""
    if all(table.hands):
        return None
    empty = [seat for seat in table.in_play if not table.hands[seat]]
    return min(empty, key=lambda seat: (seat - table.turn) * table.direction % len(table.hands), default=None)


@attrs.frozen
class Turn(Decision):
    """Play a card or draw."""

    phase: ClassVar[str] = "play"
    question: ClassVar[str] = "Play a card or draw."

    def apply(self, table: Table) -> None:
        if table.turn in table.in_play and gone_out(table) is None:
            table._ask(self, table.turn)

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        rules, hand = state.rules, state.hands[seat]
        matching = rules._matching[state.discard_pile[0]._face, state.color]
        ready = rules._ready[seat]
        if len(hand) == 2 or rules._two_sided or rules._shedding:
            return plays_of(state, seat, matching) + ready.draw
        # Here the list depends on the playable faces alone, and the same few sets come up again and again.
        playable = matching.intersection(hand)
        moves = ready.turns.get(playable)
        if moves is None:
            moves = plays_of(state, seat, matching) + ready.draw
            if len(ready.turns) < _TURNS_KEPT:
                ready.turns[playable] = moves
        return moves

    def _resolve(self, table: Table, move: Move) -> None:
        if type(move) is Play:
            play_card(table, move)
        else:
            table.catchable = ()
            table._agenda = table.rules._draw_effects

    def _stands(self, table: Table) -> bool:
        return table.to_act in table.in_play and gone_out(table) is None


@attrs.frozen
class Drawn(Turn):
    """Play the drawn card, which is the last of the hand, or keep it."""

    phase: ClassVar[str] = "drawn"
    question: ClassVar[str] = "Play the card you drew, or pass."
    must_play: bool = False

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        rules, hand = state.rules, state.hands[seat]
        card = hand[-1]._face
        keep = rules._ready[seat].keep
        if card not in rules._matching[state.discard_pile[0]._face, state.color]:
            return keep
        plays = plays_of(state, seat, frozenset((card,)))
        if not self.must_play:
            return plays + keep
        # Nobody is forced to bluff.
        bluff = rules.can_be_challenged(card) and rules.is_bluff(hand[:-1], state.top, state.color)
        return plays + keep if bluff else plays

    def _resolve(self, table: Table, move: Move) -> None:
        if type(move) is Play:
            play_card(table, move, True)
        else:
            table.events += table.rules._ready[move.seat].passed


TURN = Turn()
_MAY_PLAY, _MUST_PLAY = Drawn(), Drawn(must_play=True)


@attrs.frozen
class DrawCard(Effect):
    """The usual draw on one's turn: take a card, then play it or pass, in phase ``drawn``."""

    #: Go on until a card matches or none is left.
    until_playable: bool = False
    #: A card that matches must be played, unless that would be a bluff.
    must_play: bool = False
    #: A card that doesn't match ends the turn without a `Pass`, which shows everyone that it didn't.
    passes_if_unplayable: bool = False

    def apply(self, table: Table) -> None:
        seat, pile = table.turn, table.draw_pile
        card: Card | None
        if self.until_playable:
            card = table.take_until(seat, table.matches, "draw")
        elif pile and seat in table.in_play and "uno_card_received" not in table.rules._live:
            card, table.draw_pile = pile[0], pile[1:]  # `_take`, cut short for the commonest move of all
            table._put(seat, table.hands[seat] + pile[:1])
            table.events += table.rules._ready[seat].drew[card._face]
        else:
            card = table._take(seat, 1, "draw")
        if card is None or not table.hands[seat]:
            return
        if self.passes_if_unplayable and not table.matches(card):
            table.events += table.rules._ready[seat].passed
        else:
            table._ask(_MUST_PLAY if self.must_play else _MAY_PLAY, seat)
