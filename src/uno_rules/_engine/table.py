"""What plugins get to change a game with: a facade that checks each request and hands it on."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

import attrs

from .._effects.base import Effect
from .._effects.checks import why_unusable
from .._effects.penalties import Penalty
from .._effects.prompts import Poll, Prompt
from .._model.cards import Card, picked, plain
from .._model.errors import show
from .._model.events import CardsShown, Event, NothingGiven, Place
from .._model.memory import Memory
from .._model.numbers import is_points, is_seat
from .._model.saveable import why_unsaveable
from .._plugins.blame import Misuse
from . import agenda, asking, calls, chance, notes, penalties, piles, plays, polling, round, turn
from .state import AllFields, Draft

_T = TypeVar("_T")

_MOVE_CARDS = "Use table.move or table.take."
#: For a field that a plugin tried to assign, what to do instead.
_INSTEAD = {
    "hands": "Use table.move, table.take or table.exchange_hands.",
    "draw_pile": _MOVE_CARDS,
    "discard_pile": _MOVE_CARDS,
    "top": _MOVE_CARDS,
    "aside": _MOVE_CARDS,
    "side": "Use table.turn_over.",
    "scores": "Use table.score.",
    "direction": "Use table.reverse.",
    "turn": "Use table.give_turn or table.skip.",
    "next_player": "Use table.give_turn or table.skip.",
    "to_act": "Use table.give_turn, or add a prompt with table.then.",
    "phase": "Add a prompt with table.then.",
    "in_play": "Use table.knock_out, table.sit_out or table.bring_back.",
    "catchable": "Use table.expect_uno or table.excuse_uno.",
    "events": "Use table.emit.",
    "round_winner": "Use table.move to discard the winner's hand.",
    "winners": "Use table.score, or answer the hook that names the winners.",
}


class Table(AllFields):
    """The game while a step changes it.

    It can be read like a `State`, with the same attributes and methods. Change it through the
    methods below, which report what they do. Only ``color`` may be assigned: one of ``colors``, or
    ``None``. A seat out of play gets no cards.

    ``events`` has what this step has done so far. While effects run, ``phase`` and ``to_act`` hold
    the decision that was answered last. A table is good for one call of a hook or an effect, so
    keep no reference to it.

    :raises ValueError: From any method that is given a seat or a place which the game lacks. If a
        plugin lets it pass, the host gets a `PluginError`.
    """

    __slots__ = ("_game",)
    _game: Draft

    def __init__(self, game: Draft) -> None:
        _set_game(self, game)

    if not TYPE_CHECKING:  # a type checker would take it to allow any attribute

        def __setattr__(self, name: str, value: object) -> None:
            if name != "color":
                cure = _INSTEAD.get(name, "To keep something of your own, use table.remember.")
                raise Misuse(f"table.{name} can't be assigned. {cure}")
            color = plain(value) if isinstance(value, str) else value
            if color is not None and color not in self.colors:
                wanted = f"None or one of table.colors ({', '.join(self.colors)})"
                raise Misuse(f"table.color must be {wanted}, not {show(value)}.")
            self._game.color = color

        def __delattr__(self, name: str) -> None:
            raise Misuse(f"table.{name} can't be deleted. Change the game through its methods.")

    # The order of play

    @property
    def next_player(self) -> int:
        """Who plays next as things stand.

        If they left while this card was pending, it is still their seat.
        """
        return turn.next_player(self._game)

    @property
    def chosen(self) -> int | None:
        """The seat that was last picked at a `ChoosePlayer` prompt of this card, if any."""
        return self._game._chosen

    def skip(self, *, can_be_answered: bool = False) -> None:
        """Make the next player miss their turn.

        With ``can_be_answered`` they are asked first, if any card has an `Answer` to Skips.
        """
        if can_be_answered:
            penalties.aim_skip(self._game)
        else:
            turn.skip(self._game)

    def give_turn(self, seat: int) -> None:
        """Make this seat the next player."""
        turn.give(self._game, self._seat(seat))

    def reverse(self) -> None:
        """Change the direction of play."""
        turn.reverse(self._game)

    def knock_out(self, seat: int) -> None:
        """Take a seat out of this round and set its hand aside. The last team in play wins."""
        round.knock_out(self._game, self._seat(seat))

    def sit_out(self, seat: int) -> None:
        """Take a seat whose hand is empty out of play, so that it doesn't go out.

        Turns, Skips and penalties pass over it until `bring_back`, or until the next round.
        """
        round.sit_out(self._game, self._seat(seat))

    def bring_back(self, seat: int) -> None:
        """Put a seat back into play, unless it has left or has a place.

        Give it cards before the turn ends, or it goes out.
        """
        round.bring_back(self._game, self._seat(seat))

    # Saying UNO

    def expect_uno(self, seat: int) -> None:
        """If this seat holds one card when the step ends, it must say UNO, and can be caught.

        Call it when your rule takes cards from a hand. A play, or a new hand, needs no such call.
        """
        calls.new_hand(self._game, self._seat(seat))

    def excuse_uno(self, seat: int) -> None:
        """Make it so that this seat can't be caught for its present silence."""
        calls.excuse(self._game, self._seat(seat))

    # Penalties

    def aim(self, penalty: Penalty, *, if_wrong: Penalty | None = None) -> None:
        """Aim a penalty at the next player, who is asked first if any card could answer it.

        With ``if_wrong`` it can be challenged, as `Challengeable` describes.

        :raises ValueError: If it is given something other than a `Penalty`.
        """
        for given in (penalty, if_wrong or penalty):
            if type(given) is not Penalty:
                self._check_value("aim", given, Penalty)
        penalties.aim(self._game, penalty, if_wrong)

    @property
    def sender(self) -> int | None:
        """While an `Answer` has a penalty in hand, the seat that it came from. Else ``None``."""
        return self._game._answered.sender if self._game._answered else None

    def send(self, seat: int, *, plus: int = 0) -> None:
        """Hand the penalty that is being answered to this seat, as `Send` describes.

        Outside an `Answer` there is no such penalty, and nothing happens.
        """
        penalties.send(self._game, self._seat(seat), plus)

    def block(self) -> None:
        """Cancel the penalty that is being answered. Outside an `Answer` nothing happens."""
        penalties.block(self._game)

    def impose(self, seat: int, count: int, *, skips: bool = False) -> None:
        """Make any seat take a penalty that can't be answered. `uno_blocks_penalty` may spare it.

        With ``skips``, play resumes with the seat after that one.
        """
        penalties.impose(self._game, self._seat(seat), count, skips=skips)

    # Cards

    def take(self, seat: int, count: int, reason: str = "penalty", *, exact: bool = False) -> None:
        """Make a seat take ``count`` units from the draw pile.

        A unit is one card, unless `uno_take_count` says otherwise. With ``exact`` it always is.
        """
        take = piles.take_cards if exact else piles.take_units
        first_new = len(self._game.events)
        take(self._game, self._seat(seat), count, str(reason))
        if reason == "penalty" and self.rules.takes_single_cards:
            piles.join_reports(self._game, first_new)

    def take_until(
        self,
        seat: int,
        wanted: Callable[[Card], bool],
        reason: str = "penalty",
        *,
        public: bool = False,
        at_most: int | None = None,
    ) -> Card | None:
        """Make a seat take cards until one is wanted, ``at_most`` have come, or none is left.

        Return the last card, if any came. With ``public``, everyone sees the cards.
        """
        game, seat = self._game, self._seat(seat)
        return piles.take_until(game, seat, wanted, str(reason), public=public, at_most=at_most)

    def draw(
        self,
        *,
        until_playable: bool = False,
        must_play: bool = False,
        passes_if_unplayable: bool = False,
    ) -> None:
        """Let whoever has the turn draw, and ask them about that card in phase ``drawn``.

        The keywords are the fields of `DrawCard`.
        """
        plays.draw(
            self._game,
            until_playable=until_playable,
            must_play=must_play,
            passes_if_unplayable=passes_if_unplayable,
        )

    def peek(self, count: int) -> tuple[Card, ...]:
        """Return the draw pile's top cards, which stay there.

        If the pile is too short, the discards are first shuffled in beneath it.
        """
        if len(self.draw_pile) < count:
            piles.reshuffle(self._game)
        return self.draw_pile[: max(count, 0)]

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
        """Move these cards, or cards with these faces, between hands and piles.

        On the draw pile they go on top. On the discard pile they go just beneath the top card,
        which can't be moved. With ``bottom`` they go under the pile. The seats involved see them,
        and everyone does if they are discards or with ``public``. Cards ``"aside"`` go back into
        the draw pile at the next reshuffle, unless `uno_kept_aside` keeps them.

        :raises ValueError: If a card is not at ``source``.
        """
        has_source, has_target = self._is_in_use(source), self._is_in_use(target)
        if has_source and has_target:
            moved = [*cards]
            piles.move(self._game, moved, source, target, str(reason), public=public, bottom=bottom)
        elif has_source and isinstance(source, int) and isinstance(target, int):
            self._game.events += (NothingGiven(source, target),)

    def put_on_top(self, card: Card, source: Place, reason: str) -> None:
        """Make a card from this place the top discard, without its effects.

        It sets the colour in force, unless it is a wild.

        :raises ValueError: If a card is not at ``source``.
        """
        if self._is_in_use(source):
            piles.put_on_top(self._game, card, source, str(reason))

    def turn_up_until(self, wanted: Callable[[Card], bool], reason: str = "reveal") -> Card | None:
        """Turn cards from the draw pile until one is wanted, and return that one.

        They all go under the discard pile. If no card is wanted, return ``None``.
        """
        return piles.turn_up_until(self._game, wanted, str(reason))

    def show(self, seat: int, cards: Iterable[Card], *, to: Iterable[int] | None = None) -> None:
        """Show some cards of a hand to everyone, or only to the seats in ``to``.

        :raises ValueError: If the seat doesn't hold them all.
        """
        shown = self.rules.sorted(cards)
        held, _ = picked(self.hands[self._seat(seat)], shown)
        if len(held) < len(shown):
            raise ValueError(f"not all of {show(shown)} are in the hand of seat {seat}")
        seen_by = None if to is None else tuple(sorted({seat, *map(self._seat, to)}))
        if shown:
            self._game.events += (CardsShown(seat, len(shown), shown, seen_by=seen_by),)

    def exchange_hands(self, receivers: Mapping[int, int]) -> None:
        """Hand over whole hands at once, as ``{giver: receiver}``. Each giver also receives.

        :raises ValueError: Unless each giver receives exactly one hand.
        """
        if sorted(receivers) != sorted(receivers.values()):
            given = show(receivers)
            raise ValueError(f"each giver must receive one hand, which {given} does not do")
        if all(self._seat(seat) in self.in_play for seat in receivers):
            piles.exchange_hands(self._game, receivers)

    def turn_over(self) -> None:
        """Turn a two-sided deck over: each pile as one block, and every hand.

        The new top card sets the colour.

        :raises ValueError: If the cards have only one side.
        """
        if not self._game.rules._lookups.two_sided:
            raise ValueError("only a deck of two-sided cards can be turned over")
        piles.turn_over(self._game)

    # Chance

    def shuffled(self, items: Sequence[_T]) -> tuple[_T, ...]:
        """Return these items in a random order."""
        return chance.shuffled(self._game, items)

    def roll(self, low: int, high: int) -> int:
        """Return a random whole number from ``low`` to ``high``, both included.

        :raises ValueError: If ``low`` is above ``high``.
        """
        if low > high:
            raise ValueError(f"no number lies from {low} to {high}")
        return chance.roll(self._game, low, high)

    def chance(self, probability: float) -> bool:
        """Return true with this probability, from 0 to 1.

        :raises ValueError: If the probability lies outside that range.
        """
        if not 0 <= probability <= 1:
            raise ValueError(f"a probability is from 0 to 1, not {show(probability)}")
        return self.roll(0, 2**53 - 1) < probability * 2**53

    # The agenda

    def then(self, *effects: Effect) -> None:
        """Run these effects next, in this order, before anything else that waits.

        :raises ValueError: If one of them is not an `Effect`.
        """
        for effect in effects:
            if not isinstance(effect, Effect):
                example = "as in table.then(Skip(), Skip())"
                raise ValueError(f"table.then takes effects, {example}, not {show(effect)}")
            self._check_usable(effect)
        agenda.add_followups(self._game, effects)

    def ask(self, prompt: Prompt, seat: int, *, even_if_obvious: bool = True) -> None:
        """Wait for this seat to answer a prompt. `Prompt.apply` calls this.

        Without ``even_if_obvious``, a single choice is taken at once. To ask from another effect,
        pass the prompt to `then`.

        :raises ValueError: If ``prompt`` is not a `Prompt`, or is a `Poll`.
        """
        self._check_value("ask", prompt, Prompt)
        if isinstance(prompt, Poll):
            raise ValueError("a Poll is for several seats; ask it with table.poll")
        self._check_usable(prompt)
        asking.ask(self._game, prompt, self._seat(seat), even_if_obvious=even_if_obvious)

    def poll(self, poll: Poll, seats: Iterable[int]) -> None:
        """Wait for those of these seats that are in play to answer. A `Poll` calls this.

        :raises ValueError: If ``poll`` is not a `Poll`.
        """
        self._check_value("poll", poll, Poll)
        self._check_usable(poll)
        polling.poll(self._game, poll, [*map(self._seat, seats)])

    def cancel_pending(self) -> None:
        """Drop the awaited decision and the card's remaining effects.

        Of a stack, only the newest penalty goes.
        """
        agenda.cancel(self._game)

    # Events, memory and scores

    def emit(self, event: Event) -> None:
        """Report an event. Give it ``seen_by=(seat,)`` to keep it from everyone else.

        :raises ValueError: If it is not an `Event`, or ``seen_by`` is not a tuple of seats.
        """
        self._check_value("emit", event, Event)
        seen_by = () if event.seen_by is None else event.seen_by
        if type(seen_by) is not tuple or not all(is_seat(s, self.players) for s in seen_by):
            raise ValueError(
                f"seen_by is a tuple of seats, as in seen_by=(0,), not {show(seen_by)}"
            )
        self._game.events += (event,)

    def remember(self, value: Memory, seat: int | None = None) -> None:
        """Store this for a seat, or for no seat, in place of any other of its class.

        :raises ValueError: If it is not a well-declared `Memory`.
        """
        self._check_value("remember", value, Memory)
        name = type(value).__name__
        if value.lasts not in ("round", "game") or not isinstance(value.private, bool):
            raise ValueError(f"{name}.lasts must be 'round' or 'game', and private True or False")
        if {"lasts", "private"} & attrs.fields_dict(type(value)).keys():
            raise ValueError(f"annotate lasts and private of {name} with ClassVar, or not at all")
        notes.remember(self._game, value, None if seat is None else self._seat(seat))

    def forget(self, kind: type[Memory], seat: int | None = None) -> None:
        """Remove what `remember` stored, if anything.

        :raises ValueError: If ``kind`` is not a class.
        """
        if not isinstance(kind, type):
            raise ValueError(f"table.forget takes a subclass of Memory, not {show(kind)}")
        notes.forget(self._game, kind, seat)

    def score(self, seat: int, points: int) -> None:
        """Add to a seat's score now. Winners are decided when the round ends.

        :raises ValueError: If ``points`` is not a whole number.
        """
        if not is_points(points):
            raise ValueError(f"points must be a whole number, not {show(points)}")
        round.score(self._game, self._seat(seat), points)

    # What the methods above share

    def _seat(self, seat: object) -> int:
        if not is_seat(seat, self._game.players):
            raise ValueError(f"{show(seat)} is not a seat at this table")
        return seat

    def _is_in_use(self, place: Place) -> bool:
        if not isinstance(place, str):
            return self._seat(place) in self.in_play
        if place not in piles.PILES:
            cure = "use a seat, 'draw', 'discard' or 'aside'"
            raise ValueError(f"{show(place)} is no place for cards; {cure}")
        return True

    def _check_value(self, method: str, value: object, base: type) -> None:
        if not isinstance(value, base):
            wanted = f"an instance of {base.__name__}"
            raise ValueError(f"table.{method} takes {wanted} first, not {show(value)}")
        if why := why_unsaveable(value):
            what = f"uses {type(value).__name__}, which can't be saved: {why}."
            raise self._game.rules._hooks.fault(value, what)

    def _check_usable(self, effect: Effect) -> None:
        if why := why_unusable(effect):
            what = f"adds {type(effect).__name__} to the agenda, but {why}."
            raise self._game.rules._hooks.fault(effect, what)


_set_game = vars(Table)["_game"].__set__

for _field in attrs.fields(AllFields):  # each of them reads through to the game
    _read = operator.attrgetter(f"_game.{_field.name}")
    setattr(Table, _field.name, property(_read, doc=f"As in a `State`: ``state.{_field.name}``."))
Draft.table = property(Table)  # type: ignore[method-assign, assignment]
