"""The vocabulary's verbs. They are values, not a language: there are no conditions or variables.

None of them is a `Penalty`, so nobody can answer one, and nobody misses a turn.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args

import attrs

from .._model.actions import Choice, Play
from .._model.cards import Card
from .._model.errors import show, suggest
from .._model.events import Place, Say
from .._model.limits import MAX_COUNT
from .._model.messages import paragraph, translatable
from .._model.numbers import is_count
from .base import Effect
from .prompts import ChooseCard, ChoosePlayer
from .who import (
    Cards,
    CheckedEffect,
    ChooseThem,
    Who,
    by_hand_size,
    either,
    label,
    seats_of,
    taking,
)

if TYPE_CHECKING:
    from .._engine.state import State
    from .._engine.table import Table
    from .._rules.rules import Rules


def why_not_among(field: str, value: object, allowed: Sequence[str]) -> str | None:
    if isinstance(value, str) and value in allowed:
        return None
    return f"{field} can't be {show(value)}. {suggest(value, allowed)}"


def why_not_a_count(value: object) -> str | None:
    return (
        None if is_count(value) else f"it needs a count from 0 to {MAX_COUNT}, not {show(value)}."
    )


def _within_a_sentence(subject: str) -> str:
    return subject[:1].lower() + subject[1:]


@attrs.frozen
class Verb(CheckedEffect):
    """A verb that is carried out for each of the seats that its field ``who`` names."""

    #: Whether it does those seats a favour, which tells a bot whom to choose.
    helps: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def who(self) -> Who: ...

    def apply(self, table: Table) -> None:
        if self.who == "chosen":
            for_them: Any = {"who": "them"}
            table.then(ChooseThem(attrs.evolve(self, **for_them), self.helps))
        else:
            self._carry_out(table, seats_of(table, self.who))

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        raise NotImplementedError

    def named(self) -> tuple[str, ...]:
        return (self.who,)

    def why_wrong(self) -> str | None:
        return why_not_among("who", self.who, get_args(Who))


@attrs.frozen
class Take(Verb):
    """They take ``count`` cards from the draw pile."""

    question: ClassVar[str] = "Choose who takes the cards."
    count: int
    who: Who = "you"

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for seat in seats:
            table.take(seat, self.count, "draw")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return -self.count if self.who == "you" else 0

    def when_turned_up(self) -> Sequence[Effect]:
        return () if self.who in ("chosen", "them") else (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return taking(say, rules, self.who, self.count)

    def why_wrong(self) -> str | None:
        return why_not_a_count(self.count) or super().why_wrong()


@attrs.frozen
class TakeUntil(Verb):
    """They take cards until one is among ``cards``, or none is left."""

    question: ClassVar[str] = "Choose who takes the cards."
    cards: Cards
    who: Who = "you"

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for seat in seats:
            table.take_until(seat, lambda card: self.cards.include(card, table.color), "draw")

    def sentence(self, say: Say, rules: Rules) -> str:
        facts = {"who": label(say, self.who), "cards": self.cards.words(say)}
        return either(
            self.who,
            say("You take cards until one of these comes: {cards}.", **facts),
            say("{who} takes cards until one of these comes: {cards}.", **facts),
        )

    def why_wrong(self) -> str | None:
        if not isinstance(self.cards, Cards):
            return f"it needs Cards(color=..., kinds=...), not {show(self.cards)}."
        return super().why_wrong()


_Measure = Literal["largest", "you", "next", "previous", "them"]


@attrs.frozen
class CatchUp(Verb):
    """They take cards until they hold as many as the largest hand, or as ``to`` says.

    ``to`` is a number of cards, or the player whose hand is the measure.
    """

    question: ClassVar[str] = "Choose who takes the cards."
    who: Who = "others"
    to: int | _Measure = attrs.field(default="largest", kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        if isinstance(self.to, int):
            wanted = self.to
        else:
            measures = table.in_play if self.to == "largest" else seats_of(table, self.to)
            wanted = max((len(table.hands[seat]) for seat in measures), default=0)
        for seat in seats:
            table.take(seat, wanted - len(table.hands[seat]), "draw", exact=True)

    def named(self) -> tuple[str, ...]:
        return self.who, str(self.to)

    def why_wrong(self) -> str | None:
        if isinstance(self.to, int):
            return why_not_a_count(self.to) or super().why_wrong()
        return why_not_among("to", self.to, get_args(_Measure)) or super().why_wrong()

    def sentence(self, say: Say, rules: Rules) -> str:
        if isinstance(self.to, int):
            size = say.plural("{count} card", "{count} cards", self.to)
        elif self.to == "largest":
            size = say("as many as the largest hand")
        else:
            measure = _within_a_sentence(label(say, self.to))
            size = either(self.to, say("as many as you"), say("as many as {who}", who=measure))
        facts = {"who": label(say, self.who), "size": size}
        return either(
            self.who,
            say("You take cards until you hold {size}.", **facts),
            say("{who} takes cards until they hold {size}.", **facts),
        )


@attrs.frozen
class PartWith(ChooseCard):
    """Ask ``seat`` for one card after another, which go to these places."""

    seat: int
    targets: tuple[Place, ...] = attrs.field(validator=attrs.validators.min_len(1))

    @property
    def phase(self) -> str:  # type: ignore[override]
        return "give" if isinstance(self.targets[0], int) else "card"

    @property
    def question(self) -> str:  # type: ignore[override]
        return GIVE_WHICH if self.phase == "give" else DISCARD_WHICH

    def asks(self, table: Table) -> int:
        return self.seat

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        table.move([choice], seat, self.targets[0], "gift" if self.phase == "give" else "shed")
        if self.targets[1:]:
            table.then(PartWith(seat, self.targets[1:]))


GIVE_WHICH = translatable("Choose a card to give away.")
DISCARD_WHICH = translatable("Choose a card to discard.")


@attrs.frozen
class MayDiscard(ChooseCard):
    """Ask ``seat`` for one of these ``cards`` after another, until ``most`` are gone or "done"."""

    question: ClassVar[str] = "Choose a card to discard, or choose to be done."
    seat: int
    cards: Cards
    most: int

    def asks(self, table: Table) -> int:
        return self.seat

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        hand = state.rules.sorted(state.hands[seat])
        return [DONE, *(card for card in hand if self.cards.include(card, state.color))]

    def answer(self, table: Table, seat: int, choice: Card | str) -> None:
        if isinstance(choice, Card):
            table.move([choice], seat, "discard", "shed")
            if self.most > 1:
                table.then(attrs.evolve(self, most=self.most - 1))


DONE = "done"


@attrs.frozen
class Discard(Verb):
    """They discard all their ``cards`` of some sort, or a number of cards of their own choice.

    The cards go beneath the top card, and have no effect. Whoever is left with none has gone out.
    If it is ``optional``, they choose the cards one by one, and may stop with the word ``done``.
    """

    question: ClassVar[str] = "Choose who discards."
    helps: ClassVar[bool] = True
    cards: Cards | int
    who: Who = "you"
    optional: bool = attrs.field(default=False, kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        if self.optional:
            cards = self.cards if isinstance(self.cards, Cards) else Cards()
            most = self.cards if isinstance(self.cards, int) else MAX_COUNT
            table.then(*[MayDiscard(seat, cards, most) for seat in seats if most])
            return
        if isinstance(self.cards, int):
            to_the_pile: tuple[Place, ...] = ("discard",) * self.cards  # type: ignore[assignment]
            table.then(*[PartWith(seat, to_the_pile) for seat in seats if to_the_pile])
            return
        for seat in seats:
            shed = [card for card in table.hands[seat] if self.cards.include(card, table.color)]
            table.move(shed, seat, "discard", "shed")

    def sheds_with(self, play: Play, hand: Sequence[Card]) -> int:
        if self.who != "you":
            return 0
        if isinstance(self.cards, int):
            return min(self.cards, len(hand))
        return sum(self.cards.include(card, play.color or play.card.color) for card in hand)

    def sentence(self, say: Say, rules: Rules) -> str:
        who = label(say, self.who)
        if isinstance(self.cards, int):
            cards = say.plural("{count} card", "{count} cards", self.cards)
            about_you = say("You discard {cards} of your choice.", cards=cards)
            about_another = say("{who} discards {cards} of their choice.", who=who, cards=cards)
        else:
            facts = {"who": who, "cards": self.cards.words(say)}
            about_you = say("You discard all your cards of this sort: {cards}.", **facts)
            about_another = say("{who} discards all their cards of this sort: {cards}.", **facts)
        may_stop = say("It is allowed to discard fewer, or none.") if self.optional else ""
        return paragraph(either(self.who, about_you, about_another), may_stop)

    def why_wrong(self) -> str | None:
        if not isinstance(self.cards, Cards) and not is_count(self.cards):
            return f"it needs a count or Cards(color=..., kinds=...), not {show(self.cards)}."
        return super().why_wrong()


@attrs.frozen
class Give(Verb):
    """The card's player gives ``count`` cards of their own choice to each of them.

    With ``keep``, they stop when they hold that many. Without a count, they give until then.
    """

    question: ClassVar[str] = "Choose who gets your cards."
    count: int | None = None
    who: Who = "chosen"
    keep: int = attrs.field(default=0, kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        others = [seat for seat in seats if seat != table.turn]
        spare = max(len(table.hands[table.turn]) - self.keep, 0)
        if self.count is None:
            receivers = (others * spare)[:spare]
        else:
            receivers = [seat for seat in others for _ in range(self.count)]
            receivers = receivers[:spare] if self.keep else receivers
        if receivers:
            table.then(PartWith(table.turn, tuple(receivers)))

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        if self.who == "you":
            return 0
        spare = max(len(hand) - self.keep, 0)
        if self.count is None:
            return spare
        return min(self.count, spare) if self.keep else self.count

    def sentence(self, say: Say, rules: Rules) -> str:
        who = label(say, self.who)
        if self.who == "you":
            return ""
        if self.count is None:
            giving = say("{who} gets your cards, which you choose one by one.", who=who)
        else:
            giving = say.plural(
                "{who} gets {count} card from your hand, which you choose.",
                "{who} gets {count} cards from your hand, which you choose.",
                self.count,
                who=who,
            )
        keeping = say.plural("You keep {count} card.", "You keep {count} cards.", self.keep)
        return paragraph(giving, keeping if self.keep else "")

    def why_wrong(self) -> str | None:
        if self.count is None and self.keep:
            return why_not_a_count(self.keep) or super().why_wrong()
        return why_not_a_count(self.count) or why_not_a_count(self.keep) or super().why_wrong()


_Actor = Literal["you", "next", "previous", "them"]


@attrs.frozen
class Steal(Verb):
    """The card's player, or the one named ``by``, takes ``count`` random cards from each of them.

    Here ``"others"`` means everyone but the thief.
    """

    question: ClassVar[str] = "Choose who loses cards."
    helps: ClassVar[bool] = True
    count: int
    who: Who = "chosen"
    by: _Actor = attrs.field(default="you", kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for thief in seats_of(table, self.by):
            for seat in seats_of(table, self.who, thief):
                if seat != thief:
                    table.move(table.shuffled(table.hands[seat])[: self.count], seat, thief, "gift")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return -self.count if self.by == "you" else 0

    def sentence(self, say: Say, rules: Rules) -> str:
        cards = say.plural("{count} random card", "{count} random cards", self.count)
        facts = {"who": label(say, self.who), "cards": cards}
        if self.by == "you":
            return "" if self.who == "you" else say("{who} gives you {cards}.", **facts)
        losing = either(
            self.who, say("You give up {cards}.", **facts), say("{who} gives up {cards}.", **facts)
        )
        return paragraph(losing, say("{who} adds that to their hand.", who=label(say, self.by)))

    def named(self) -> tuple[str, ...]:
        return self.who, self.by

    def why_wrong(self) -> str | None:
        wrong_actor = why_not_among("by", self.by, get_args(_Actor))
        return why_not_a_count(self.count) or wrong_actor or super().why_wrong()


@attrs.frozen
class Redraw(Verb):
    """They put their hand ``under`` the discard pile or the draw pile, and take as many cards.

    Given ``cards``, they put back only those.
    """

    question: ClassVar[str] = "Choose who gets new cards."
    who: Who = "you"
    under: Literal["discard", "draw"] = attrs.field(default="discard", kw_only=True)
    cards: Cards = attrs.field(default=Cards(), kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for seat in seats:
            old = [card for card in table.hands[seat] if self.cards.include(card, table.color)]
            table.move(old, seat, self.under, "put_back", bottom=True)
            table.take(seat, len(old), "draw", exact=True)

    def sentence(self, say: Say, rules: Rules) -> str:
        who = label(say, self.who)
        if self.cards == Cards():
            about_you = say("You replace your whole hand with as many new cards.")
            about_another = say("{who} replaces their whole hand with as many new cards.", who=who)
        else:
            facts = {"who": who, "cards": self.cards.words(say)}
            about_you = say("You replace these cards with new ones: {cards}.", **facts)
            about_another = say("{who} replaces these cards with new ones: {cards}.", **facts)
        where = say("The old ones go under the draw pile.") if self.under == "draw" else ""
        return paragraph(either(self.who, about_you, about_another), where)

    def why_wrong(self) -> str | None:
        if not isinstance(self.cards, Cards):
            return f"cards must be Cards(color=..., kinds=...), not {show(self.cards)}."
        return why_not_among("under", self.under, ("discard", "draw")) or super().why_wrong()


_One = Literal["you", "next", "previous", "chosen", "them"]


@attrs.frozen
class TradeHands(Verb):
    """The card's player, or the one named ``by``, swaps hands with ``who``. Each is one player.

    If both are ``"chosen"``, the card's player picks any two players, and may be one of them.
    Between two players nobody is asked.
    """

    question: ClassVar[str] = "Choose a player to swap hands with."
    who: _One = "chosen"
    by: _One = attrs.field(default="you", kw_only=True)

    def apply(self, table: Table) -> None:
        if self.by != "chosen":
            super().apply(table)
        elif self.who != "chosen":
            table.then(attrs.evolve(self, who=self.by, by=self.who))
        elif len(table.in_play) == 2:
            self.trade(table, table.turn, table.seat_after(table.turn))
        else:
            table.then(ChoosePair(self, None))

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for first in seats_of(table, self.by):
            for second in seats:
                if first != second:
                    self.trade(table, first, second)

    def trade(self, table: Table, first: int, second: int) -> None:
        """Swap the two hands. Override this to do something else with two players."""
        table.exchange_hands({first: second, second: first})

    def sentence(self, say: Say, rules: Rules) -> str:
        if self.who == self.by == "chosen":
            return say("Two players of your choice swap hands. You may be one of them.")
        if (self.who, self.by) == ("chosen", "you"):
            return say("You swap hands with a player of your choice.")
        if "you" in (self.who, self.by):
            other = self.by if self.who == "you" else self.who
            return (
                "" if other == "you" else say("{who} swaps hands with you.", who=label(say, other))
            )
        both = tuple(_within_a_sentence(label(say, who)) for who in (self.by, self.who))
        return say("These two swap hands: {who}.", who=both)

    def named(self) -> tuple[str, ...]:
        return self.by, self.who

    def why_wrong(self) -> str | None:
        allowed = get_args(_One)
        return why_not_among("who", self.who, allowed) or why_not_among("by", self.by, allowed)


@attrs.frozen
class ChoosePair(ChoosePlayer):
    """Ask for the first of two players, and then for the second."""

    question: ClassVar[str] = "Choose two players, one after the other."
    verb: TradeHands
    first: int | None

    def choices(self, state: State, seat: int) -> Sequence[Choice]:
        return [other for other in state.in_play if other != self.first]

    def advise(self, state: State, seat: int) -> Sequence[Choice]:
        """Take the smallest hand. If it is ours already, spoil the second smallest."""
        smallest, *others = by_hand_size(state, seat)
        if self.first != smallest:
            return [smallest]
        is_a_gain = len(state.hands[seat]) > len(state.hands[smallest])
        return [seat] if is_a_gain or not others else others[-1:]

    def answer(self, table: Table, seat: int, choice: int) -> None:
        if self.first is None:
            table.then(ChoosePair(self.verb, choice))
        elif self.first in table.in_play:
            self.verb.trade(table, self.first, choice)
