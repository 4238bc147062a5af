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
from .parting import MayDiscard, PartWith, Replenish
from .prompts import ChoosePlayer
from .who import (
    Cards,
    CheckedEffect,
    ChooseThem,
    Who,
    by_hand_size,
    either,
    label,
    limited,
    only,
    seats_of,
    taking,
    taking_until,
)

if TYPE_CHECKING:
    from .._engine.state import State
    from .._engine.table import Table
    from .._rules.rules import Rules


_ANY = Cards()


def why_not_among(field: str, value: object, allowed: Sequence[str]) -> str | None:
    if isinstance(value, str) and value in allowed:
        return None
    return f"{field} can't be {show(value)}. {suggest(value, allowed)}"


def why_not_a_count(value: object) -> str | None:
    if is_count(value):
        return None
    return f"it needs a count from 0 to {MAX_COUNT}, not {show(value)}."


def _why_not_a_count_or_none(value: object) -> str | None:
    return None if value is None else why_not_a_count(value)


def _how_many(cards: Cards, play: Play, hand: Sequence[Card]) -> int:
    return sum(cards.include(card, play.color or play.card.color) for card in hand)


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

    def why_wrong(self) -> str | None:
        return why_not_among("who", self.who, get_args(Who)) or self._why_not_cards()

    def _why_not_cards(self) -> str | None:
        cards = getattr(self, "cards", Cards())
        if isinstance(cards, Cards):
            return None
        return f"it needs Cards(color=..., kinds=...), not {show(cards)}."


