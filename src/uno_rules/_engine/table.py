"""The scratch copy of a state that effects change during one step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from .._values import randomness
from .._values.cards import Card
from .._values.errors import show
from .._values.events import (
    CardsMoved,
    DirectionChanged,
    Event,
    KnockedOut,
    NothingDrawn,
    Place,
    Scored,
    TurnedOver,
    TurnGiven,
)
from .._values.memory import Memory, Note
from .._values.saveable import tag, why_unsaveable
from .._values.seats import is_seat
from .._values.state import Board, State
from .effect import Decision, Effect
from .manager import is_points, why_unusable

_T = TypeVar("_T")
_NOW_GOING = {direction: (DirectionChanged(direction),) for direction in (1, -1)}
_PILES = {"draw": "draw_pile", "discard": "discard_pile", "aside": "aside"}


class Table(Board):
    """The game while a step changes it.

    It has the attributes of a `State`; its ``matches``, ``opponents``, ``seat_after`` and ``recall``; and the
    methods below.

    Change it only through the methods, which report what they do; only ``color`` may be assigned. Cards
    aimed at a seat that is out of play are dropped. Keep no reference to a table: it freezes into the
    next state.
    """

    __slots__ = ()

    def hand_points(self, seat: int) -> int:
        """As `State.hand_points`."""
        return snapshot(self).hand_points(seat)

    def contenders(self) -> tuple[int, ...]:
        """As `State.contenders`."""
        return snapshot(self).contenders()

    # The order of play

    @property
    def next_player(self) -> int:
        """Who plays next as things stand. If they left while this card was pending, it is still their seat."""
        return self.seat_after(self.turn) if self._next is None else self._next

    def skip(self) -> None:
        """Make the next player miss their turn."""
        seat = self.next_player
        gone_out = not self.hands[self.turn] and self.turn in self.in_play  # then nobody has a turn to miss
        if seat in self.in_play and not gone_out:
            self.events += self.rules._ready[seat].skipped
        self._next = self.seat_after(seat)

    def give_turn(self, seat: int) -> None:
        """Make this seat the next player."""
        self._next = self._seat(seat)
        self.events += (TurnGiven(seat),)

    def reverse(self) -> None:
        """Change the direction of play."""
        self.direction = -self.direction
        self.events += _NOW_GOING[self.direction]

    def knock_out(self, seat: int) -> None:
        """Take a seat out of this round and set its hand aside. The last seat in play wins the round."""
        if self._seat(seat) in self.in_play and len(self.in_play) > 1:
            self.events += (KnockedOut(seat),)
            self.move(self.hands[seat], seat, "aside", "knock_out")
            self.in_play = self.opponents(seat)

    # Cards

    def take(self, seat: int, count: int, reason: str = "penalty") -> None:
        """Make a seat take ``count`` units from the draw pile: one card each, unless `uno_take_count` differs."""
        if "uno_take_count" not in self.rules._live:
            self._take(self._seat(seat), count, reason)
            return
        for _ in range(count):
            if self._seat(seat) in self.in_play:
                cards = self.rules._manager.count("uno_take_count", table=self, seat=seat)
                self._take(seat, cards, reason)
                self.events += () if cards else (NothingDrawn(seat),)

    def take_until(
        self, seat: int, wanted: Callable[[Card], bool], reason: str = "penalty", *, public: bool = False
    ) -> Card | None:
        """Make a seat take single cards until one is wanted or none is left. Return the last, if any.

        With ``public``, everyone sees them.
        """
        return self._take(self._seat(seat), len(self.rules.deck), reason, wanted, public=public)

    def peek(self, count: int) -> tuple[Card, ...]:
        """The draw pile's top cards, which stay there. If it is short, the discards are shuffled in beneath."""
        if len(self.draw_pile) < count:
            self._reshuffle()
        return self.draw_pile[:count]

    def move(
        self,
        cards: Iterable[Card],
        source: Place,
        target: Place,
        reason: str,
        *,
        public: bool = False,
        bottom: bool = False,
    ) -> None:
        """Move these cards (or cards with these faces) between hands and piles.

        On the draw pile they go on top, and on the discard pile just beneath the top card, which can't be
        moved; with ``bottom`` they go under the pile. The seats involved see them, and everyone does if
        they are discards or with ``public``. Cards ``"aside"`` go back into the draw pile at the next reshuffle,
        unless `uno_kept_aside` keeps them.
        """
        for place in (source, target):
            if isinstance(place, str) and place not in _PILES:
                raise ValueError(f"{show(place)} is no place for cards; use a seat, 'draw', 'discard' or 'aside'")
        if any(place not in _PILES and self._seat(place) not in self.in_play for place in (source, target)):
            return
        kept = 1 if source == "discard" else 0
        cards = [*cards]
        moved, rest = _picked(self._cards_at(source)[kept:], cards)
        if len(moved) < len(cards):
            raise ValueError(f"not all of {show(cards)} are among the cards at {source!r}")
        if not moved:
            return
        self._put(source, (*self._cards_at(source)[:kept], *rest))
        there = self._cards_at(target)
        index = len(there) if bottom or target not in ("draw", "discard") else int(target == "discard")
        self._put(target, (*there[:index], *moved, *there[index:]))
        self._report(source, target, self.rules.sorted(moved), reason, public or "discard" in (source, target))
        if isinstance(target, int) and not there:
            self._owes_call(target)
        if isinstance(target, int) and "uno_card_received" in self.rules._live:
            self.rules._manager.call("uno_card_received", table=self, seat=target)

    def exchange_hands(self, receivers: Mapping[int, int]) -> None:
        """Hand over whole hands at once: ``{giver: receiver}``, where everyone who gives also receives."""
        if sorted(receivers) != sorted(receivers.values()):
            raise ValueError(f"each giver must receive one hand, which {show(receivers)} does not do")
        if all(self._seat(seat) in self.in_play for seat in receivers):
            before = self.hands
            for giver, receiver in receivers.items():
                if giver != receiver:
                    self._put(receiver, before[giver])
                    self._report(giver, receiver, self.rules.sorted(before[giver]), "exchange")
                    self._owes_call(receiver)

    def turn_over(self) -> None:
        """Turn a two-sided deck over: each pile as one block, and every hand. The new top card sets the colour."""
        if not self.rules._two_sided:
            raise ValueError("only a deck of two-sided cards can be turned over")
        turn = self.rules._turned.__getitem__
        self.hands = tuple([tuple(map(turn, hand)) for hand in self.hands])
        for pile in _PILES.values():
            setattr(self, pile, tuple(map(turn, getattr(self, pile)[::-1])))
        self.side = 1 - self.side
        self.color = self.top.color
        self.events += (TurnedOver(self.top.face),)

    # Chance

    def shuffled(self, items: Sequence[_T]) -> tuple[_T, ...]:
        """These items in a random order."""
        self._counter += 1
        return randomness.shuffled(self._key, self._counter, items)

    def roll(self, low: int, high: int) -> int:
        """A random whole number from ``low`` to ``high``, both included."""
        if low > high:
            raise ValueError(f"no number lies from {low} to {high}")
        self._counter += 1
        return low + randomness.numbers(self._key, self._counter, 1)[0] % (high - low + 1)

    def chance(self, probability: float) -> bool:
        """True with this probability, from 0 to 1."""
        if not 0 <= probability <= 1:
            raise ValueError(f"a probability is from 0 to 1, not {show(probability)}")
        return self.roll(0, 2**53 - 1) < probability * 2**53

    # The agenda, events, memory and scores

    def then(self, *effects: Effect) -> None:
        """Run these effects next, in this order, before anything else that waits."""
        for effect in effects:
            if not isinstance(effect, Effect):
                raise ValueError(f"table.then takes effects, as in table.then(Skip(), Skip()), not {show(effect)}")
            if why := why_unusable(effect):
                raise self.rules._manager.blame(effect, f"adds {type(effect).__name__} to the agenda, but {why}.")
        self._followups = effects + self._followups

    def cancel_pending(self) -> None:
        """Drop the awaited decision and the card's remaining effects. Of a stack, only the newest penalty goes."""
        self._pending = None
        self._agenda = self._followups = ()

    def emit(self, event: Event) -> None:
        """Report an event. Give it ``seen_by=(seat,)`` to keep it from everyone else."""
        self._check_saveable("emit", event, Event)
        if event.seen_by is not None and not (
            type(event.seen_by) is tuple and all(type(s) is int for s in event.seen_by)
        ):
            raise ValueError(f"seen_by is a tuple of seats, as in seen_by=(0,), not {show(event.seen_by)}")
        self.events += (event,)

    def remember(self, value: Memory, seat: int | None = None) -> None:
        """Store this for a seat, or for no seat, in place of any other of its class."""
        self._check_saveable("remember", value, Memory)
        if value.lasts not in ("round", "game") or not isinstance(value.private, bool):
            raise ValueError(f"{type(value).__name__}.lasts must be 'round' or 'game', and private True or False")
        if {"lasts", "private"} & attrs.fields_dict(type(value)).keys():
            raise ValueError(f"annotate lasts and private of {type(value).__name__} with ClassVar, or not at all")
        self.forget(type(value), seat)
        notes = [*self._memory, Note(None if seat is None else self._seat(seat), value)]
        # A fixed order, since the order of storing could be a secret.
        self._memory = tuple(sorted(notes, key=lambda note: (tag(type(note.value)), str(note.seat))))

    def forget(self, kind: type[Memory], seat: int | None = None) -> None:
        """Remove what `remember` stored, if anything."""
        self._memory = tuple([n for n in self._memory if n.seat != seat or type(n.value) is not kind])

    def score(self, seat: int, points: int) -> None:
        """Add to a seat's score now. Winners are decided when the round ends."""
        if not is_points(points):
            raise ValueError(f"points must be a whole number, not {show(points)}")
        total = self.scores[self._seat(seat)] + points
        self.scores = (*self.scores[:seat], total, *self.scores[seat + 1 :])
        self.events += (Scored(seat, points, total),)

    # The engine's own

    def _ask(self, decision: Decision, seat: int) -> None:
        if self._pending is not None:
            raise ValueError("another decision is pending; call table.cancel_pending() first")
        self._pending = decision
        self.phase = decision.phase
        self.to_act = seat
        self.decision += 1

    def _owes_call(self, seat: int) -> None:
        """A new hand needs a call if it is one card when the step ends, unless the play came with one."""
        if seat not in self.catchable and not (seat == self.turn and self._call in ("said", "heard")):
            self.catchable = tuple(sorted((*self.catchable, seat)))

    def _take(
        self,
        seat: int,
        count: int,
        reason: str,
        wanted: Callable[[Card], bool] | None = None,
        *,
        dealt: bool = False,
        public: bool = False,
    ) -> Card | None:
        watched = not dealt and "uno_card_received" in self.rules._live
        last, report = None, None
        while count > 0 and seat in self.in_play:
            if not self.draw_pile and not self._reshuffle():
                self.events += () if last else (NothingDrawn(seat),)
                break
            cards = self.draw_pile[: 1 if watched or wanted else count]
            self.draw_pile = self.draw_pile[len(cards) :]
            self._put(seat, self.hands[seat] + cards)
            count, last, faces = count - len(cards), cards[-1], self.rules._faces_of(cards)
            if report and self.events[-1] is report:  # cards that come one by one are still one event
                self.events, faces = self.events[:-1], (report.cards or ()) + faces
            report = CardsMoved("draw", seat, len(faces), faces, reason, seen_by=None if public else (seat,))
            self.events += (report,)
            if watched:
                self.rules._manager.call("uno_card_received", table=self, seat=seat)
            if wanted and wanted(last):
                break
        return last

    def _reshuffle(self) -> bool:
        discards, (kept, aside) = self.discard_pile[1:], self._split_aside()
        if discards or aside:
            self._report("discard", "draw", self.rules._faces_of(discards), "reshuffle", public=True)
            self._report("aside", "draw", self.rules._faces_of(aside), "reshuffle")
            self.draw_pile += self.shuffled(discards + aside)
            self.discard_pile, self.aside = self.discard_pile[:1], kept
        return bool(self.draw_pile)

    def _split_aside(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """The cards aside that a plugin keeps there, and those that a reshuffle takes."""
        if not self.aside:
            return (), ()
        kept, loose = _picked(self.aside, self.rules._kept_aside(snapshot(self)))
        return tuple(kept), tuple(loose)

    def _report(self, source: Place, target: Place, faces: tuple[Card, ...], why: str, public: bool = False) -> None:
        if faces:
            seen_by = None if public else tuple([place for place in (source, target) if isinstance(place, int)])
            self.events += (CardsMoved(source, target, len(faces), faces, str(why), seen_by=seen_by),)

    def _seat(self, seat: object) -> int:
        if not is_seat(seat, self.players):
            raise ValueError(f"{show(seat)} is not a seat at this table")
        return seat

    def _cards_at(self, place: Place) -> tuple[Card, ...]:
        return getattr(self, _PILES[place]) if place in _PILES else self.hands[self._seat(place)]

    def _put(self, place: Place, cards: tuple[Card, ...]) -> None:
        if isinstance(place, str):
            setattr(self, _PILES[place], cards)
        else:
            hands = [*self.hands]
            hands[place] = cards
            self.hands = tuple(hands)

    def _check_saveable(self, method: str, value: object, base: type) -> None:
        if not isinstance(value, base):
            raise ValueError(f"table.{method} takes an instance of {base.__name__} first, not {show(value)}")
        if why := why_unsaveable(value):
            raise self.rules._manager.blame(value, f"uses {type(value).__name__}, which can't be saved: {why}.")


def _picked(cards: Iterable[Card], wanted: Iterable[Card]) -> tuple[list[Card], list[Card]]:
    """For each wanted card or face, the first such card if there is one; and the rest."""
    picked, rest = [], [*cards]
    for card in wanted:
        index = next((i for i, held in enumerate(rest) if card is held or card is held._face), None)
        picked += [] if index is None else [rest.pop(index)]
    return picked, rest


def thaw(state: Board) -> Table:
    """A table that shares all of the state's tuples. Spelt out, since a loop takes several times as long."""
    table = object.__new__(Table)
    table.rules = state.rules
    table.players = state.players
    table.hands = state.hands
    table.scores = state.scores
    table.in_play = state.in_play
    table.left = state.left
    table.draw_pile = state.draw_pile
    table.discard_pile = state.discard_pile
    table.aside = state.aside
    table.side = state.side
    table.color = state.color
    table.direction = state.direction
    table.dealer = state.dealer
    table.round = state.round
    table.turn = state.turn
    table.to_act = state.to_act
    table.phase = state.phase
    table.catchable = state.catchable
    table.round_winner = state.round_winner
    table.winners = state.winners
    table.events = state.events
    table.tick = state.tick
    table.decision = state.decision
    table._pending = state._pending
    table._agenda = state._agenda
    table._followups = state._followups
    table._next = state._next
    table._stacked = state._stacked
    table._call = state._call
    table._played_on = state._played_on
    table._barred = state._barred
    table._memory = state._memory
    table._key = state._key
    table._counter = state._counter
    table._legal = None
    return table


def freeze(table: Table) -> State:
    """Turn the table itself into a state: the two classes have the same slots, so nothing is copied."""
    state: Any = table
    state.__class__ = State
    return state  # type: ignore[no-any-return]


def snapshot(table: Board) -> State:
    """A frozen copy, such as of the table for hooks that only read."""
    return freeze(thaw(table))
