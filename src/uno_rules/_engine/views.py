"""What one seat may know. A view is built by listing that, never by deleting from the state."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from .._effects.parting import MayDiscard, PartWith
from .._effects.penalties import TargetedPenalty
from .._effects.prompts import NameColor, Prompt
from .._effects.verbs import ChoosePair
from .._effects.who import ChooseThem
from .._model.actions import Choice, Choose, Move, Play
from .._model.cards import Card
from .._model.errors import SetupError
from .._model.events import CardsMoved, Event, TurnedOver, as_seen
from .._model.memory import Memory, Note, find_note
from .._model.models import ModelField
from .._model.saveable import Saveable
from .._rules.lookups import Lookups
from .asking import Asking, StandIn
from .copying import copier
from .decisions import Decision
from .legality import candidates, check_seat, forbidden, legal_actions
from .penalties import Threat
from .piles import backs_of
from .plays import TURN
from .polling import Polling
from .progress import PlayedOn, Progress
from .state import AllFields, PublicFields, State, not_a_state, outline

_M = TypeVar("_M", bound=Memory)
#: The library fills these in during play, but only with what everyone knows.
_PUBLIC_PROMPTS = (
    ChoosePair,
    ChooseThem,
    MayDiscard,
    NameColor,
    PartWith,
    StandIn,
    TargetedPenalty,
)


@attrs.frozen
class Forbidden(Saveable):
    """A move that a rule forbids."""

    #: The move that would otherwise be legal.
    move: Move
    #: The rule's reason, in English. A `Narrator` translates it.
    reason: str


@attrs.define(
    eq=False, repr=False, kw_only=True, weakref_slot=False, on_setattr=attrs.setters.NO_OP
)
class _ViewFields(PublicFields):
    """A view's fields. `observe` fills one in and then freezes it, as `step` does a game."""

    #: Whose view it is; ``None`` for a spectator.
    seat: int | None
    #: This seat's faces, sorted.
    hand: tuple[Card, ...]
    #: By seat, the sorted faces of each hand that this seat may see, and ``None`` for the others.
    hands: tuple[tuple[Card, ...] | None, ...]
    #: The card this seat has just drawn, in phase ``drawn``.
    drawn: Card | None
    #: This seat's moves, as `legal_actions` lists them.
    legal_actions: tuple[Move, ...]
    #: The moves that would be legal if a rule didn't forbid them, with the reasons.
    forbidden: tuple[Forbidden, ...]
    #: At a prompt, the choices that it recommends to a bot. Often there are none.
    advice: tuple[Choice, ...]
    #: How many cards each seat holds.
    hand_sizes: tuple[int, ...]
    #: How many cards the draw pile has.
    draw_pile_size: int
    #: How many cards are set aside.
    aside_size: int
    #: The faces of the discard pile, top card first.
    discard_pile: tuple[Card, ...]
    #: The face to match.
    top: Card
    #: The colours that can be named.
    colors: tuple[str, ...]
    #: The cards pending in phase ``stack`` or ``challenge``, else 0.
    penalty: int
    #: What the awaited seats are being asked, in English; ``None`` once the game is over.
    question: str | None
    #: By seat, the sorted backs of two-sided cards. They are empty for this seat's own hand,
    #: and all are empty for a spectator, whose view the players may see.
    backs: tuple[tuple[Card, ...], ...]
    #: The back of the draw pile's top card, if it has one.
    draw_pile_back: Card | None
    #: Every seat's faces once the round is over, else ``None``.
    shown_hands: tuple[tuple[Card, ...], ...] | None
    #: What the last step did, as this seat saw it.
    events: tuple[Event, ...]
    #: What plugins remember, where this seat may see it.
    memory: tuple[Note, ...]
    #: Whether the game has ended.
    is_over: bool
    _pending: Decision | None
    _progress: Progress | None


