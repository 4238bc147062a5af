"""The only writer of the pending penalty. Challenges are decided here too, in `_challenge`.

A card's `Penalty` is aimed at the next player. From there it passes through these states:

aimed     Somebody could answer or challenge it, so a `Threat` waits for the victim. They are asked
          whatever their hand holds, or the phase would show it.
stacked   The victim answered with a card. The count is added to `stacked`, and if the answer has a
          penalty of its own, that is aimed in turn. Otherwise the sum ends with the turn.
answered  The card has an `Answer`, whose effects may `send` the sum to any seat. `answered` holds
          the last penalty card meanwhile, since that decides what else can answer the sum.
landed    The victim accepted, or could not be asked, or a challenge was decided. Somebody takes
          `stacked` and the count of the last penalty, and `stacked` is 0 again.

A victim who takes the cards misses their turn, if they are the next player. This module only tells
`turn.py` so. A Skip that some card could answer goes the same way, as a sum of no cards.
"""

from __future__ import annotations

import functools

import attrs

from .._effects.penalties import Penalty
from .._effects.who import Cards
from .._model.actions import Challenge, Move, Play
from .._model.cards import Card
from .._model.events import Blocked, Challenged, HandShown, PenaltyAimed, SkipAimed
from .._model.limits import MAX_COUNT
from .._model.messages import translatable
from .._rules.lookups import Lookups
from . import agenda, calls, piles, turn
from .decisions import Decision
from .plays import play_out_of_turn, plays_of
from .progress import Origin
from .state import AllFields, Draft


def aim(game: Draft, penalty: Penalty, if_wrong: Penalty | None) -> None:
    game._answered = None
    victim = turn.next_player(game)
    threat = Threat(penalty, if_wrong if game.rules._lookups.allows_challenges else None)
    _threaten(game, victim, threat)


def aim_skip(game: Draft) -> None:
    lookups = game.rules._lookups
    if lookups.card_answers and lookups.answers[game.top.face, game.color, None]:
        drop(game)
        origin = Origin(game.top.face, None, game.turn)
        _threaten(game, turn.next_player(game), Threat(Penalty(0), None, origin))
    else:
        turn.skip(game)


def send(game: Draft, victim: int, plus: int) -> None:
    """As `Table.send`."""
    if game._answered is None:
        return
    if game._answered.penalty is None and victim != turn.next_player(game):
        block(game)  # only the next player has a turn to miss
    else:
        origin = attrs.evolve(game._answered, sender=game.turn)
        added = Penalty(0 if origin.penalty is None else plus)
        _threaten(game, victim, Threat(added, None, origin))


def block(game: Draft) -> None:
    if game._answered is not None:
        drop(game)
        game.events += (Blocked(game.turn),)


def _threaten(game: Draft, victim: int, threat: Threat) -> None:
    turn.settle_next(game, turn.next_player(game))
    # A turned-up card has no evidence, and a last card leaves no hand. Neither can be answered.
    is_open = game._played_on is not None and game.hands[game.turn] and victim in game.in_play
    if not (is_open and (threat.if_wrong or threat.playable(game, victim))):
        _land(game, victim, threat, threat.penalty)
        return
    if threat.is_skip:
        game.events += (SkipAimed(victim),)
    else:
        game.events += (PenaltyAimed(victim, game._stacked + threat.count),)
    agenda.ask(game, threat, victim)


@attrs.frozen
class Threat(Decision):
    """Answer the penalty, accept it, or (given ``if_wrong``) challenge it."""

    penalty: Penalty
    if_wrong: Penalty | None
    #: Given for a Skip and for a sum that was sent on. Otherwise it comes from the top card.
    origin: Origin | None = None

    @property
    def is_skip(self) -> bool:
        return self.origin is not None and self.origin.penalty is None

    @property
    def count(self) -> int:
        """The cards that everyone knows it to cost. Those for each card in a hand are a secret."""
        return 0 if self.penalty.per else self.penalty.count

    def origin_on(self, game: AllFields) -> Origin:
        return self.origin or Origin(game.top.face, self.penalty, game.turn)

    @property
    def phase(self) -> str:
        return "challenge" if self.if_wrong else "stack"

    @property
    def question(self) -> str:
        if self.if_wrong:
            return translatable("Accept the penalty, or challenge it.")
        return translatable("Answer the penalty, or accept it.")

    def playable(self, game: AllFields, seat: int) -> frozenset[Card]:
        answers = game.rules._lookups.answers
        if self.origin is None:
            return answers[game.top.face, game.color, self.penalty]
        return answers[self.origin.card, game.color, self.origin.penalty]

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        ready = lookups.ready[seat]
        answers = plays_of(game, lookups, seat, self.playable(game, seat))
        return answers + (ready.accept_or_challenge if self.if_wrong else ready.accept)

    def resolve(self, game: Draft, move: Move) -> None:
        if isinstance(move, Play):
            _answer(game, move, self)
            return
        calls.close_window(game)
        if isinstance(move, Challenge):
            _challenge(game, move.seat, self)
        else:
            _land(game, move.seat, self, self.penalty)

    def stands(self, game: Draft) -> bool:
        has_its_accused = self.if_wrong is None or game.turn in game.in_play
        return game.to_act in game.in_play and has_its_accused

    def abandoned(self, game: Draft, seat: int) -> None:
        # A victim who has left takes nothing. With the card's player gone, nobody can be accused.
        _land(game, seat, self, self.penalty)


