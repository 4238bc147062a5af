"""Penalties, and the one decision in which they are answered, accepted or challenged."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from .._values.actions import Challenge, Move, Play
from .._values.errors import show
from .._values.events import Challenged, HandShown, PenaltyAimed
from .._values.state import State
from .effect import Decision, Effect
from .turn import play_out_of_turn, plays_of

if TYPE_CHECKING:
    from .table import Table


def is_count(effect: object, field: attrs.Attribute[int], count: object) -> None:
    if type(count) is not int or not 0 <= count <= 1000:
        raise ValueError(f"{type(effect).__name__} needs a count from 0 to 1000, not {show(count)}")


@attrs.frozen
class Penalty(Effect):
    """The next player takes ``count`` cards and misses their turn.

    If the rules let any card answer it, they are asked first, in phase ``stack``; an answer drops the rest
    of this card's effects, so list the penalty last. On a last or a turned-up card it is carried out, and
    can't be answered.
    """

    count: int = attrs.field(validator=is_count)
    #: Before those, take cards until one has the colour in force.
    to_color: bool = attrs.field(default=False, kw_only=True)
    #: Everyone sees the cards that are taken on the way to that colour.
    face_up: bool = attrs.field(default=False, kw_only=True)

    def apply(self, table: Table) -> None:
        _aim(table, self, None)

    def when_last(self) -> Sequence[Effect]:
        return (self,)


@attrs.frozen
class Challengeable(Effect):
    """A penalty that its victim may challenge, in phase ``challenge``, and is then shown the hand.

    If `uno_is_bluff` says so, the card's player takes ``penalty`` instead and the challenger plays. If not,
    the challenger takes ``if_wrong``. A last or a turned-up card can't be challenged.
    """

    penalty: Penalty = attrs.field(validator=attrs.validators.instance_of(Penalty))
    if_wrong: Penalty = attrs.field(validator=attrs.validators.instance_of(Penalty))

    def apply(self, table: Table) -> None:
        _aim(table, self.penalty, self.if_wrong if table.rules._allows_challenges else None)

    def when_last(self) -> Sequence[Effect]:
        return (self.penalty,)


def _aim(table: Table, penalty: Penalty, if_wrong: Penalty | None) -> None:
    victim = table._next = table.next_player
    can_answer = table._played_on is not None and table.hands[table.turn] and victim in table.in_play
    if can_answer and (if_wrong or table.rules._answers[table.top._face]):
        table.events += (PenaltyAimed(victim, table._stacked + penalty.count),)
        table._ask(Threat(penalty, if_wrong), victim)
    else:
        _fall_on(table, victim, penalty)


def _fall_on(table: Table, victim: int, penalty: Penalty) -> None:
    table._next = victim
    if _impose(table, victim, penalty):
        table.skip()


def _impose(table: Table, seat: int, penalty: Penalty) -> bool:
    """Hand out the cards, unless the penalty is blocked. Return whether it landed."""
    count, table._stacked = table._stacked + penalty.count, 0
    if table.hands[seat]:  # whoever has gone out never draws
        if is_blocked(table, seat, count):
            return False
        if penalty.to_color and table.color is not None:
            table.take_until(seat, lambda card: card.color == table.color, public=penalty.face_up)
        table.take(seat, count)
    return True


def is_blocked(table: Table, seat: int, count: int) -> bool:
    hook = "uno_blocks_penalty"
    return hook in table.rules._live and table.rules._manager.flag(hook, table=table, seat=seat, count=count)


@attrs.frozen
class Threat(Decision):
    """Answer the penalty, accept it, or (given ``if_wrong``) challenge it. Asked whatever the hand holds."""

    penalty: Penalty
    if_wrong: Penalty | None

    @property
    def phase(self) -> str:
        return "challenge" if self.if_wrong else "stack"

    @property
    def question(self) -> str:
        return "Accept the penalty, or challenge it." if self.if_wrong else "Answer the penalty, or accept it."

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        ready = state.rules._ready[seat]
        answers = plays_of(state, seat, state.rules._answers[state.top._face])
        return answers + (ready.accept_or_challenge if self.if_wrong else ready.accept)

    def _resolve(self, table: Table, move: Move) -> None:
        if isinstance(move, Play):
            table._stacked += self.penalty.count
            play_out_of_turn(table, move)
            return
        table.catchable, table._call = (), "none"
        if not isinstance(move, Challenge):
            _fall_on(table, move.seat, self.penalty)
            return
        evidence, player = table._played_on, table.turn
        assert evidence is not None and self.if_wrong is not None
        bluff = table.rules.is_bluff(evidence.hand, evidence.top, evidence.color)
        shown = HandShown(player, move.seat, table.rules.sorted(evidence.hand), seen_by=(player, move.seat))
        table.events += (Challenged(move.seat, player, bluff), shown)
        if bluff:
            _impose(table, player, self.penalty)
        else:
            _fall_on(table, move.seat, self.if_wrong)

    def _stands(self, table: Table) -> bool:
        return table.to_act in table.in_play and (self.if_wrong is None or table.turn in table.in_play)

    def abandoned(self, table: Table, seat: int) -> None:
        # A victim who has left takes nothing; with the card's player gone, there is nobody to challenge.
        _fall_on(table, seat, self.penalty)
