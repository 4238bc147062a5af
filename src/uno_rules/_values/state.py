"""The state of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

import attrs

from .actions import Move
from .cards import Card
from .events import Event
from .memory import Memory, Note, find_note
from .saveable import Saveable

if TYPE_CHECKING:
    from .._engine.effect import Decision, Effect
    from .._engine.rules import Rules

_M = TypeVar("_M", bound=Memory)

#: Whether this turn's card came with "UNO": ``said`` becomes ``heard`` once it leaves one card.
Call: TypeAlias = Literal["none", "silent", "said", "heard"]


@attrs.frozen
class PlayedOn(Saveable):
    """What a card was played on, and what its player kept: the evidence for a challenge."""

    top: Card
    color: str | None
    hand: tuple[Card, ...]


@attrs.define(eq=False, repr=False, weakref_slot=False, on_setattr=attrs.setters.NO_OP)
class Board:
    """The fields and the read-only questions that `State` and `Table` share."""

    #: What is being played.
    rules: Rules
    #: The names, by seat.
    players: tuple[str, ...]
    #: The cards of each seat, the one held longest first.
    hands: tuple[tuple[Card, ...], ...]
    #: The scores, by seat.
    scores: tuple[int, ...]
    #: The seats still in this round, ascending.
    in_play: tuple[int, ...] = ()
    #: The seats that have left the table, ascending.
    left: tuple[int, ...] = ()
    #: Top card first.
    draw_pile: tuple[Card, ...] = ()
    #: Top card first.
    discard_pile: tuple[Card, ...] = ()
    #: Any other cards. They return with the next reshuffle.
    aside: tuple[Card, ...] = ()
    #: 1 while two-sided cards show their backs, else 0.
    side: int = 0
    #: The colour in force, if any.
    color: str | None = None
    #: 1 is leftwards, to the next higher seat; -1 is rightwards.
    direction: int = 1
    #: Who dealt this round.
    dealer: int = 0
    #: Rounds count from 1.
    round: int = 0
    #: Whose turn it is, and so whose card is taking effect. For the turned-up card, the dealer.
    turn: int = 0
    #: Whose decision the game waits for. Once it is over, a winner.
    to_act: int = 0
    #: What kind of decision that is.
    phase: str = "play"
    #: The seats that hold one card and have not said UNO.
    catchable: tuple[int, ...] = ()
    #: Who won this round, once it is over.
    round_winner: int | None = None
    #: Who won the game, once it is over.
    winners: tuple[int, ...] = ()
    #: What the last step did, secrets included.
    events: tuple[Event, ...] = ()
    #: The steps taken so far.
    tick: int = 0
    #: Moves on only when the awaited decision does.
    decision: int = 0

    _pending: Decision | None = None
    _agenda: tuple[Effect, ...] = ()  # the rest of the card's listed effects, which everyone knows
    _followups: tuple[Effect, ...] = ()  # added by effects; they run first, and may be secret
    _next: int | None = None  # who plays next, once something has settled it
    _stacked: int = 0  # the penalties handed on by answers
    _call: Call = "none"
    _played_on: PlayedOn | None = None
    _barred: tuple[int, ...] = ()  # left during this round, so can't come back yet
    _memory: tuple[Note, ...] = ()
    _key: str = ""
    _counter: int = 0
    _legal: tuple[Move, ...] | None = attrs.field(default=None, init=False, eq=False)

    @property
    def top(self) -> Card:
        """The top card of the discard pile."""
        return self.discard_pile[0]

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == "game_over"

    @property
    def colors(self) -> tuple[str, ...]:
        """The colours that can be named: those of the side in play."""
        return self.rules._side_colors[self.side]

    def seat_after(self, seat: int) -> int:
        """The next seat in play, in the direction of play."""
        seats, in_play = len(self.players), self.in_play
        seat = (seat + self.direction) % seats
        while seat not in in_play and in_play:
            seat = (seat + self.direction) % seats
        return seat

    def opponents(self, seat: int) -> tuple[int, ...]:
        """The other seats in play, ascending."""
        return tuple([other for other in self.in_play if other != seat])

    def matches(self, card: Card) -> bool:
        """Whether this card goes on the top card and the colour in force."""
        return self.rules._known(card) in self.rules._matching[self.discard_pile[0]._face, self.color]

    def recall(self, kind: type[_M], seat: int | None = None) -> _M | None:
        """The `Memory` of this class that is stored for this seat (or for no seat), if any."""
        return find_note(self._memory, kind, seat)

    def __repr__(self) -> str:
        sizes = tuple(map(len, self.hands))
        top = self.top.face if self.discard_pile else None
        return (
            f"<{type(self).__name__} {self.rules.variant}, round {self.round}, phase {self.phase}, "
            f"seat {self.to_act} to act, top {top}, hand sizes {sizes}, scores {self.scores}>"
        )


@attrs.frozen(repr=False, weakref_slot=False)
class State(Board):
    """A whole game at one moment, secrets included. Frozen, hashable and comparable.

    Get one from `new_game`, `step` or `loads`. Show players a `View`, never this.
    """

    def hand_points(self, seat: int) -> int:
        """What this seat's hand counts at the end of a round."""
        return self.rules._hand_points(self, seat)

    def contenders(self) -> tuple[int, ...]:
        """The seats that can still win the game: those that have neither left nor been eliminated."""
        return self.rules._contenders(self)
