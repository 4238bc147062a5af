"""The fields of a game, each listed once, and the two forms that hold them.

`PublicFields` has what everyone at the table knows, and `AllFields` adds the secrets. A `State` has
all the fields and is frozen, so anyone may keep it. A `Draft` has the same slots and can be
changed. It lives for one step: `thaw` copies a few dozen references to make it, and `freeze` turns
that same object into the next state.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from .._effects.base import Effect
from .._effects.checks import Phase
from .._effects.ready_made import GiveCard, TakeCards
from .._model.actions import Move, Play
from .._model.cards import Card
from .._model.errors import SetupError
from .._model.events import Event
from .._model.memory import Memory, Note, find_note
from .._model.numbers import checked_seat, no_such_seat
from .._rules.rules import Rules, known_face
from .copying import copier
from .decisions import Decision
from .progress import Call, Origin, PlayedOn

if TYPE_CHECKING:
    from .table import Table

_M = TypeVar("_M", bound=Memory)


@attrs.define(
    eq=False, repr=False, kw_only=True, weakref_slot=False, on_setattr=attrs.setters.NO_OP
)
class PublicFields:
    """What everyone at the table knows. States, tables and views all have these."""

    #: What is being played.
    rules: Rules
    #: The names, by seat.
    players: tuple[str, ...]
    #: The scores, by seat.
    scores: tuple[int, ...]
    #: The seats of each team. In a game without teams, each seat is a team by itself.
    teams: tuple[tuple[int, ...], ...]
    #: The seats still in this round, ascending.
    in_play: tuple[int, ...] = ()
    #: The seats that have left the table, ascending.
    left: tuple[int, ...] = ()
    #: 1 while two-sided cards show their backs, else 0.
    side: int = 0
    #: The colour in force, if any.
    color: str | None = None
    #: 1 is leftwards, to the next higher seat; -1 is rightwards.
    direction: int = 1
    #: Who dealt this round.
    dealer: int = 0
    #: The number of the round, counted from 1.
    round: int = 0
    #: Whose turn it is, and so whose card is taking effect. For the turned-up card, the dealer.
    turn: int = 0
    #: Whose decision the game waits for. Once the game is over, a winner.
    to_act: int = 0
    #: What kind of decision that is.
    phase: Phase = "play"
    #: The seats that hold one card and have not said UNO.
    catchable: tuple[int, ...] = ()
    #: Who won this round, once it is over.
    round_winner: int | None = None
    #: The seats that have finished this round, first place first. Unless the others play on, it
    #: is empty during a round and has the winner afterwards.
    places: tuple[int, ...] = ()
    #: Who won the game, once it is over.
    winners: tuple[int, ...] = ()
    #: The steps taken so far.
    tick: int = 0
    #: A number that moves on only when the awaited decision does.
    decision: int = 0

    @property
    def ranks(self) -> tuple[int, ...]:
        """By seat, its rank in the game so far, counted from 1. Equals share one, as in 1, 2, 2, 4.

        Winners come first and leavers last. The others rank by score, and partners share the best
        of their ranks. In a single round that is played for places, the places decide.
        """
        sign = 1 if self.rules.low_score_wins else -1
        places = self.places if self.rules.single_round and self.rules.plays_on else ()

        def merit(seat: int) -> tuple[bool, bool, int, int]:
            place = places.index(seat) if seat in places else len(places)
            return seat not in self.winners, seat in self.left, place, sign * self.scores[seat]

        merits = [
            merit(seat) if seat in self.left else min(map(merit, self.team_of(seat)))
            for seat in range(len(self.players))
        ]
        return tuple([1 + sum(other < own for other in merits) for own in merits])

    @property
    def standings(self) -> tuple[int, ...]:
        """The seats in the order of their `ranks`, for listing them. Equals are in seat order."""
        return tuple(sorted(range(len(self.players)), key=self.ranks.__getitem__))

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game waits for: ``to_act``, or in a `Poll` all who have yet to answer.

        Once the game is over there are none.
        """
        pending: Decision | None = getattr(self, "_pending", None)
        if pending and (seats := pending.awaits()):
            return seats
        return () if self.phase == "game_over" else (self.to_act,)

    def seats_from(self, seat: int) -> tuple[int, ...]:
        """The seats in play, in the order of play, from this seat on. It need not be in play."""
        seat = checked_seat(seat, self.players)
        count, direction = len(self.players), self.direction
        return tuple(sorted(self.in_play, key=lambda other: (other - seat) * direction % count))

    def team_of(self, seat: int) -> tuple[int, ...]:
        """This seat and its partners, ascending.

        :raises SetupError: If the game has no such seat.
        """
        for team in self.teams:
            if seat in team:
                return team
        raise SetupError(no_such_seat(seat, self.players))


