"""Whom an effect is for, and which cards it concerns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

import attrs

from .._model.actions import Choice
from .._model.cards import Card
from .._model.events import Say
from .._model.messages import Kind, translatable
from .._model.saveable import Saveable
from .base import Effect
from .prompts import ChoosePlayer

if TYPE_CHECKING:
    from .._engine.state import State
    from .._engine.table import Table
    from .._rules.rules import Rules

#: Whom a verb is for.
Who: TypeAlias = Literal[
    "you", "next", "previous", "others", "everyone", "fewest", "most", "chosen", "them"
]


def seats_of(table: Table, who: str, actor: int | None = None) -> list[int]:
    """The seats in play that ``who`` names, in the order of play. Somebody is already chosen.

    The ``actor`` is the one whom ``"others"`` leaves out. By default it is the card's player.
    """
    you = table.turn
    if who == "you":  # this is by far the commonest
        return [you] if you in table.in_play else []
    around = table.seats_from(table.seat_after(you))
    sizes = [len(table.hands[seat]) for seat in around]
    named: dict[str, Sequence[int | None]] = {
        "next": [table.next_player],
        "previous": [seat for seat in around if seat != you][-1:],
        "others": [seat for seat in around if seat != (you if actor is None else actor)],
        "everyone": around,
        "fewest": [seat for seat in around if len(table.hands[seat]) == min(sizes)],
        "most": [seat for seat in around if len(table.hands[seat]) == max(sizes)],
        "them": [table.chosen],
    }
    return [seat for seat in around if seat in named[who]]


_LABELS = {
    "you": translatable("You"),
    "next": translatable("The next player"),
    "previous": translatable("The previous player"),
    "others": translatable("Every other player"),
    "everyone": translatable("Each player"),
    "fewest": translatable("Whoever has the fewest cards"),
    "most": translatable("Whoever has the most cards"),
    "chosen": translatable("A player of your choice"),
    "them": translatable("That player"),
    "unable": translatable("Whoever can't"),
    "caught": translatable("A player who is caught"),
    "sender": translatable("The player who aimed it at you"),
}


def label(say: Say, who: str) -> str:
    """The subject of a sentence, in the third person singular. "You" has sentences of its own."""
    return say(_LABELS[who])


def either(who: str, about_you: str, about_another: str) -> str:
    return about_you if who == "you" else about_another


def taking(say: Say, rules: Rules, who: str, count: int) -> str:
    if who == "you" and rules.takes_single_cards:
        return say.plural("You take {count} card.", "You take {count} cards.", count)
    if who == "you":
        return say.plural("You draw {count} time.", "You draw {count} times.", count)
    who = label(say, who)
    if rules.takes_single_cards:
        return say.plural("{who} takes {count} card.", "{who} takes {count} cards.", count, who=who)
    return say.plural("{who} draws {count} time.", "{who} draws {count} times.", count, who=who)


def taking_until(say: Say, who: str, cards: Cards) -> str:
    facts = {"who": label(say, who), "cards": cards.words(say)}
    return either(
        who,
        say("You take cards until one of these comes: {cards}.", **facts),
        say("{who} takes cards until one of these comes: {cards}.", **facts),
    )


def limited(say: Say, at_most: int | None) -> str:
    if at_most is None:
        return ""
    return say.plural("The limit is {count} card.", "The limit is {count} cards.", at_most)


def as_kinds(kinds: str | Iterable[str]) -> tuple[str, ...]:
    return (kinds,) if isinstance(kinds, str) else tuple(kinds)


@attrs.frozen(kw_only=True)
class Cards(Saveable):
    """Which cards a verb concerns: those that have this colour, and are of one of these kinds."""

    #: A colour, ``"named"`` for the colour in force, or ``None`` for any card.
    color: str | None = None
    #: The kinds, such as ``["1", "2"]``. Without any, the kind doesn't matter.
    kinds: tuple[str, ...] = attrs.field(default=(), converter=as_kinds)
    #: Every wild is one of them too. By itself, this means only the wilds.
    wild: bool = attrs.field(default=False, converter=bool)
    #: Only action cards, which have a colour and no number.
    action: bool = attrs.field(default=False, converter=bool)
    #: Only number cards.
    number: bool = attrs.field(default=False, converter=bool)

    def include(self, card: Card, named: str | None, rules: Rules | None = None) -> bool:
        """Whether this card is one of them, while ``named`` is the colour in force.

        With ``rules``, a number card that has a mark counts as a number card too.
        """
        if self.wild and (card.color is None or self == Cards(wild=True)):
            return card.color is None
        color = named if self.color == "named" else self.color
        has_the_color = self.color is None or (color is not None and card.color == color)
        if self.action or self.number:
            is_a_number = rules.number(card) is not None if rules else card.kind.isdecimal()
            if not (self.number if is_a_number else self.action and card.color is not None):
                return False
        return has_the_color and (not self.kinds or card.kind in self.kinds)

    def held_by(self, state: State | Table, seat: int) -> list[Card]:
        """Return those of them that this seat holds."""
        return [card for card in state.hands[seat] if self.include(card, state.color, state.rules)]

    def words(self, say: Say) -> str:
        """Return a list that tells a player which cards are meant."""
        if self == Cards(wild=True):
            return say("wilds")
        if self.wild:
            others = attrs.evolve(self, wild=False).words(say)
            return say("{first} and {last}", first=others, last=say("wilds"))
        sorts = [say("action cards")] * self.action + [say("number cards")] * self.number
        kinds = say("{kind}", kind=(*map(Kind, self.kinds), *sorts))
        if self.color is None:
            return kinds or say("any card")
        if self.color == "named":
            color = say("the named colour")
        else:
            color = say("{color}", color=self.color)
        return f"{color} ({kinds})" if kinds else color


def only(say: Say, cards: Cards) -> str:
    """Return the sentence that narrows the one before it to these cards, if it needs one."""
    if cards == Cards():
        return ""
    return say("That applies only to this sort of card: {cards}.", cards=cards.words(say))


def by_hand_size(state: State, seat: int) -> list[int]:
    """This seat's opponents in play, from the smallest hand to the largest."""
    opponents = [other for other in state.in_play if other not in state.team_of(seat)]
    return sorted(opponents, key=lambda other: len(state.hands[other]))


