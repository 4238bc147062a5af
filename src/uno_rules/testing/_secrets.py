"""Changing everything that a seat can't see."""

import random
from collections import defaultdict

import attrs

from .._engine.polling import Polling
from .._engine.state import State, freeze, thaw
from .._engine.views import View
from .._model.cards import Card


def with_secrets_shuffled(state: State, view: View, rng: random.Random) -> State:
    """Shuffle the cards that look alike to the view's seat, which must leave its view the same."""
    places = [
        [*cards] for cards in (state.draw_pile, state.aside, state.discard_pile, *state.hands)
    ]
    alike: dict[tuple[Card | None, Card | None], list[tuple[list[Card], int]]] = defaultdict(list)
    for number, cards in enumerate(places):
        seat = number - 3
        for index, card in enumerate(cards):
            sees_face = number == 2 or (seat >= 0 and view.hands[seat] is not None)
            sees_back = (seat >= 0 and bool(view.backs[seat])) or (number, index) == (0, 0)
            alike[card.face if sees_face else None, card.back if sees_back else None].append(
                (cards, index)
            )
    for slots in alike.values():
        for (cards, index), card in zip(
            slots, rng.sample([c[i] for c, i in slots], len(slots)), strict=True
        ):
            cards[index] = card
    draw_pile, aside, discard_pile, *hands = map(tuple, places)
    game, pending = thaw(state), state._pending
    evidence = game._played_on and attrs.evolve(game._played_on, hand=hands[state.turn])
    game = attrs.evolve(
        game,
        draw_pile=draw_pile,
        aside=aside,
        discard_pile=discard_pile,
        hands=tuple(hands),
        played_on=evidence,
        memory=view.memory,
        pending=pending.known_to(view.seat) if isinstance(pending, Polling) else pending,
        key=f"{rng.getrandbits(256):064x}",
        counter=rng.randrange(1000),
    )
    return freeze(game)