@attrs.define(
    eq=False, repr=False, kw_only=True, weakref_slot=False, on_setattr=attrs.setters.NO_OP
)
class AllFields(PublicFields):
    """Every field, and the read-only questions that a state, a game and a table share.

    The fields that start with an underscore are the engine's. The library reads them directly, and
    hosts and plugins never do. `tests/project/test_structure.py` lists the writers of each field.
    """

    #: The cards of each seat, the one held longest first.
    hands: tuple[tuple[Card, ...], ...]
    #: The draw pile, top card first.
    draw_pile: tuple[Card, ...] = ()
    #: The discard pile, top card first.
    discard_pile: tuple[Card, ...] = ()
    #: Any other cards. They return with the next reshuffle.
    aside: tuple[Card, ...] = ()
    #: What the last step did, secrets included.
    events: tuple[Event, ...] = ()

    # Written by agenda.py alone, as are `phase`, `to_act` and `decision`.
    _pending: Decision | None = None
    #: The rest of the card's listed effects, which everyone knows.
    _agenda: tuple[Effect | Decision, ...] = ()
    #: The effects that other effects added. They run first, and may be secret.
    _followups: tuple[Effect, ...] = ()

    # Written by turn.py alone, as are `turn` and `direction`.
    _next: int | None = None

    # Written by calls.py alone, as is `catchable`.
    _call: Call = "none"

    # Written by penalties.py alone.
    _stacked: int = 0
    _answered: Origin | None = None

    # Written by plays.py alone.
    _played_on: PlayedOn | None = None
    _chosen: int | None = None

    # Written by notes.py alone.
    _memory: tuple[Note, ...] = ()

    # The key never changes, and chance.py moves the counter on.
    _key: str = ""
    _counter: int = 0

    #: Where places count, the seats knocked out of this round, the latest first.
    _knocked_out: tuple[int, ...] = ()
    #: The seats that left during this round, and so can't come back yet.
    _barred: tuple[int, ...] = ()

    # The moves of the seat to act, once they have been listed. They are never saved or compared.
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
        return self.rules._lookups.side_colors[self.side]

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
        """Whether this card goes on the top card and the colour in force.

        :raises SetupError: If the deck has no such card.
        """
        matching = self.rules._lookups.matching[self.top.face, self.color]
        return known_face(self.rules, card) in matching

    def can_play(self, seat: int, card: Card) -> bool:
        """Whether this seat holds this card and may play it now.

        The card must answer the pending decision or be offered by a plugin, and no rule may forbid
        it. While effects run, nothing is pending, and the card must match.

        :raises SetupError: If the deck has no such card.
        """
        state, face = snapshot(self), known_face(self.rules, card)
        lookups, hooks, pending = self.rules._lookups, self.rules._hooks, self._pending
        if not state.is_playing(seat) or face not in lookups.faces_of(state.hands[seat]):
            return False
        if pending is None:
            fits = state.matches(face)
        else:
            fits = seat == state.to_act and face in pending.playable(state, seat)
        if not fits and hooks.extra_moves:
            offered = [offer.move for offer in hooks.extra_moves(state=state, seat=seat)]
            fits = any(isinstance(move, Card) and move.face is face for move in offered)
        if fits and hooks.forbids:
            plays = lookups.ready[seat].plays[state.side][face]
            return not all(hooks.forbids(state=state, move=play) for play in plays)
        return fits

    def is_playing(self, seat: int) -> bool:
        """Whether a round is running, with this seat in play."""
        return seat in self.in_play and self.round_winner is None and not self.winners

    def cards_after(self, play: Play) -> int:
        """How many cards its player will hold after this play, by `Effect.sheds`.

        :raises SetupError: If that seat doesn't hold the card.
        """
        rest = [*self.rules.sorted(self.hands[play.seat])]
        if play.card.face not in rest:
            raise SetupError(f"Seat {play.seat} doesn't hold {play.card.face}.")
        rest.remove(play.card.face)
        return len(rest) - cards_shed(self.rules, play, rest)

    def recall(self, kind: type[_M], seat: int | None = None) -> _M | None:
        """The `Memory` of this class that is stored for this seat (or for no seat), if any."""
        return find_note(self._memory, kind, seat)

    def hand_points(self, seat: int) -> int:
        """What this seat's hand counts at the end of a round.

        :raises SetupError: If the game has no such seat.
        """
        seat = checked_seat(seat, self.players)
        return self.rules._hooks.hand_points(state=snapshot(self), seat=seat)

    def contenders(self) -> tuple[int, ...]:
        """The seats that can still win the game, having neither left nor been eliminated."""
        seats = sorted({*range(len(self.players))}.difference(self.left))
        if is_eliminated := self.rules._hooks.is_eliminated:
            state = snapshot(self)
            seats = [seat for seat in seats if not is_eliminated(state=state, seat=seat)]
        return tuple(seats)

    def __repr__(self) -> str:
        top = self.top.face if self.discard_pile else None
        return f"<{type(self).__name__} {outline(self, top, tuple(map(len, self.hands)))}>"


