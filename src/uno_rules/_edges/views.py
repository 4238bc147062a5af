"""What one seat may know. A view is built by listing that, never by deleting from the state."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from .._engine.effect import Decision, Effect
from .._engine.legality import check_seat, legal_actions, not_a_state
from .._engine.penalties import Threat
from .._engine.rules import Rules
from .._engine.turn import Drawn, Turn
from .._values.actions import Move
from .._values.cards import Card
from .._values.events import Event
from .._values.memory import Memory, Note, find_note
from .._values.saveable import Saveable, is_core
from .._values.state import Call, PlayedOn, State

_PLAIN_TURNS = (Turn, Drawn)  # public, and so common that asking `_is_public` would slow every view
_M = TypeVar("_M", bound=Memory)


@attrs.frozen
class Progress(Saveable):
    """The public part of a turn under way, from which `sample_state` rebuilds one."""

    agenda: tuple[Effect, ...]
    next: int | None
    stacked: int
    call: Call
    played_on: PlayedOn | None
    barred: tuple[int, ...]


@attrs.define(eq=False, repr=False, weakref_slot=False, on_setattr=attrs.setters.NO_OP)
class _Draft:
    """A view's fields. `observe` fills one in and then freezes it, as `step` does a table."""

    #: Whose view it is; ``None`` for a spectator.
    seat: int | None
    #: This seat's faces, sorted.
    hand: tuple[Card, ...]
    #: The card this seat has just drawn, in phase ``drawn``.
    drawn: Card | None
    #: This seat's moves, as `legal_actions` lists them.
    legal_actions: tuple[Move, ...]
    #: How many cards each seat holds.
    hand_sizes: tuple[int, ...]
    #: How many cards the draw pile has.
    draw_pile_size: int
    #: How many cards are set aside.
    aside_size: int
    #: Faces only, top card first.
    discard_pile: tuple[Card, ...]
    #: The face to match.
    top: Card
    #: The colours that can be named.
    colors: tuple[str, ...]
    #: The cards pending in phase ``stack`` or ``challenge``, else 0.
    penalty: int
    #: What ``to_act`` is being asked, in English; ``None`` once the game is over.
    question: str | None
    #: By seat, the sorted backs of the others' two-sided cards. Empty for this seat, and in one-sided decks.
    backs: tuple[tuple[Card, ...], ...]
    #: The back of the draw pile's top card, if it has one.
    draw_pile_back: Card | None
    #: Every seat's faces once the round is over, else ``None``.
    shown_hands: tuple[tuple[Card, ...], ...] | None
    #: What the last step did, as this seat saw it.
    events: tuple[Event, ...]
    #: What plugins remember, where this seat may see it.
    memory: tuple[Note, ...]
    rules: Rules
    players: tuple[str, ...]
    scores: tuple[int, ...]
    in_play: tuple[int, ...]
    left: tuple[int, ...]
    side: int
    color: str | None
    direction: int
    dealer: int
    round: int
    turn: int
    to_act: int
    phase: str
    catchable: tuple[int, ...]
    round_winner: int | None
    winners: tuple[int, ...]
    is_over: bool
    tick: int
    decision: int
    _pending: Decision | None
    _progress: Progress | None


@attrs.frozen(weakref_slot=False)
class View(_Draft):
    """The game as one seat may know it. Safe to send to that seat, and to nobody else.

    Beside the attributes listed here it has these of `State`: ``rules``, ``players``, ``scores``,
    ``in_play``, ``left``, ``side``, ``color``, ``direction``, ``dealer``, ``round``, ``turn``, ``to_act``,
    ``phase``, ``catchable``, ``round_winner``, ``winners``, ``is_over``, ``tick`` and ``decision``.
    """

    @property
    def played_on(self) -> tuple[Card, str | None] | None:
        """While a card is taking effect, the top card and the colour that it was played on."""
        evidence = self._progress and self._progress.played_on
        return (evidence.top, evidence.color) if evidence else None

    def recall(self, kind: type[_M], seat: int | None = None) -> _M | None:
        """As `State.recall`, for what this seat may see."""
        return find_note(self.memory, kind, seat)