@attrs.frozen
class Take(Verb):
    """They take ``count`` cards from the draw pile.

    Given ``cards``, they take the first so many of those that the pile has, and it keeps its order.
    """

    question: ClassVar[str] = "Choose who takes the cards."
    count: int
    who: Who = "you"
    cards: Cards = attrs.field(default=Cards(), kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for seat in seats:
            if self.cards == _ANY:
                table.take(seat, self.count, "draw")
            else:
                color, rules = table.color, table.rules
                found = [c for c in table.draw_pile if self.cards.include(c, color, rules)]
                table.move(found[: self.count], "draw", seat, "draw")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return -self.count if self.who == "you" else 0

    def when_turned_up(self) -> Sequence[Effect]:
        return () if self.who in ("chosen", "them") else (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return paragraph(taking(say, rules, self.who, self.count), only(say, self.cards))

    def why_wrong(self) -> str | None:
        return why_not_a_count(self.count) or super().why_wrong()


@attrs.frozen
class TakeUntil(Verb):
    """They take cards until one is among ``cards``, ``at_most`` have come, or none is left."""

    question: ClassVar[str] = "Choose who takes the cards."
    cards: Cards
    who: Who = "you"
    at_most: int | None = attrs.field(default=None, kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        def is_wanted(card: Card) -> bool:
            return self.cards.include(card, table.color, table.rules)

        for seat in seats:
            table.take_until(seat, is_wanted, "draw", at_most=self.at_most)

    def sentence(self, say: Say, rules: Rules) -> str:
        return paragraph(taking_until(say, self.who, self.cards), limited(say, self.at_most))

    def why_wrong(self) -> str | None:
        return _why_not_a_count_or_none(self.at_most) or super().why_wrong()


@attrs.frozen
class ShowOrTake(Verb):
    """They show everyone one of their ``cards``. Whoever has none takes ``count`` cards instead.

    Nobody is asked. The card that is shown is their first such card in the deck's order.
    """

    question: ClassVar[str] = "Choose a player."
    cards: Cards
    count: int
    who: Who = "others"

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for seat in seats:
            if held := self.cards.held_by(table, seat):
                table.show(seat, table.rules.sorted(held)[:1])
            else:
                table.take(seat, self.count, "draw")

    def sentence(self, say: Say, rules: Rules) -> str:
        facts = {"who": label(say, self.who), "cards": self.cards.words(say)}
        showing = either(
            self.who,
            say("You show a card of this sort: {cards}.", **facts),
            say("{who} shows a card of this sort: {cards}.", **facts),
        )
        return paragraph(showing, taking(say, rules, "unable", self.count))

    def why_wrong(self) -> str | None:
        return why_not_a_count(self.count) or super().why_wrong()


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
class Discard(Verb):
    """They discard all their ``cards`` of some sort, or a ``count`` of them, of their own choice.

    A number in place of ``cards`` is short for that count of any cards. The cards go beneath the
    top card, and have no effect. Whoever is left with none has gone out. If it is ``optional``,
    they choose the cards one by one, and may stop with the word ``done``.
    """

    question: ClassVar[str] = "Choose who discards."
    helps: ClassVar[bool] = True
    cards: Cards | int
    who: Who = "you"
    optional: bool = attrs.field(default=False, kw_only=True, converter=bool)
    count: int | None = attrs.field(default=None, kw_only=True)

    def _sort_and_count(self) -> tuple[Cards, int | None]:
        return (self.cards, self.count) if isinstance(self.cards, Cards) else (_ANY, self.cards)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        cards, count = self._sort_and_count()
        if count == 0:
            return
        if self.optional:
            table.then(*[MayDiscard(seat, cards, count or MAX_COUNT) for seat in seats])
        elif count:
            pile: tuple[Place] = ("discard",)
            table.then(*[PartWith(seat, pile * count, cards) for seat in seats])
        else:
            for seat in seats:
                table.move(cards.held_by(table, seat), seat, "discard", "shed")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return self.sheds_with(Play(0, card), hand)

    def sheds_with(self, play: Play, hand: Sequence[Card]) -> int:
        cards, count = self._sort_and_count()
        held = _how_many(cards, play, hand) if self.who == "you" else 0
        return held if count is None else min(count, held)

    def sentence(self, say: Say, rules: Rules) -> str:
        who, (cards, count) = label(say, self.who), self._sort_and_count()
        if count is None:
            facts = {"who": who, "cards": cards.words(say)}
            about_you = say("You discard all your cards of this sort: {cards}.", **facts)
            about_another = say("{who} discards all their cards of this sort: {cards}.", **facts)
        else:
            some = say.plural("{count} card", "{count} cards", count)
            about_you = say("You discard {cards} of your choice.", cards=some)
            about_another = say("{who} discards {cards} of their choice.", who=who, cards=some)
            if self.optional:
                about_you = say("You may discard up to {cards}.", cards=some)
                about_another = say("{who} may discard up to {cards}.", who=who, cards=some)
        may_stop = say("It is allowed to discard fewer, or none.") if self.optional else ""
        ending = may_stop if count is None else only(say, cards)
        return paragraph(either(self.who, about_you, about_another), ending)

    def why_wrong(self) -> str | None:
        return _why_not_a_count_or_none(self.count) or super().why_wrong()

    def _why_not_cards(self) -> str | None:
        if isinstance(self.cards, Cards) or (is_count(self.cards) and self.count is None):
            return None
        return f"it needs a count or Cards(color=..., kinds=...), not {show(self.cards)}."


@attrs.frozen
class Give(Verb):
    """The card's player, or those named ``by``, give ``count`` chosen cards to each of them.

    Given ``cards``, only those can be given. With ``keep``, a giver stops when they hold that many.
    Without a count, they give until then.
    """

    count: int | None = None
    who: Who = "chosen"
    keep: int = attrs.field(default=0, kw_only=True)
    cards: Cards = attrs.field(default=Cards(), kw_only=True)
    by: Who = attrs.field(default="you", kw_only=True)

    @property
    def question(self) -> str:  # type: ignore[override]
        if self.by == "you":
            return translatable("Choose who gets your cards.")
        if self.by == "them":
            return translatable("Choose who gives cards.")
        return ChoosePlayer.question

    def apply(self, table: Table) -> None:
        if self.by == "chosen":
            table.then(ChooseThem(attrs.evolve(self, by="them"), helps=True))
        else:
            super().apply(table)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        gifts = []
        for giver in [table.turn] if self.by == "you" else seats_of(table, self.by):
            others = [seat for seat in seats if seat != giver]
            spare = max(len(table.hands[giver]) - self.keep, 0)
            if self.count is None:
                receivers = (others * spare)[:spare]
            else:
                receivers = [seat for seat in others for _ in range(self.count)]
                receivers = receivers[:spare] if self.keep else receivers
            if receivers:
                gifts.append(PartWith(giver, tuple(receivers), self.cards))
        table.then(*gifts)

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return self.sheds_with(Play(0, card), hand)

    def sheds_with(self, play: Play, hand: Sequence[Card]) -> int:
        if self.who == "you" or self.by not in ("you", "everyone"):
            return 0
        spare = max(len(hand) - self.keep, 0)
        given = spare if self.count is None else self.count
        given = min(given, spare) if self.keep else given
        return given if self.cards == _ANY else min(given, _how_many(self.cards, play, hand))

    def sentence(self, say: Say, rules: Rules) -> str:
        if self.who == self.by == "you":
            return ""
        keeping = say.plural("You keep {count} card.", "You keep {count} cards.", self.keep)
        if self.by != "you":
            keeping = say.plural("They keep {count} card.", "They keep {count} cards.", self.keep)
        return paragraph(self._giving(say), only(say, self.cards), keeping if self.keep else "")

    def _giving(self, say: Say) -> str:
        who, by = label(say, self.who), label(say, self.by)
        if self.by != "you":
            some = say("all their cards")
            if self.count is not None:
                some = say.plural("{count} card", "{count} cards", self.count)
            if self.who == "you":
                return say("{who} gives you {cards}.", who=by, cards=some)
            losing = say("{who} gives up {cards}.", who=by, cards=some)
            return paragraph(losing, say("{who} adds that to their hand.", who=who))
        if self.count is None:
            return say("{who} gets your cards, which you choose one by one.", who=who)
        return say.plural(
            "{who} gets {count} card from your hand, which you choose.",
            "{who} gets {count} cards from your hand, which you choose.",
            self.count,
            who=who,
        )

    def why_wrong(self) -> str | None:
        if self.by == "chosen" and self.who in ("chosen", "them"):
            return "only one player can be chosen. Say who gets the cards, as in who='you'."
        is_open_ended = self.count is None and (self.keep or self.cards != _ANY)
        return (
            (None if is_open_ended else why_not_a_count(self.count))
            or why_not_a_count(self.keep)
            or why_not_among("by", self.by, get_args(Who))
            or super().why_wrong()
        )


_Actor = Literal["you", "next", "previous", "them"]


@attrs.frozen
class Steal(Verb):
    """The card's player, or the one named ``by``, takes ``count`` random cards from each of them.

    Here ``"others"`` means everyone but the thief. Given ``cards``, only those can be taken.
    """

    question: ClassVar[str] = "Choose whose hand the cards are taken from."
    helps: ClassVar[bool] = True
    count: int
    who: Who = "chosen"
    by: _Actor = attrs.field(default="you", kw_only=True)
    cards: Cards = attrs.field(default=Cards(), kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        for thief in seats_of(table, self.by):
            for seat in seats_of(table, self.who, thief):
                if seat != thief:
                    loot = table.shuffled(self.cards.held_by(table, seat))[: self.count]
                    table.move(loot, seat, thief, "gift")

    def sheds(self, card: Card, hand: Sequence[Card]) -> int:
        return -self.count if self.by == "you" and self.cards == _ANY else 0

    def sentence(self, say: Say, rules: Rules) -> str:
        return paragraph(self._stealing(say), only(say, self.cards))

    def _stealing(self, say: Say) -> str:
        cards = say.plural("{count} random card", "{count} random cards", self.count)
        facts = {"who": label(say, self.who), "cards": cards}
        if self.by == "you":
            return "" if self.who == "you" else say("{who} gives you {cards}.", **facts)
        losing = either(
            self.who, say("You give up {cards}.", **facts), say("{who} gives up {cards}.", **facts)
        )
        return paragraph(losing, say("{who} adds that to their hand.", who=label(say, self.by)))

    def why_wrong(self) -> str | None:
        wrong_actor = why_not_among("by", self.by, get_args(_Actor))
        return why_not_a_count(self.count) or wrong_actor or super().why_wrong()


@attrs.frozen
class Redraw(Verb):
    """They put their hand ``under`` the discard pile or the draw pile, and take as many cards.

    Given ``cards``, they put back only those. Given a ``count``, they choose that many.
    """

    question: ClassVar[str] = "Choose who gets new cards."
    who: Who = "you"
    under: Literal["discard", "draw"] = attrs.field(default="discard", kw_only=True)
    cards: Cards = attrs.field(default=Cards(), kw_only=True)
    count: int | None = attrs.field(default=None, kw_only=True)

    def _carry_out(self, table: Table, seats: list[int]) -> None:
        if self.count is not None:
            for seat in reversed(seats) if self.count else ():
                choosing = PartWith(seat, (self.under,) * self.count, self.cards)
                table.then(choosing, Replenish(seat, len(table.hands[seat])))
            return
        for seat in seats:
            old = self.cards.held_by(table, seat)
            table.move(old, seat, self.under, "put_back", bottom=True)
            table.take(seat, len(old), "draw", exact=True)

    def sentence(self, say: Say, rules: Rules) -> str:
        who = label(say, self.who)
        if self.count is not None:
            facts = {"who": who, "cards": say.plural("{count} card", "{count} cards", self.count)}
            about_you = say("You replace {cards} of your choice with new ones.", **facts)
            about_another = say("{who} replaces {cards} of their choice with new ones.", **facts)
        elif self.cards == _ANY:
            about_you = say("You replace your whole hand with as many new cards.")
            about_another = say("{who} replaces their whole hand with as many new cards.", who=who)
        else:
            facts = {"who": who, "cards": self.cards.words(say)}
            about_you = say("You replace these cards with new ones: {cards}.", **facts)
            about_another = say("{who} replaces these cards with new ones: {cards}.", **facts)
        where = say("The old ones go under the draw pile.") if self.under == "draw" else ""
        which = "" if self.count is None else only(say, self.cards)
        return paragraph(either(self.who, about_you, about_another), which, where)

    def why_wrong(self) -> str | None:
        wrong_pile = why_not_among("under", self.under, ("discard", "draw"))
        return wrong_pile or _why_not_a_count_or_none(self.count) or super().why_wrong()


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
            if other == "you":
                return ""
            return say("{who} swaps hands with you.", who=label(say, other))
        both = tuple(_within_a_sentence(label(say, who)) for who in (self.by, self.who))
        return say("These two swap hands: {who}.", who=both)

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