def cards_shed(rules: Rules, play: Play, rest: list[Card]) -> int:
    """How many cards of the rest of the hand go with this play. Cards that come count as minus."""
    lookups = rules._lookups
    effects = (lookups.effects if rest else lookups.last_effects)[play.card.face]
    if "uncounted_gifts" in lookups.old_ways:
        effects = tuple(e for e in rules.effects(play.card) if type(e) not in (TakeCards, GiveCard))
    return sum(effect.sheds_with(play, rest) for effect in effects)


def outline(known: PublicFields, top: Card | None, sizes: tuple[int, ...]) -> str:
    """Describe a game for a log, with nothing in it that is hidden from any player."""
    return (
        f"{known.rules.variant}, round {known.round}, phase {known.phase}, "
        f"seat {known.to_act} to act, top {top}, hand sizes {sizes}, scores {known.scores}"
    )


class Draft(AllFields):
    """A game while a step changes it."""

    __slots__ = ()

    def is_one_team(self, seats: tuple[int, ...]) -> bool:
        """Whether these seats have no opponent among them."""
        return len(seats) < 2 or set(seats) <= set(self.team_of(seats[0]))

    if TYPE_CHECKING:
        # The facade that plugins get. It calls the modules that use this class, so `table.py`
        # attaches it once they are all loaded.
        @property
        def table(self) -> Table: ...


@attrs.frozen(repr=False, weakref_slot=False, kw_only=True)
class State(AllFields):
    """A whole game at one moment, secrets included. It is frozen, hashable and comparable.

    Get one from `new_game`, `step` or `loads`. Show players a `View`, never this.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> state.to_act, state.phase, state.top
    (0, 'play', Card('yellow', '6'))
    """

    def __reduce__(self) -> tuple[Any, ...]:
        fields: list[Any] = [field for field in attrs.fields(State) if field.init]
        return functools.partial(State, **{f.alias: getattr(self, f.name) for f in fields}), ()


_COPIED = [field.name for field in attrs.fields(AllFields) if field.name != "_legal"]
#: Make a draft that shares all the tuples of a state, or of another draft.
thaw: Callable[[AllFields], Draft] = copier(Draft, _COPIED, cleared=["_legal"])
#: Cache the legal moves on a frozen state.
cache_moves: Callable[[State, tuple[Move, ...]], None] = vars(AllFields)["_legal"].__set__


def freeze(game: Draft) -> State:
    """Turn the draft itself into a state. Nothing can change it afterwards."""
    changed: Any = game
    changed.__class__ = State
    state: State = changed
    return state


def snapshot(game: AllFields) -> State:
    """Return a state for a plugin that only reads. A draft is copied, since it goes on."""
    return game if type(game) is State else freeze(thaw(game))


def not_a_state(value: object) -> SetupError:
    given = type(value).__name__
    return SetupError(f"A State from new_game, step or loads is needed here, not a {given}.")
