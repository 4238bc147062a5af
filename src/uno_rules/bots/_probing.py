"""Finding out what the cards of a rule set do, by playing each kind in made-up positions."""

import contextlib
import random
from statistics import fmean
from typing import NamedTuple

import attrs

from .._engine import piles
from .._engine.legality import legal_actions
from .._engine.setup import new_game
from .._engine.state import State, thaw
from .._engine.step import step
from .._engine.views import observe
from .._model.actions import Accept, Draw, Move, Play
from .._model.cards import Card
from .._model.errors import UnoError
from .._model.randomness import make_key
from .._rules.rules import Rules, once_for_each_rule_set
from ._heuristic import heuristic_bot

_TRIALS = 8
_FEW, _MANY = 3, 6  # the sizes of the made-up hands
_LONGEST_TURN = 40  # in steps
_LARGEST_HAND = 60


class Traits(NamedTuple):
    """What a card did, on average."""

    #: The cards that the worst-hit opponent gained.
    harm: float = 0.0
    #: The cards that its own player gained. It is negative if they shed some.
    cost: float = 0.0
    #: How often the next player didn't move next. Between two, that is moving again.
    tempo: float = 0.0
    #: 1 if the opponent ends with the player's number of cards, and 0 if that doesn't matter.
    swaps: float = 0.0
    #: How often it turned the deck over.
    turns_over: float = 0.0
    #: How often it won the round as a last card.
    finishes: float = 1.0
    #: The share of the deck's penalties that it answers.
    answers: float = 0.0


@attrs.frozen
class Findings:
    traits: dict[Card, Traits]
    #: The faces without a colour, in a deck that has colours.
    wilds: frozenset[Card]
    #: The size at which a hand is knocked out, if there is one.
    hand_limit: int | None
    #: The cards that a player gains by drawing.
    draw_cost: float
    #: By side, the harm of an average card.
    mean_harm: list[float]
    #: By side, the share of the cards that a player can go out with.
    finishing_share: list[float]


@once_for_each_rule_set
def findings_of(rules: Rules) -> Findings:
    lookups, rng = rules._lookups, random.Random(0)
    start = _turn_after(new_game(rules.player_counts[0], rules, seed=0), None, rng)
    traits: dict[Card, Traits] = {}
    by_kind: dict[object, Traits] = {}
    for side, deck in enumerate(lookups.decks):
        for card in deck:
            kind = card.kind, card.color is None, rules.effects(card)
            if kind not in by_kind:
                by_kind[kind] = _traits(start, side, card, rng)
            traits[card.face] = by_kind[kind]
    sides = [[traits[card.face] for card in deck] for deck in lookups.decks]
    return Findings(
        traits=traits,
        wilds=frozenset(face for face in traits if rules.colors and face.color is None),
        hand_limit=_hand_limit(start),
        draw_cost=_draw_cost(start, rng),
        mean_harm=[fmean(card.harm for card in side) for side in sides],
        finishing_share=[fmean(card.finishes for card in side) for side in sides],
    )


def _traits(start: State, side: int, card: Card, rng: random.Random) -> Traits:
    """The card is tried from a large hand against small ones, the other way round, and alone."""

    def trials(own: int, others: int) -> list[Traits]:
        tried = [_try(start, side, card, own, others, rng) for _ in range(_TRIALS)]
        return [outcome for outcome in tried if outcome]

    behind, ahead, alone = trials(_MANY, _FEW), trials(_FEW, _MANY), trials(0, _MANY)
    if not (behind and ahead):
        return Traits()
    difference = fmean(t.harm for t in behind) - fmean(t.harm for t in ahead)
    return Traits(*map(fmean, zip(*behind, *ahead, strict=True)))._replace(
        swaps=difference / (2 * (_MANY - _FEW)),
        finishes=sum(outcome.finishes for outcome in alone) / _TRIALS,
        answers=_share_answered(start.rules, card.face),
    )


def _try(
    start: State, side: int, card: Card, own: int, others: int, rng: random.Random
) -> Traits | None:
    """Play the card once. The result is ``None`` if it can't be played there."""
    seat = start.to_act
    try:
        before = _made_up(start, side, card, own, others, rng)
        plays = [m for m in legal_actions(before) if isinstance(m, Play) and m.card is card.face]
        if not plays:
            return None
        after = _turn_after(before, plays[0], rng)
    except UnoError:  # a plugin's memory may not fit the made-up cards
        return None
    opponents = [other for other in before.in_play if other not in before.team_of(seat)]
    return Traits(
        harm=max(len(after.hands[other]) - others for other in opponents),
        cost=len(after.hands[seat]) - own,
        tempo=after.to_act != before.seat_after(seat),
        turns_over=after.side != side,
        finishes=not after.hands[seat],
    )


def _made_up(
    start: State, side: int, card: Card, own: int, others: int, rng: random.Random
) -> State:
    """The seat to act holds this card and ``own`` more, and the top card has its colour."""
    deck = [*start.rules._lookups.decks[side]]
    deck.remove(card)
    rng.shuffle(deck)
    top = [deck[0], *(c for c in deck if c.color and card.color in (None, c.color))][-1]
    deck.remove(top)
    hands = []
    for seat in range(len(start.players)):
        size = own if seat == start.to_act else others * (seat in start.in_play)
        hands.append((*deck[:size], card) if seat == start.to_act else tuple(deck[:size]))
        del deck[:size]
    return attrs.evolve(
        start,
        hands=tuple(hands),
        draw_pile=tuple(deck),
        discard_pile=(top,),
        aside=(),
        side=side,
        color=top.color,
        catchable=(),
        key=make_key(rng.getrandbits(64)),
    )


def _turn_after(state: State, move: Move | None, rng: random.Random) -> State:
    """The start of the next turn. Nobody answers or challenges a penalty on the way."""
    state = step(state, move) if move else state
    for _ in range(_LONGEST_TURN):
        if state.phase == "play" or state.round_winner is not None:
            break
        view, accept = observe(state, state.to_act), Accept(state.to_act)
        state = step(state, accept if accept in view.legal_actions else heuristic_bot(view, rng))
    return state


def _share_answered(rules: Rules, face: Card) -> float:
    answers = rules._lookups.answers
    penalties = [(top, penalty) for top in rules.faces if (penalty := rules.penalty(top))]
    answering = [answers[top, top.color or face.color, penalty] for top, penalty in penalties]
    return fmean([face in faces for faces in answering] or [0])


def _hand_limit(start: State) -> int | None:
    """Hand a seat one card after another, until it is out of play."""
    game, seat = thaw(start), start.to_act
    for size in range(len(start.hands[seat]) + 1, _LARGEST_HAND):
        piles.take_cards(game, seat, 1, "penalty")
        if seat not in game.in_play:
            return size
    return None


def _draw_cost(start: State, rng: random.Random) -> float:
    gains = []
    for card in rng.choices(start.rules.deck, k=4 * _TRIALS):
        with contextlib.suppress(UnoError):  # a rule may forbid the draw
            before = _made_up(start, 0, card, _FEW, _FEW, rng)
            after = step(before, Draw(before.to_act))
            gains.append(len(after.hands[before.to_act]) - len(before.hands[before.to_act]))
    return fmean(gains or [1])
