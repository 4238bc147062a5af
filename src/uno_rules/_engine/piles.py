"""Moving cards between hands and piles. Every movement is reported by a `CardsMoved`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from .._model.cards import Card, picked
from .._model.errors import show
from .._model.events import CardsMoved, NothingDrawn, Place, TurnedOver
from . import calls, chance
from .state import AllFields, Draft, snapshot

#: The places that aren't hands, and the fields that hold them.
PILES = {"draw": "draw_pile", "discard": "discard_pile", "aside": "aside"}


def cards_at(game: AllFields, place: Place) -> tuple[Card, ...]:
    return getattr(game, PILES[place]) if isinstance(place, str) else game.hands[place]


def put(game: Draft, place: Place, cards: tuple[Card, ...]) -> None:
    if isinstance(place, str):
        setattr(game, PILES[place], cards)
    else:
        hands = [*game.hands]
        hands[place] = cards
        game.hands = tuple(hands)


def report(
    game: Draft,
    source: Place,
    target: Place,
    cards: Sequence[Card],
    reason: str,
    *,
    public: bool,
    depth: int = 0,
    sort: bool = False,
) -> None:
    """Report cards that have moved. Unless it is public, only the seats involved see the faces."""
    if not cards:
        return
    lookups = game.rules._lookups
    involved: tuple[int, ...] = () if isinstance(source, str) else (source,)
    if not isinstance(target, str):
        involved += (target,)
    in_order = lookups.faces_of(tuple(cards))
    faces = game.rules.sorted(cards) if sort else in_order
    shows_a_new_back = lookups.two_sided and "draw" in (source, target)
    moved = CardsMoved(
        source,
        target,
        len(faces),
        faces,
        reason,
        seen_by=None if public else involved,
        depth=depth,
        faces=in_order if target == "discard" and faces != in_order else None,
        backs=backs_of(game, cards) if involved and lookups.two_sided else (),
        draw_pile_back=_top_back(game) if shows_a_new_back else None,
    )
    game.events += (moved,)


def join_reports(game: Draft, index: int) -> None:
    """If the event at this index only adds to the draw before it, report the two as one."""
    pair = [e for e in game.events[max(index - 1, 0) : index + 1] if isinstance(e, CardsMoved)]
    if len(pair) < 2 or len({(e.source, e.target, e.reason, e.seen_by) for e in pair}) > 1:
        return
    first, second = pair
    joined = attrs.evolve(
        second,
        count=first.count + second.count,
        cards=(*(first.cards or ()), *(second.cards or ())),
        backs=game.rules.sorted(first.backs + second.backs),
    )
    game.events = (*game.events[: index - 1], joined, *game.events[index + 1 :])


def _amend(game: Draft, **changes: Any) -> None:
    """Add to the last report of a movement."""
    if game.events and isinstance(last := game.events[-1], CardsMoved):
        game.events = (*game.events[:-1], attrs.evolve(last, **changes))


def backs_of(game: AllFields, cards: Sequence[Card]) -> tuple[Card, ...]:
    backs = [card.back for card in cards if card.back is not None]
    backs.sort(key=game.rules._lookups.rank_of)
    return tuple(backs)


def _top_back(game: Draft) -> Card | None:
    return game.draw_pile[0].back if game.draw_pile else None


def take_units(game: Draft, seat: int, count: int, reason: str) -> None:
    """Take as penalties do: each unit is one card, unless a plugin counts otherwise."""
    take_count = game.rules._hooks.take_count
    if take_count is None:
        take_cards(game, seat, count, reason)
        return
    for _ in range(count):
        if seat in game.in_play:
            cards = take_count(table=game.table, seat=seat)
            take_cards(game, seat, cards, reason)
            if not cards:
                game.events += (NothingDrawn(seat),)


def take_cards(
    game: Draft,
    seat: int,
    count: int,
    reason: str,
    *,
    until: Callable[[Card], bool] | None = None,
    dealt: bool = False,
    public: bool = False,
) -> Card | None:
    """Take up to ``count`` cards from the draw pile. Return the last, if any came."""
    received = None if dealt else game.rules._hooks.card_received
    last, event, taken = None, None, tuple[Card, ...]()
    while count > 0 and seat in game.in_play:
        if not game.draw_pile and not reshuffle(game):
            if last is None:
                game.events += (NothingDrawn(seat),)
            break
        cards = game.draw_pile[: 1 if received or until else count]
        game.draw_pile = game.draw_pile[len(cards) :]
        put(game, seat, game.hands[seat] + cards)
        count -= len(cards)
        last = cards[-1]

        if event and game.events[-1] is event:  # cards that come one by one are still one event
            game.events, taken = game.events[:-1], taken + cards
        else:
            taken = cards
        report(game, "draw", seat, taken, reason, public=public)
        event = game.events[-1]

        if received:
            received(table=game.table, seat=seat, cards=cards, source="draw", reason=reason)
        if until and until(last):
            break
    return last


def take_until(
    game: Draft,
    seat: int,
    wanted: Callable[[Card], bool],
    reason: str,
    *,
    public: bool = False,
    at_most: int | None = None,
) -> Card | None:
    most = len(game.rules.deck) if at_most is None else at_most
    return take_cards(game, seat, most, reason, until=wanted, public=public)


def move(
    game: Draft,
    cards: Sequence[Card],
    source: Place,
    target: Place,
    reason: str,
    *,
    public: bool = False,
    bottom: bool = False,
) -> None:
    """As `Table.move`, for places that are known to be right."""
    before = cards_at(game, source)
    fixed = 1 if source == "discard" else 0  # the top discard stays where it is
    moved, rest = picked(before[fixed:], cards)
    if len(moved) < len(cards):
        raise ValueError(f"not all of {show(cards)} are among the cards at {source!r}")
    if not moved:
        return
    put(game, source, (*before[:fixed], *rest))

    there = cards_at(game, target)
    index = len(there)
    if not bottom and target in ("draw", "discard"):
        index = 1 if target == "discard" else 0
    put(game, target, (*there[:index], *moved, *there[index:]))
    is_public = public or "discard" in (source, target)
    depth = index if target == "discard" else 0
    report(game, source, target, moved, reason, public=is_public, depth=depth, sort=True)

    if isinstance(target, int):
        if not there:
            calls.new_hand(game, target)
        if received := game.rules._hooks.card_received:
            came = tuple(moved)
            received(table=game.table, seat=target, cards=came, source=source, reason=reason)


def put_on_top(game: Draft, card: Card, source: Place, reason: str) -> None:
    """As `Table.put_on_top`."""
    move(game, [card], source, "discard", reason)
    covered, new, *rest = game.discard_pile
    game.discard_pile = (new, covered, *rest)
    _amend(game, depth=0)
    game.color = new.color or game.color


def turn_up_until(game: Draft, wanted: Callable[[Card], bool], reason: str) -> Card | None:
    """As `Table.turn_up_until`."""
    if not any(map(wanted, game.draw_pile)):
        reshuffle(game)
    pile = game.draw_pile
    index = next((index for index, card in enumerate(pile) if wanted(card)), None)
    turned = pile if index is None else pile[: index + 1]
    game.draw_pile = pile[len(turned) :]
    report(game, "draw", "discard", turned, reason, public=True, depth=len(game.discard_pile))
    game.discard_pile += turned
    return None if index is None else turned[-1]


def exchange_hands(game: Draft, receivers: Mapping[int, int]) -> None:
    before = game.hands
    for giver, receiver in receivers.items():
        if giver != receiver:
            put(game, receiver, before[giver])
            report(game, giver, receiver, before[giver], "exchange", public=False, sort=True)
            calls.new_hand(game, receiver)


def turn_over(game: Draft) -> None:
    turned = game.rules._lookups.turned.__getitem__
    game.hands = tuple([tuple(map(turned, hand)) for hand in game.hands])
    for pile in PILES.values():
        setattr(game, pile, tuple(map(turned, reversed(getattr(game, pile)))))
    game.side = 1 - game.side
    game.color = game.top.color
    # Whoever watched has seen both sides of every hand by now, so none of this is a secret.
    turned_over = TurnedOver(
        game.top.face,
        discard_pile=game.rules._lookups.faces_of(game.discard_pile),
        draw_pile_back=_top_back(game),
        hands=tuple(map(game.rules.sorted, game.hands)),
        backs=tuple([backs_of(game, hand) for hand in game.hands]),
    )
    game.events += (turned_over,)


def shuffle_draw_pile(game: Draft) -> None:
    game.draw_pile = chance.shuffled(game, game.draw_pile)
    if game.rules._lookups.two_sided:
        _amend(game, draw_pile_back=_top_back(game))


def reshuffle(game: Draft) -> bool:
    """Shuffle the spare cards in beneath the draw pile. Return whether it has any card now."""
    discards = game.discard_pile[1:]
    kept, loose = split_aside(game)
    if discards or loose:
        game.draw_pile += chance.shuffled(game, discards + loose)
        game.discard_pile = game.discard_pile[:1]
        game.aside = kept
        report(game, "discard", "draw", discards, "reshuffle", public=True)
        report(game, "aside", "draw", loose, "reshuffle", public=False)
    return bool(game.draw_pile)


def split_aside(game: Draft) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The cards aside that a plugin keeps there, and those that a reshuffle takes."""
    if not game.aside or game.rules._hooks.kept_aside is None:
        return (), game.aside
    kept, loose = picked(game.aside, game.rules._hooks.kept_aside(state=snapshot(game)))
    return tuple(kept), tuple(loose)


def gather(game: Draft) -> None:
    """Put every card back into the draw pile, in the deck's order."""
    places: list[Place] = [*range(len(game.hands)), "discard", "aside"]
    for place in places:
        report(game, place, "draw", cards_at(game, place), "gather", public=False, sort=True)
        put(game, place, ())
    game.draw_pile = game.rules.deck
    game.side = 0