def observe(state: State, seat: int | None) -> View:
    """That seat's view, or a spectator's for ``None``."""
    if type(state) is not State:
        raise not_a_state(state)
    rules, pending = state.rules, state._pending
    view: Any = object.__new__(_Draft)
    view.seat = seat
    if seat is None:
        view.hand, view.drawn, view.legal_actions = (), None, ()
    else:
        hand = state.hands[seat if seat is state.to_act else check_seat(state, seat)]
        hand = rules._faces_of(hand) if rules._two_sided else hand
        view.hand = tuple(sorted(hand, key=rules._rank.__getitem__))
        view.drawn = hand[-1] if state.phase == "drawn" and seat == state.to_act else None
        view.legal_actions = legal_actions(state) if seat == state.to_act else legal_actions(state, seat)
    view.hand_sizes = tuple(map(len, state.hands))
    view.draw_pile_size = len(state.draw_pile)
    view.aside_size = len(state.aside)
    view.top = state.discard_pile[0]._face
    view.colors = rules._side_colors[state.side]
    view.penalty = state._stacked + pending.penalty.count if type(pending) is Threat else state._stacked
    view.question = None if pending is None else pending.question
    if rules._two_sided:
        view.discard_pile = rules._faces_of(state.discard_pile)
        view.backs = tuple([() if s == seat else _backs(rules, hand) for s, hand in enumerate(state.hands)])
        view.draw_pile_back = state.draw_pile[0].back if state.draw_pile else None
    else:
        view.discard_pile, view.backs, view.draw_pile_back = state.discard_pile, ((),) * len(state.hands), None
    view.is_over = pending is None
    ended = pending is None or state.round_winner is not None
    view.shown_hands = tuple(map(rules.sorted, state.hands)) if ended else None
    view.events = events_for(state.events, seat)
    view.memory = state._memory and tuple([note for note in state._memory if _may_see(note, seat)])
    view._pending = pending if type(pending) in _PLAIN_TURNS or _is_public(pending, rules) else None
    under_way = state._agenda or state._next is not None or state._call != "none" or state._barred or state._stacked
    view._progress = _progress(state) if under_way else None

    view.rules = rules
    view.players = state.players
    view.scores = state.scores
    view.in_play = state.in_play
    view.left = state.left
    view.side = state.side
    view.color = state.color
    view.direction = state.direction
    view.dealer = state.dealer
    view.round = state.round
    view.turn = state.turn
    view.to_act = state.to_act
    view.phase = state.phase
    view.catchable = state.catchable
    view.round_winner = state.round_winner
    view.winners = state.winners
    view.tick = state.tick
    view.decision = state.decision
    view.__class__ = View
    return view  # type: ignore[no-any-return]


def events_for(events: tuple[Event, ...], seat: int | None) -> tuple[Event, ...]:
    for event in events:
        if event.seen_by is not None and seat not in event.seen_by:
            break
    else:
        return events
    seen = [event if event.seen_by is None or seat in event.seen_by else event.masked() for event in events]
    return tuple(filter(None, seen))


def _backs(rules: Rules, hand: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted([card.back for card in hand if card.back], key=rules._rank.__getitem__))


def _may_see(note: Note, seat: int | None) -> bool:
    return not note.value.private or (seat is not None and note.seat == seat)


def _progress(state: State) -> Progress:
    played_on = state._played_on and PlayedOn(state._played_on.top, state._played_on.color, ())
    return Progress(state._agenda, state._next, state._stacked, state._call, played_on, state._barred)


def _is_public(pending: Decision | None, rules: Rules) -> bool:
    """A prompt that a plugin filled in during play may hold a secret; one that the rules list can't."""
    if pending is None or is_core(type(pending)):
        return True
    return pending in rules._listed_effects or not attrs.fields(type(pending))
