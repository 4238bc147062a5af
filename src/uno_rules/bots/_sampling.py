"""Guessing the cards that a view doesn't show."""

import contextlib
import random
from collections import Counter
from collections.abc import Sequence

import attrs

from .._effects.ready_made import DrawCard
from .._engine.asking import Asking
from .._engine.polling import Polling
from .._engine.state import PublicFields, State
from .._engine.views import View, checked_view, stand_in_for, under_way
from .._model.actions import Choose
from .._model.cards import Card
from .._model.errors import PluginError, SetupError
from .._model.events import CardsMoved, CardsShown, HandShown, TurnedOver
from .._model.matching import assign
from ._random import check_rng

#: What is known of one card: its face, its back, both or neither.
_Clue = tuple[Card | None, Card | None]
_ATTEMPTS = 30


def sample_state(view: View, rng: random.Random) -> State:
    """A full state that this view could have come from, with the unseen cards dealt at random.

    It respects the backs of two-sided cards, the cards that the view's events showed in a hand, and
    those that `uno_kept_aside` names from the view's memory. The others' answers to a
    `Poll` are guessed at random. A plugin's secrets can't be guessed:
    the others' private memory and any effects added during play are left out, and a prompt that the
    plugin filled in during play is replaced by one with the same choices and no effect.

    :raises SetupError: If ``view`` is not a view, or no state fits it.

    >>> import random
    >>> view = uno.observe(uno.new_game(2, seed=3), 0)
    >>> uno.observe(sample_state(view, random.Random(1)), 0).hand == view.hand
    True
    """
    checked_view(view)
    check_rng(rng)
    state = _sample(view, rng, ())
    kept_aside = view.rules._hooks.kept_aside
    if state.aside and kept_aside:
        # The hook needs a state to read, and may miss a secret that this one lacks.
        with contextlib.suppress(PluginError, SetupError):
            return _sample(view, rng, view.rules.sorted(kept_aside(state=state)))
    return state


def _sample(view: View, rng: random.Random, kept_aside: Sequence[Card]) -> State:
    discard_pile, draw_pile, aside, *hands = _deal(view, rng, kept_aside)
    pending, progress = under_way(view)
    if progress.played_on:
        evidence = attrs.evolve(progress.played_on, hand=hands[view.turn])
        progress = attrs.evolve(progress, played_on=evidence)
    state = State(
        **{name: getattr(view, name) for name in attrs.fields_dict(PublicFields)},
        **attrs.asdict(progress, recurse=False),
        hands=tuple(hands),
        draw_pile=draw_pile,
        discard_pile=discard_pile,
        aside=aside,
        events=view.events,
        memory=view.memory,
        pending=None if view.is_over else pending or Asking(stand_in_for(view)),
        key=f"{rng.getrandbits(256):064x}",
    )
    if isinstance(pending, Polling) and not pending.is_race:
        return attrs.evolve(state, pending=_with_guessed_answers(pending, state, view.seat, rng))
    return state


def _with_guessed_answers(
    poll: Polling, state: State, viewer: int | None, rng: random.Random
) -> Polling:
    guesses = []
    for seat in poll.asked:
        if seat != viewer and seat in state.in_play and seat not in poll.awaited:
            choices = poll.choices_of(state, seat)
            guesses += [Choose(seat, rng.choice(choices))] if choices else []
    return attrs.evolve(poll, answers=(*poll.answers, *guesses))


def _deal(view: View, rng: random.Random, kept_aside: Sequence[Card]) -> list[tuple[Card, ...]]:
    """The discard pile, the draw pile, the cards aside, and each hand."""
    deck = [*view.rules._lookups.decks[view.side]]
    rng.shuffle(deck)
    for attempt in range(_ATTEMPTS + 1):
        # Faces and backs are paired at random, which may ask for a card too often. In the end,
        # backs alone do.
        faces = _known_faces(view) if attempt < _ATTEMPTS else {}
        places: list[list[_Clue]] = [
            [(face, None) for face in view.discard_pile],
            [
                (None, None if index else view.draw_pile_back)
                for index in range(view.draw_pile_size)
            ],
            _face_clues(kept_aside, view.aside_size),
            *(
                _hand_clues(view, seat, faces.get(seat, []), deck, rng)
                for seat in range(len(view.players))
            ),
        ]
        if (cards := _fit([clue for place in places for clue in place], deck)) is not None:
            dealt = [[cards.pop() for _ in place] for place in places]
            _make_drawn_playable(view, dealt, rng, len(kept_aside))
            return [tuple(place) for place in dealt]
    raise SetupError("No state fits this view: it shows cards that the deck does not have.")


