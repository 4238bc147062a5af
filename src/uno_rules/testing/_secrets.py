"""Changing everything that a seat can't see."""

import random
from collections import defaultdict

import attrs

from .._engine.polling import Polling
from .._engine.state import State
from .._engine.views import View
from .._model.cards import Card


def with_secrets_shuffled(state: State, view: View, rng: random.Random) -> State:
    """Shuffle the cards that look alike to the view's seat, which must leave its view the same."""
    places = [*map(list, (state.draw_pile, state.aside, state.discard_pile, *state.hands))]
    alike: dict[tuple[Card | None, Card | None], list[tuple[list[Card], int]]] = defaultdict(list)
    for number, cards in enumerate(places):
        seat = number - 3
        for index, card in enumerate(cards):
            sees_face = number == 2 or (seat >= 0 and view.hands[seat] is not None)
            sees_back = (seat >= 0 and bool(view.backs[seat])) or (number, index) == (0, 0)
            seen = card.face if sees_face else None, card.back if sees_back else None
            alike[seen].append((cards, index))
    for slots in alike.values():
        shuffled = rng.sample([cards[index] for cards, index in slots], len(slots))
        for (cards, index), card in zip(slots, shuffled, strict=True):
            cards[index] = card
    draw_pile, aside, discard_pile, *hands = map(tuple, places)
    pending = state._pending
    evidence = state._played_on and attrs.evolve(state._played_on, hand=hands[state.turn])
    return attrs.evolve(
        state,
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