@attrs.frozen(weakref_slot=False, repr=False)
class View(_ViewFields, ModelField):
    """The game as one seat may know it. It is safe to send to that seat, and to nobody else.

    >>> view = uno.observe(uno.new_game(["Ann", "Bob"], seed=3), 0)
    >>> len(view.hand), view.hands[1], view.hand_sizes
    (5, None, (5, 5))
    """

    @property
    def plays(self) -> dict[Card, tuple[Play, ...]]:
        """The legal plays of each face that can be played, in the order of ``legal_actions``.

        Use it to let a player pick a card first, and then a colour.
        """
        plays: dict[Card, tuple[Play, ...]] = {}
        for move in self.legal_actions:
            if isinstance(move, Play):
                plays[move.card] = (*plays.get(move.card, ()), move)
        return plays

    @property
    def played_on(self) -> tuple[Card, str | None] | None:
        """While a card is taking effect, the top card and the colour that it was played on."""
        evidence = self._progress and self._progress.played_on
        return (evidence.top, evidence.color) if evidence else None

    @property
    def picked(self) -> tuple[Choice, ...]:
        """What this seat has chosen in a decision that is still open, such as its vote."""
        notes = [note.value for note in self.memory if note.seat == self.seat]
        answers = self._pending.answers if isinstance(self._pending, Polling) else ()
        cards = [card for note in notes for card in note.picked_cards()]
        return (*cards, *[answer.choice for answer in answers])

    @property
    def picks_left(self) -> int:
        """How many choices this seat has yet to make at the present prompt, one move for each."""
        if not any(isinstance(move, Choose) for move in self.legal_actions):
            return 0
        return prompt.picks_left(self) if (prompt := prompt_in(self)) else 1

    def recall(self, kind: type[_M], seat: int | None = None) -> _M | None:
        """As `State.recall`, for what this seat may see."""
        return find_note(self.memory, kind, seat)

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View for {viewer}: {outline(self, self.top, self.hand_sizes)}>"

    def _repr_svg_(self) -> str:
        """A notebook shows a view as a picture. Only then is the module for pictures loaded."""
        from ..svg import table

        return table(self)


_draft_of = copier(_ViewFields, attrs.fields_dict(PublicFields))


def observe(state: State, seat: int | None) -> View:
    """Return that seat's view, or a spectator's for ``None``.

    :raises IllegalActionError: If the game has no such seat.
    :raises SetupError: If ``state`` is not a `State`.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> uno.observe(state, 1).hand[0]
    Card('red', '1')
    >>> uno.observe(state, None).hand_sizes
    (5, 5)
    """
    if type(state) is not State:
        raise not_a_state(state)
    view: Any = _draft_of(state)
    lookups = state.rules._lookups
    pending = state._pending
    memory = state._memory
    hands = state.hands
    seats = len(hands)

    if seat is not state.to_act and seat is not None:
        seat = check_seat(state, seat)
    view.seat = seat
    if seat is None:
        view.hand, view.drawn, view.legal_actions = (), None, ()
    else:
        hand = hands[seat]
        if lookups.two_sided:
            hand = lookups.faces_of(hand)
        is_to_act = seat == state.to_act
        faces = [*hand]
        faces.sort(key=lookups.rank_of)
        view.hand = tuple(faces)
        view.drawn = hand[-1] if is_to_act and state.phase == "drawn" else None
        view.legal_actions = legal_actions(state) if is_to_act else legal_actions(state, seat)

    sizes = []
    for held in hands:  # for a few seats, a loop is faster than `map`
        sizes.append(len(held))
    view.hand_sizes = tuple(sizes)
    view.draw_pile_size = len(state.draw_pile)
    view.aside_size = len(state.aside)
    view.top = state.discard_pile[0].face
    view.colors = lookups.side_colors[state.side]
    if lookups.two_sided:
        view.discard_pile = lookups.faces_of(state.discard_pile)
        view.backs = tuple(
            [() if seat in (n, None) else backs_of(state, held) for n, held in enumerate(hands)]
        )
        view.draw_pile_back = state.draw_pile[0].back if state.draw_pile else None
    else:
        view.discard_pile = state.discard_pile
        view.backs = ((),) * seats
        view.draw_pile_back = None

    progress = progress_of(state)
    view.penalty = progress.stacked if progress else 0
    if type(pending) is Threat:
        view.penalty += pending.count
    view.question = None if pending is None else pending.question
    view.is_over = pending is None
    has_ended = pending is None or state.round_winner is not None
    view.shown_hands = tuple(map(state.rules.sorted, hands)) if has_ended else None
    if has_ended:
        view.hands = view.shown_hands
    elif lookups.opens_hands:
        view.hands = _seen_hands(state, seat)
    else:
        seen: list[Any] = [None] * seats
        if seat is not None:
            seen[seat] = view.hand
        view.hands = tuple(seen)
    view.forbidden = view.advice = ()
    if lookups.edits_moves and seat is not None and state.rules._hooks.forbids:
        reasons = forbidden(state, candidates(state, seat))
        view.forbidden = tuple([Forbidden(move, reason) for move, reason in reasons.items()])
    if pending is not TURN and isinstance(pending, Asking):
        if seat is not None and seat in state.awaited:
            view.advice = pending.advice(state, seat)
        pending = _as_known(pending, view, lookups)
    view._pending = pending
    view._progress = progress

    if lookups.two_sided or lookups.opens_hands:
        view.events = _events_in_detail(state, seat)
    else:
        view.events = events_for(state.events, seat)
    view.memory = memory and tuple([note for note in memory if _may_see(note, seat)])
    view.__class__ = View
    frozen: View = view
    return frozen


def checked_view(view: View) -> View:
    if not isinstance(view, View):
        raise SetupError(f"A View from observe is needed here, not a {type(view).__name__}.")
    return view