def _known_faces(view: View) -> dict[int, list[Card]]:
    known: dict[object, Counter[Card]] = {}
    for event in view.events:
        if isinstance(event, TurnedOver):
            known.clear()
        elif isinstance(event, HandShown) and event.cards:
            known[event.seat] = Counter(event.cards)
        elif isinstance(event, CardsShown) and event.cards:
            known[event.seat] = known.get(event.seat, Counter()) | Counter(event.cards)
        elif isinstance(event, CardsMoved):
            moved = Counter(event.cards)
            known[event.source] = known.get(event.source, Counter()) - moved if moved else Counter()
            known[event.target] = known.get(event.target, Counter()) + moved
    known |= {seat: Counter(hand) for seat, hand in enumerate(view.hands) if hand is not None}
    return {seat: [*cards.elements()] for seat, cards in known.items() if isinstance(seat, int)}


def _face_clues(faces: Sequence[Card], size: int) -> list[_Clue]:
    return [(face, None) for face in [*faces, *[None] * size][:size]]


def _hand_clues(
    view: View, seat: int, faces: list[Card], deck: list[Card], rng: random.Random
) -> list[_Clue]:
    size = view.hand_sizes[seat]
    if seat == view.seat:
        return [(face, None) for face in sorted(view.hand, key=lambda face: face is view.drawn)]
    if not view.backs[seat]:
        return _face_clues(faces, size)
    backs = rng.sample(view.backs[seat], size)
    pairs = {(card.face, card.back) for card in deck} if faces else set()
    fitting = [[i for i, back in enumerate(backs) if (face, back) in pairs] for face in faces]
    paired = assign(fitting)
    face_at = {index: faces[wish] for wish, index in paired.items()}
    return [(face_at.get(index), back) for index, back in enumerate(backs)]


def _fit(clues: list[_Clue], deck: list[Card]) -> list[Card] | None:
    """A card for each clue, last first."""
    fitting: dict[_Clue, list[int]] = {}
    for index, card in enumerate(deck):
        fitting.setdefault((card.face, None), []).append(index)
        if card.back is not None:
            fitting.setdefault((None, card.back), []).append(index)
            fitting.setdefault((card.face, card.back), []).append(index)
    binding = [clue for clue in clues if clue != (None, None)]
    found = assign([fitting.get(clue, []) for clue in binding])
    if len(found) < len(binding):
        return None
    taken = set(found.values())
    bound = (found[wish] for wish in range(len(binding)))
    free = (index for index in range(len(deck)) if index not in taken)
    return [deck[next(free if clue == (None, None) else bound)] for clue in clues][::-1]


def _make_drawn_playable(
    view: View, places: list[list[Card]], rng: random.Random, kept_aside: int
) -> None:
    """Under some rules, another seat is in phase ``drawn`` only with a card that matches."""
    draws = [effect for effect in view.rules.draw_effects if isinstance(effect, DrawCard)]
    can_draw_on = view.draw_pile_size > 0
    certain = any(d.passes_if_unplayable or (d.until_playable and can_draw_on) for d in draws)
    if view.phase != "drawn" or view.seat == view.to_act or not certain:
        return
    hand = places[3 + view.to_act]
    unseen = [places[3 + seat] for seat, seen in enumerate(view.hands) if seen is None]
    others = [places[1], places[2], *unseen] if view.hands[view.to_act] is None else [hand]
    slots = [
        (cards, index)
        for cards in others
        for index, card in enumerate(cards)
        if not (cards is places[2] and index < kept_aside)
        if (cards is hand or card.back is hand[-1].back)
        and view.rules.matches(card, view.top, view.color)
    ]
    if slots:
        cards, index = rng.choice(slots)
        cards[index], hand[-1] = hand[-1], cards[index]
