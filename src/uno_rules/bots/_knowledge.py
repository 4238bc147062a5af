"""What `heuristic_bot` works out once about a deck, from its effects and points alone."""

from collections import Counter

import attrs

from .._effects.base import Effect
from .._effects.penalties import TargetedPenalty
from .._effects.ready_made import DrawCard, PassHands, PlayAgain, Reverse, Skip, SwapHands
from .._effects.verbs import CatchUp, Give, Take, TakeUntil, TradeHands
from .._model.cards import Card
from .._rules.lookups import Lazy
from .._rules.rules import Rules, once_for_each_rule_set

_CHEAP_DRAWS = ((DrawCard(),), (DrawCard(passes_if_unplayable=True),))


@attrs.frozen
class Facts:
    """About one face."""

    points: int
    effects: tuple[Effect, ...]
    can_be_challenged: bool
    may_shed: bool
    #: Whether it is a penalty that is made for answering another, and adding to it.
    piles_on: bool
    #: The cards that it makes an opponent take: so many, and so many draws to a colour.
    cards_imposed: int
    colors_imposed: int
    #: How many players it passes over, and whether its player moves again when two are in play.
    skips: int
    repeats_between_two: bool
    plays_again: bool
    #: Those of its effects that give its player another hand.
    trades: tuple[Effect, ...]


@attrs.frozen
class Knowledge:
    facts: dict[Card, Facts]
    #: By side, the copies of each face.
    copies: list[Counter[Card]]
    #: By the top card and the colour that a card was played on: the faces that make it a bluff.
    telling: Lazy[tuple[Card, str | None], frozenset[Card]]
    #: Whether a draw costs only one card.
    draws_cheaply: bool


@once_for_each_rule_set
def knowledge_of(rules: Rules) -> Knowledge:
    def telling(played_on: tuple[Card, str | None]) -> frozenset[Card]:
        return frozenset(face for face in rules.faces if rules.is_bluff([face], *played_on))

    return Knowledge(
        facts={face: _facts(rules, face) for face in rules.faces},
        copies=[Counter(card.face for card in deck) for deck in rules._lookups.decks],
        telling=Lazy(telling),
        draws_cheaply=rules.draw_effects in _CHEAP_DRAWS,
    )


def _facts(rules: Rules, face: Card) -> Facts:
    effects, penalty = rules.effects(face), rules.penalty(face)
    cards, colors = (penalty.count, int(not penalty.is_fixed)) if penalty else (0, 0)
    for effect in effects:
        is_aimed = getattr(effect, "who", "chosen") not in ("you", "previous")
        if isinstance(effect, TargetedPenalty | Take | Give) and is_aimed:
            cards += 1 if effect.count is None else effect.count
        elif isinstance(effect, TakeUntil | CatchUp) and is_aimed:
            colors += 1
    skips = sum(effect.count for effect in effects if isinstance(effect, Skip)) + bool(penalty)
    skips_between_two = skips + (rules.reverse_skips and Reverse() in effects)
    answer = rules.answer(face)
    return Facts(
        points=rules.points(face),
        effects=effects,
        can_be_challenged=rules.can_be_challenged(face),
        may_shed=face in rules._lookups.shedding,
        piles_on=answer is not None and answer.effects == effects,
        cards_imposed=cards,
        colors_imposed=colors,
        skips=skips,
        repeats_between_two=skips_between_two % 2 == 1 or Skip(2) in effects,
        plays_again=PlayAgain() in effects,
        trades=tuple(filter(_trades_own_hand, effects)),
    )


def _trades_own_hand(effect: Effect) -> bool:
    if isinstance(effect, TradeHands):
        return effect.by in ("you", "chosen")
    return isinstance(effect, SwapHands | PassHands)