def progress_of(state: AllFields) -> Progress | None:
    """What everyone knows of the turn under way; ``None`` if nothing is."""
    if (
        state._next is None
        and state._call == "none"
        and state._chosen is None
        and not (state._agenda or state._stacked or state._answered)
        and not (state._barred or state._knocked_out)
    ):
        return None
    evidence = state._played_on
    return Progress(
        agenda=state._agenda,
        next=state._next,
        stacked=state._stacked,
        call=state._call,
        played_on=evidence and PlayedOn(evidence.top, evidence.color, ()),
        barred=state._barred,
        answered=state._answered,
        knocked_out=state._knocked_out,
        chosen=state._chosen,
    )


def under_way(view: View) -> tuple[Decision | None, Progress]:
    """The pending decision, unless it may hold a secret, and what else is known of this turn."""
    return view._pending, view._progress or Progress()


def events_for(events: tuple[Event, ...], seat: int | None) -> tuple[Event, ...]:
    """The events as this seat sees them."""
    for event in events:
        if event.seen_by is not None and seat not in event.seen_by:
            break
    else:
        return events
    seen = [e if e.seen_by is None or seat in e.seen_by else e.masked() for e in events]
    return tuple(filter(None, seen))


def _events_in_detail(state: State, viewer: int | None) -> tuple[Event, ...]:
    """As `events_for`, with the faces of open hands, and without the backs of the viewer's own."""
    found = []
    for event in state.events:
        seen = event if event.seen_by is None or viewer in event.seen_by else event.masked()
        if type(event) is CardsMoved and type(seen) is CardsMoved:
            ends = (event.source, event.target)
            if seen.cards is None and state.rules._lookups.opens_hands:
                hands = _seen_hands(state, viewer)
                if any(isinstance(end, int) and hands[end] is not None for end in ends):
                    seen = as_seen(seen, None, event.cards or event.faces, seen.backs)
            is_between_hands = type(event.source) is type(event.target) is int
            if seen.backs and (viewer is None or (viewer in ends and not is_between_hands)):
                seen = as_seen(seen, seen.cards, seen.faces, ())
        elif type(seen) is TurnedOver:
            seen = _turned_over_for(state, viewer, seen)
        if seen is not None:
            found.append(seen)
    return tuple(found)


def _turned_over_for(state: State, viewer: int | None, event: TurnedOver) -> TurnedOver:
    seats = range(len(state.hands))
    is_open = [seat == viewer for seat in seats]
    if state.rules._lookups.opens_hands:
        is_open = [hand is not None for hand in _seen_hands(state, viewer)]
    hands = [hand if is_open[seat] else None for seat, hand in enumerate(event.hands)]
    backs = [() if viewer in (seat, None) else cards for seat, cards in enumerate(event.backs)]
    return attrs.evolve(event, hands=tuple(hands), backs=tuple(backs))


def _seen_hands(state: State, viewer: int | None) -> tuple[tuple[Card, ...] | None, ...]:
    sees_hand = state.rules._hooks.sees_hand
    assert sees_hand is not None
    # A spectator's view may be shown to everyone, so it has only the hands that everyone sees.
    viewers = [None, *range(len(state.hands))] if viewer is None else [viewer]
    hands = []
    for seat, hand in enumerate(state.hands):
        is_seen = all(v == seat or sees_hand(state=state, viewer=v, seat=seat) for v in viewers)
        hands.append(state.rules.sorted(hand) if is_seen else None)
    return tuple(hands)


def _may_see(note: Note, seat: int | None) -> bool:
    return not note.value.private or (seat is not None and note.seat == seat)


def _as_known(asking: Asking, view: _ViewFields, lookups: Lookups) -> Asking | None:
    """Everyone knows whom a poll waits for, even if its prompt is a secret."""
    is_secret = _is_secret(asking, lookups)
    if not isinstance(asking, Polling):
        return None if is_secret else asking
    known = asking.known_to(view.seat)
    return attrs.evolve(known, prompt=stand_in_for(view)) if is_secret else known


def stand_in_for(view: _ViewFields) -> StandIn:
    offered = tuple([move.choice for move in view.legal_actions if isinstance(move, Choose)])
    return StandIn(view.phase, view.question or "", offered)


def prompt_in(view: View) -> Prompt | None:
    """The prompt that waits for an answer, unless it may hold a secret."""
    return view._pending.prompt if isinstance(view._pending, Asking) else None


def poll_in(known: State | View) -> Polling | None:
    return known._pending if isinstance(known._pending, Polling) else None


def _is_secret(asking: Asking, lookups: Lookups) -> bool:
    """A prompt that a plugin filled in during play may hold a secret. One in the rules can't."""
    prompt = asking.prompt
    if type(prompt) in _PUBLIC_PROMPTS or prompt in lookups.listed_effects:
        return False
    return bool(attrs.fields(type(prompt)))