def _answer(game: Draft, move: Play, threat: Threat) -> None:
    origin, color = threat.origin_on(game), game.color
    game._stacked += threat.penalty.count
    game._answered = None
    play_out_of_turn(game, move)
    answer = game.rules._lookups.card_answers.get(move.card)
    if answer and answer.fits(move.card, origin.card, color, origin.penalty):
        game._answered = origin
        agenda.schedule(game, answer.effects if game.hands[move.seat] else answer.last_effects())


def _challenge(game: Draft, challenger: int, threat: Threat) -> None:
    """A bluffer takes the penalty, and the challenger plays. A wrong challenger takes more."""
    evidence, accused = game._played_on, game.turn
    assert evidence is not None and threat.if_wrong is not None
    is_bluff = game.rules.is_bluff(evidence.hand, evidence.top, evidence.color)
    hand = game.rules.sorted(evidence.hand)
    game.events += (
        Challenged(challenger, accused, is_bluff),
        HandShown(accused, challenger, hand, seen_by=(accused, challenger)),
    )
    if is_bluff:
        _hand_out(game, accused, threat.penalty)
    else:
        _land(game, challenger, threat, threat.if_wrong)


def _land(game: Draft, victim: int, threat: Threat, penalty: Penalty) -> None:
    if threat.origin is None:  # a card's own penalty is always for the next player
        turn.settle_next(game, victim)
    if threat.is_skip:
        drop(game)
        misses_a_turn = True
    else:
        misses_a_turn = _hand_out(game, victim, penalty) and game.rules._lookups.penalty_skips
    if misses_a_turn and (threat.origin is None or victim == turn.next_player(game)):
        turn.skip(game)


def _hand_out(game: Draft, seat: int, penalty: Penalty) -> bool:
    """Make the seat take the whole sum. Return false if a plugin spares it."""
    rules, most = game.rules, penalty.at_most
    count = penalty.count
    if penalty.per:
        count *= len(penalty.per.held_by(game.table, seat))
        count = min(count, MAX_COUNT if most is None else most)
    count += game._stacked
    drop(game)
    if not game.hands[seat]:  # whoever has gone out, or left, takes nothing
        return True
    if _is_spared(game, seat, count):
        return False
    color = game.color
    if until := Cards(color=color) if penalty.to_color and color else penalty.until:
        is_wanted = functools.partial(until.include, named=color, rules=rules)
        piles.take_until(game, seat, is_wanted, "penalty", public=penalty.face_up, at_most=most)
    piles.take_units(game, seat, count, "penalty")
    return True


def impose(game: Draft, seat: int, count: int, *, skips: bool) -> None:
    """As `Table.impose`."""
    if _is_spared(game, seat, count):
        return
    piles.take_units(game, seat, count, "penalty")
    if skips and game.rules._lookups.penalty_skips:
        turn.settle_next(game, seat)
        turn.skip(game)
    elif skips and game.hands[game.turn] and seat in game.in_play:
        turn.give(game, seat)
    elif skips:
        turn.settle_next(game, seat)


def _is_spared(game: Draft, seat: int, count: int) -> bool:
    blocks = game.rules._hooks.blocks_penalty
    return blocks is not None and blocks(table=game.table, seat=seat, count=count)


def drop(game: Draft) -> None:
    """The sum is gone, because it was taken or because the turn is over."""
    game._stacked = 0
    game._answered = None
