"""Games whose cards lie where a host wants them."""

import contextlib
from collections.abc import Sequence
from typing import TypeAlias, Unpack

import attrs

from .._model.cards import Card
from .._model.errors import ParseError, SetupError, show
from .._model.limits import MAX_DECK, MAX_SCORE
from .._model.matching import assign
from .._model.numbers import plain_int, whole
from .._rules.combining import DEFAULT_VARIANT, cannot_deal, rule_set
from .._rules.keywords import Keywords, Plugin
from .._rules.rules import Rules, can_deal
from . import chance
from .round import start_round
from .setup import checked_key, empty_game
from .state import Draft, State, freeze
from .step import settle

#: Comma-separated text, or `Card` objects.
Cards: TypeAlias = str | Card | Sequence[str | Card]


def scenario(
    hands: Sequence[Cards | int],
    top: str | Card | None = None,
    *,
    draw: Cards = "",
    scores: Sequence[int] | None = None,
    players: int | Sequence[str] | None = None,
    variant: Plugin = DEFAULT_VARIANT,
    seed: int | str | None = None,
    dealer: int | None = None,
    **setup: Unpack[Keywords],
) -> State:
    """Start a real game whose first deal is arranged, as for a tutorial or a handicap.

    The other cards are shuffled by the seed, and later rounds are dealt as usual.

    :param hands: For each seat, its cards as text, or a number of random ones.
    :param top: The card that is turned up, which takes effect. By default it is a random one,
        and if the deck has any, one without effects.
    :param draw: The top of the draw pile, first card first.
    :param scores: What each seat starts with.
    :param setup: `new_game`'s other arguments.
    :raises SetupError: If the deck lacks the cards, or the rules would not start with ``top``.

    >>> state = uno.scenario(["red 1, wild", 7], "red 5", players=["Ann", "Bob"])
    >>> [str(move) for move in uno.legal_actions(state)][:2]
    ['play red 1 uno', 'play red 1']
    """
    game = game_for_hands(hands, players, variant, seed, dealer, setup)
    rules, seats = game.rules, len(game.players)
    if len(hands) != seats:
        raise SetupError(f"There are {seats} players, and {len(hands)} hands.")
    if not can_deal(rules, seats):
        raise cannot_deal(rules, seats)
    draw_pile, sizes = _arranged_pile(game, [*map(plain_int, hands)], top, draw)
    game = attrs.evolve(game, draw_pile=draw_pile, scores=checked_scores(scores, seats))
    start_round(game, sizes)
    settle(game)
    return freeze(game)


def game_for_hands(
    hands: object, players: object, variant: object, seed: object, dealer: object, setup: Keywords
) -> Draft:
    """An undealt game. Without ``players``, it has a seat for each hand."""
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise SetupError(f"hands must be a list with each seat's cards, not {show(hands)}.")
    rules = rule_set(variant, **setup)
    return empty_game(rules, len(hands) if players is None else players, dealer, checked_key(seed))


def _arranged_pile(
    game: Draft, hands: list[Cards | int], top: object, draw: object
) -> tuple[tuple[Card, ...], dict[int, int]]:
    """The whole deck in the order in which it is dealt, and the size of each hand."""
    rules = game.rules
    named = [[] if isinstance(hand, int) else hand for hand in hands]
    groups = [read_cards(rules, cards) for cards in ([] if top is None else top, draw, *named)]
    deck = chance.shuffled(game, rules.deck)
    _, (turned_up, next_cards, *held), others = take_from_deck(rules, groups, [deck])
    rest = [*chance.shuffled(game, others)]
    if top is None and rest:
        turned_up = (rest.pop(min(range(len(rest)), key=lambda i: _stir(game, rest[i]))),)
    if len(turned_up) != 1:
        raise SetupError("A scenario needs one card to turn up.")
    if game.rules._lookups.turn_up[turned_up[0].face] != "stay":
        raise SetupError(f"These rules never start a round with {turned_up[0].face}.")

    for seat, hand in enumerate(hands):
        size = hand if isinstance(hand, int) else len(held[seat])
        missing = whole("The size of a hand", size, 1, MAX_DECK) - len(held[seat])
        if missing > len(rest):
            raise SetupError(f"The {len(rules.deck)} cards are too few for these hands.")
        held[seat] += tuple(rest[:missing])
        del rest[:missing]
    in_dealing_order = held[game.dealer + 1 :] + held[: game.dealer + 1]
    dealt = [card for hand in in_dealing_order for card in hand]
    return (*dealt, *turned_up, *next_cards, *rest), dict(enumerate(map(len, held)))


def _stir(game: Draft, card: Card) -> tuple[bool, bool]:
    """What speaks against turning this card up: that it would not stay, or that it has effects."""
    lookups = game.rules._lookups
    return lookups.turn_up[card.face] != "stay", bool(lookups.first_effects[card.face])


def checked_scores(scores: object, seats: int) -> tuple[int, ...]:
    if scores is None:
        return (0,) * seats
    if not isinstance(scores, Sequence) or len(scores) != seats:
        raise SetupError(f"scores must have one number for each seat, not {show(scores)}.")
    return tuple(whole("A score", score, -MAX_SCORE, MAX_SCORE) for score in scores)


def read_cards(rules: Rules, given: object) -> list[Card]:
    if isinstance(given, Card):
        return [given]
    if isinstance(given, str):
        try:
            return [_card(rules, part.strip()) for part in given.split(",") if part.strip()]
        except ParseError as error:
            raise SetupError(str(error)) from None
    if not isinstance(given, list | tuple):
        raise SetupError(
            f"Give cards as text such as 'red 5, wild', or as Cards, not as {show(given)}."
        )
    return [card for part in given for card in read_cards(rules, part)]


def _card(rules: Rules, text: str) -> Card:
    """A face, or a two-sided card as ``face/back``."""
    with contextlib.suppress(ParseError):
        # A card's own text always means that card, even if it is also a spelling of another.
        card = Card.parse(text)
        if card.face in rules.faces and card.back in (None, *rules.faces):
            return card
    front, slash, back = text.partition("/")
    if not (slash and rules.deck[0].back):  # a printed name may have a slash
        return rules.card(text)
    face = rules.card(front)
    return Card(face.color, face.kind, rules.card(back))


def take_from_deck(
    rules: Rules, groups: list[list[Card]], decks: Sequence[Sequence[Card]]
) -> tuple[int, list[tuple[Card, ...]], tuple[Card, ...]]:
    """The side that has these cards, the deck's copies of them, and its other cards."""
    wanted = [card for group in groups for card in group]
    lacking = []
    for side, deck in enumerate(decks):
        places = [[i for i, card in enumerate(deck) if w in (card, card.face)] for w in wanted]
        found = assign(places)
        if len(found) == len(wanted):
            copies = iter([deck[found[index]] for index in range(len(wanted))])
            others = tuple(card for i, card in enumerate(deck) if i not in found.values())
            return side, [tuple(next(copies) for _ in group) for group in groups], others
        lacking.append([want for index, want in enumerate(wanted) if index not in found])
    raise SetupError(
        f"The deck of {rules.variant} has no {min(lacking, key=len)[0]} left for this arrangement."
    )