@attrs.frozen
class ChooseThem(ChoosePlayer):
    """Ask who is ``"chosen"``, and then carry out an effect that is for ``"them"``."""

    effect: Effect
    #: Whether the effect does that player a favour.
    helps: bool

    @property
    def question(self) -> str:  # type: ignore[override]
        return getattr(self.effect, "question", ChoosePlayer.question)

    def advise(self, state: State, seat: int) -> Sequence[Choice]:
        if not self.helps:
            return ()  # a bot aims at the smallest hand by itself
        partners = [other for other in state.opponents(seat) if other in state.team_of(seat)]
        return partners or by_hand_size(state, seat)[-1:]

    def answer(self, table: Table, seat: int, choice: int) -> None:
        table.then(self.effect)


@attrs.frozen
class CheckedEffect(Effect):
    """The base of the vocabulary. Its fields are checked with the rule set, to name the card."""

    #: What is asked when a player has to be chosen.
    question: ClassVar[str] = "Choose a player."

    def why_wrong(self) -> str | None:
        """Say what is wrong with the fields, and the cure; ``None`` if nothing is."""
        raise NotImplementedError

    def named(self) -> tuple[str, ...]:
        """Return the words with which its fields name players, such as ``"next"``."""
        return tuple(str(getattr(self, key)) for key in ("who", "by", "to") if hasattr(self, key))

    def when_turned_up(self) -> Sequence[Effect]:
        return ()
