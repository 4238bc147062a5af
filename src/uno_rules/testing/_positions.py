"""States with the cards where a test wants them."""

from collections.abc import Sequence
from typing import Literal, Unpack

import attrs

from .._engine import agenda, chance, piles
from .._engine.arranging import Cards, checked_scores, game_for_hands, read_cards, take_from_deck
from .._engine.plays import TURN
from .._engine.setup import checked_key, empty_game, first_deal
from .._engine.state import Draft, State, freeze
from .._model.cards import Card
from .._model.errors import SetupError, is_list_of, show
from .._model.memory import Note
from .._model.numbers import whole
from .._rules.combining import DEFAULT_VARIANT, rule_set
from .._rules.keywords import Keywords


def position(
    hands: Sequence[Cards],
    top: str | Card,
    *,
    draw: Cards = "",
    color: str | None = None,
    to_act: int = 0,
    direction: int = 1,
    scores: Sequence[int] | None = None,
    rest: Literal["draw", "discard"] | int = "draw",
    aside: Cards = "",
    memory: Sequence[Note] = (),
    players: int | Sequence[str] | None = None,
    variant: object = DEFAULT_VARIANT,
    seed: int | str | None = 0,
    dealer: int | None = None,
    **setup: Unpack[Keywords],
) -> State:
    """Return a state in phase ``play``. Cards are comma-separated text, or `Card` objects.

    Text is read as `Rules.card` reads it, so ``"r5, Wild Draw Four"`` will do. The deck's other
    cards are not shuffled: they stay in the deck's order, whatever the seed.

    In a two-sided deck one face names any copy, and the faces given decide which side is up. No
    round is dealt, so `uno_round_started` and `uno_turn_started` have not been called; `opening`
    calls them.

    :param hands: Each seat's cards.
    :param top: The top of the discard pile.
    :param draw: The top of the draw pile, first card first.
    :param color: The colour in force. By default the top card's; a wild needs one, if the deck has
        colours.
    :param rest: Where the deck's other cards go: beneath ``draw``, beneath ``top``, or into a
        seat's hand.
    :param aside: The cards set aside.
    :param memory: What plugins remember, each as ``Note(seat, value)``; the seat may be ``None``.
    :param players: The names, if you want any.
    :param setup: `new_game`'s other arguments.
    :raises SetupError: If an argument is wrong, or the deck lacks the cards.
    """
    game = game_for_hands(hands, players, variant, seed, dealer, setup)
    rules, seats = game.rules, len(game.players)
    groups = [read_cards(rules, group) for group in (top, draw, aside, *hands)]
    if len(groups[0]) != 1 or len(hands) != seats:
        raise SetupError("A position needs one top card, and one hand for each player.")
    if type(direction) is not int or direction not in (1, -1):
        raise SetupError(f"direction must be 1 or -1, not {show(direction)}.")
    side, found, others = take_from_deck(rules, groups, rules._lookups.decks)
    discard_pile, draw_pile, set_aside, *held = found
    game = attrs.evolve(
        game,
        round=1,
        in_play=tuple(range(seats)),
        scores=checked_scores(scores, seats),
        turn=whole("to_act", to_act, 0, seats - 1),
        direction=direction,
        side=side,
        hands=tuple(held),
        draw_pile=draw_pile,
        discard_pile=discard_pile,
        aside=set_aside,
        color=discard_pile[0].color if color is None else color,
    )
    if rest not in ("draw", "discard"):
        whole("rest, unless 'draw' or 'discard',", rest, 0, seats - 1)
    piles.put(game, rest, piles.cards_at(game, rest) + others)
    if not all(game.hands):
        raise SetupError("Every hand needs a card: with an empty one, the round would be over.")
    if game.color not in (game.colors or (None,)):
        raise SetupError(
            f"color must be one of {game.colors or 'nothing'}, not {show(game.color)}."
        )
    _remember(game, memory)
    agenda.ask(game, TURN, to_act)
    return freeze(game)


def opening(
    players: int | Sequence[str],
    turn_up: Cards,
    *,
    variant: object = DEFAULT_VARIANT,
    seed: int | str | None = 0,
    dealer: int | None = None,
    **setup: Unpack[Keywords],
) -> State:
    """Return a new game in which these cards come next after the hands are dealt.

    :param setup: `new_game`'s other arguments.
    :raises SetupError: If an argument is wrong, or the deck lacks the cards.
    """
    rules = rule_set(variant, **setup)
    game = empty_game(rules, players, dealer, checked_key(seed))
    _, (next_cards,), others = take_from_deck(rules, [read_cards(rules, turn_up)], [rules.deck])
    others = chance.shuffled(game, others)
    dealt = len(game.players) * game.rules.hand_size
    if len(others) < dealt < len(game.rules.deck):
        raise SetupError(f"Only {len(others)} other cards remain, and the hands need {dealt}.")
    game.draw_pile = others[:dealt] + next_cards + others[dealt:]
    return first_deal(game, shuffle=False)


def _remember(game: Draft, memory: object) -> None:
    if not is_list_of(memory, Note):
        raise SetupError(f"memory must be a list of Note(seat, value), not {show(memory)}.")
    for note in memory:
        try:
            game.table.remember(note.value, note.seat)
        except ValueError as error:
            raise SetupError(f"{show(note)} can't be remembered: {error}.") from None
