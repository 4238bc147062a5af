"""The effects that make somebody take cards as a penalty."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import attrs

from .._model.events import Say
from .._model.messages import paragraph
from .base import Effect, check_count
from .prompts import ChoosePlayer
from .who import Cards, limited, taking, taking_until

if TYPE_CHECKING:
    from .._engine.table import Table
    from .._rules.rules import Rules


_OPTIONAL_CARDS = attrs.validators.optional(attrs.validators.instance_of(Cards))


def _misses_a_turn(say: Say, rules: Rules) -> list[str]:
    return [say("They also miss their turn.")] if rules.penalty_skips else []


@attrs.frozen
class Penalty(Effect):
    """The next player takes ``count`` cards and misses their turn.

    If the rules let any card answer it, the victim is asked first, in phase ``stack``. An answer
    drops the rest of this card's effects, so list the penalty last. On a last or a turned-up card
    it is carried out, and can't be answered.

    :raises ValueError: If its fields don't go together.
    """

    count: int = attrs.field(validator=check_count)
    #: The victim first takes cards until one has the colour in force, and then ``count`` more.
    to_color: bool = attrs.field(default=False, kw_only=True, converter=bool)
    #: Everyone sees the cards that are taken on the way to that colour.
    face_up: bool = attrs.field(default=False, kw_only=True, converter=bool)
    #: The victim first takes cards until one of these comes, and then ``count`` more.
    until: Cards | None = attrs.field(default=None, kw_only=True, validator=_OPTIONAL_CARDS)
    #: The victim takes ``count`` cards for each of these that they hold.
    per: Cards | None = attrs.field(default=None, kw_only=True, validator=_OPTIONAL_CARDS)
    #: The most cards that ``to_color``, ``until`` or ``per`` can cost.
    at_most: int | None = attrs.field(
        default=None, kw_only=True, validator=attrs.validators.optional(check_count)
    )

    def __attrs_post_init__(self) -> None:
        if self.to_color + bool(self.until) + bool(self.per) > 1:
            raise ValueError("Penalty takes only one of to_color, until and per")
        if self.at_most is not None and self.is_fixed:
            raise ValueError("Penalty needs to_color, until or per, for at_most to limit")

    @property
    def is_fixed(self) -> bool:
        """Whether it is just ``count`` cards. Only such a penalty can be answered."""
        return not (self.to_color or self.until or self.per)

    def apply(self, table: Table) -> None:
        table.aim(self)

    def sentence(self, say: Say, rules: Rules) -> str:
        parts = []
        if self.to_color and self.face_up:
            parts.append(say("The next player takes cards face up until one has the named colour."))
        elif self.to_color:
            parts.append(say("The next player takes cards until one has the named colour."))
        elif self.until:
            parts.append(taking_until(say, "next", self.until))
        if self.per:
            counted = say.plural(
                "The next player takes {count} card for each of these that they hold: {cards}.",
                "The next player takes {count} cards for each of these that they hold: {cards}.",
                self.count,
                cards=self.per.words(say),
            )
            parts.append(counted)
        parts.append(limited(say, self.at_most))
        if self.is_fixed or (self.count and not self.per):
            parts.append(taking(say, rules, "next" if self.is_fixed else "them", self.count))
        return paragraph(*parts, *_misses_a_turn(say, rules))

    def when_last(self) -> Sequence[Effect]:
        return (self,)


@attrs.frozen
class Challengeable(Effect):
    """A penalty that its victim may challenge, in phase ``challenge``, and is then shown the hand.

    If `uno_is_bluff` says so, the card's player takes ``penalty`` instead and the challenger plays.
    If not, the challenger takes ``if_wrong``. A last or a turned-up card can't be challenged.
    """

    penalty: Penalty = attrs.field(validator=attrs.validators.instance_of(Penalty))
    if_wrong: Penalty = attrs.field(validator=attrs.validators.instance_of(Penalty))

    def apply(self, table: Table) -> None:
        table.aim(self.penalty, if_wrong=self.if_wrong)

    def sentence(self, say: Say, rules: Rules) -> str:
        parts = [self.penalty.sentence(say, rules)]
        if rules.allows_challenges:
            challenge = say(
                "They may challenge it. If you were bluffing, you take the cards instead. "
                "If not, they take {count} more.",
                count=self.if_wrong.count - self.penalty.count,
            )
            parts.append(challenge)
        return paragraph(*parts)

    def when_last(self) -> Sequence[Effect]:
        return (self.penalty,)


@attrs.frozen
class TargetedPenalty(ChoosePlayer):
    """A chosen opponent takes ``count`` cards, with no way to answer.

    As a last card it is carried out.
    """

    question: ClassVar[str] = "Choose who takes the cards."
    count: int = attrs.field(validator=check_count)
    #: Play resumes with the seat after that opponent. Without it, nobody misses a turn.
    skips: bool = attrs.field(default=False, kw_only=True, converter=bool)

    def answer(self, table: Table, seat: int, choice: int) -> None:
        table.impose(choice, self.count, skips=self.skips)

    def sentence(self, say: Say, rules: Rules) -> str:
        parts = [taking(say, rules, "chosen", self.count)]
        if self.skips:
            parts += _misses_a_turn(say, rules)
            parts.append(say("Play goes on from there."))
        return paragraph(*parts)

    def when_last(self) -> Sequence[Effect]:
        return (self,)
