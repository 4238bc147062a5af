"""Whether what was loaded could have come from a game. The types are already checked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from .._engine.effect import Decision
from .._engine.legality import legal_actions
from .._engine.manager import why_unusable
from .._engine.penalties import Threat
from .._engine.prompts import Prompt
from .._engine.round import AwaitDeal
from .._engine.rules import Rules
from .._engine.setup import can_deal, check_names
from .._engine.turn import TURN, Turn
from .._values.actions import Action, Join, Move
from .._values.cards import Card
from .._values.errors import IllegalActionError, LoadError, UnoError, show
from .._values.events import CardsMoved, Event
from .._values.limits import MAX_DECK, MAX_NAME, MAX_SEATS
from .._values.saveable import Saveable, is_core
from .._values.state import State
from .records import Record
from .views import View

# Far more than any game reaches, and still far from what JSON can't hold.
_MAX_COUNTER = 2**50
_SEAT_FIELDS = ("seat", "source", "target", "dealer", "winner", "winners", "seen_by")


def check_loaded(value: object) -> None:
    try:
        if isinstance(value, State):
            _check_state(value)
        elif isinstance(value, View):
            _check_view(value)
        elif isinstance(value, Record):
            _check_record(value)
        elif isinstance(value, Action | Event):
            _check_parts([value], MAX_SEATS, None)
    except LoadError:
        raise
    except UnoError as error:
        raise LoadError(f"The save is impossible. {error}") from error


def _need(condition: object, otherwise: str) -> None:
    if not condition:
        raise LoadError(f"The save is impossible: {otherwise}.")


def _check_record(record: Record) -> None:
    _check_key(record._key)
    replayed = 0
    try:
        for _ in record.replay():
            replayed += 1
    except IllegalActionError as error:
        raise LoadError(f"The record's action {replayed} is refused. {error}") from error


def _check_state(state: State) -> None:
    _check_table(state, tuple(map(len, state.hands)))
    _check_key(state._key)
    _need(0 <= state._counter <= _MAX_COUNTER, "the counter of shuffles is out of range")
    rules = state.rules
    deck = Counter(rules._decks[state.side])
    found = Counter((*state.draw_pile, *state.discard_pile, *state.aside, *(c for h in state.hands for c in h)))
    for card in found - deck:
        _need(False, f"the card {card} occurs {found[card]} times, and the deck has {deck[card]}")
    for card in deck - found:
        _need(False, f"the card {card} is missing")
    _check_parts((*state.events, *state._memory, state._played_on), len(state.players), rules)
    _check_agenda(state)
    if state.round_winner is None and not state.is_over:
        _need(len(state.in_play) >= 2, "a round is running with fewer than two in play")
        _need(state.to_act in state.in_play, "the seat to act is not in play")
    if not state.is_over:
        contenders = state.contenders()
        _need(len(contenders) >= 2 and can_deal(rules, len(contenders)), "no round can be dealt to these players")
        _need(state.round_winner is None or state.to_act in contenders, "the next dealer is out of the game")
        _need(legal_actions(state), "the seat to act has no move")


def _check_agenda(state: State) -> None:
    pending, rules = state._pending, state.rules
    waiting = (*state._followups, *state._agenda)
    _need(state.is_over or pending, f"phase {show(state.phase)} has nothing pending")
    _need(pending is None or isinstance(pending, Turn | Threat | AwaitDeal | Prompt), "no such decision exists")
    for effect in (pending, *waiting) if pending else waiting:
        cls = type(effect)
        is_step = effect is not pending and isinstance(effect, Decision) and not isinstance(effect, Prompt)
        _need(not why_unusable(effect) or (effect is pending and is_core(cls)), f"{cls.__name__} can't be carried out")
        _need(not is_step or effect == TURN, f"{cls.__name__} can't wait on the agenda")
        known = is_core(cls) or effect in rules._listed_effects or any(p.owns(cls.__module__) for p in rules._plugins)
        _need(known, f"{cls.__name__} belongs to none of the game's plugins")
    _need(all(e == TURN or e in rules._listed_effects for e in state._agenda), "no card has the waiting effects")
    _check_parts((pending, *waiting), len(state.players), None)
    _need(
        state.phase == (pending.phase if pending else "game_over"),
        f"phase {show(state.phase)} has something else pending",
    )
    _need(0 <= state._stacked <= 1000 * MAX_DECK, "the stacked penalty is out of range")
    _check_seats("next", () if state._next is None else (state._next,), len(state.players))
    _need(set(state._barred) <= set(state.left), "a seat is barred that has not left")
    if pending is None or isinstance(pending, AwaitDeal):
        idle = not (waiting or state._stacked or state._played_on or state._barred) and state._next is None
        _need(idle and state._call == "none", "the round is over, but a card is still taking effect")
    elif isinstance(pending, Turn):
        _need(state.to_act == state.turn and not state._stacked, "it is not the turn of the seat to act")
        _need(all(state.hands[seat] for seat in state.in_play), "a player has no cards, but the round goes on")
    elif isinstance(pending, Threat):
        _need(state._played_on and state._next == state.to_act, "a penalty is pending that nobody aimed")
        _need(pending.if_wrong is None or state.turn in state.in_play, "the challenged player is not in play")


def _check_view(view: View) -> None:
    seats = len(view.players)
    _check_table(view, view.hand_sizes)
    _check_seats("seat", () if view.seat is None else (view.seat,), seats)
    sizes = (*view.hand_sizes, view.draw_pile_size, view.aside_size, len(view.discard_pile))
    _need(min(sizes) >= 0 and sum(sizes) == len(view.rules.deck), "the cards don't add up to the deck")
    _need(len(view.hand) == (0 if view.seat is None else view.hand_sizes[view.seat]), "the hand has another size")
    _need(view.top == view.discard_pile[0], "the top card is not on the discard pile")
    _need(view.is_over == (view.phase == "game_over"), "is_over contradicts the phase")
    _need(view.colors == view.rules._side_colors[view.side], "the colours are not the deck's")
    _need(len(view.backs) == seats == len(view.shown_hands or view.backs), "there must be one hand for each seat")
    _need(all(isinstance(move, Move) and move.seat == view.seat for move in view.legal_actions), "a move is another's")
    cards = (view.hand, view.drawn, view.discard_pile, view.backs, view.draw_pile_back, view.shown_hands)
    _check_parts((*cards, view.events, view.legal_actions, view.memory, view._progress), seats, view.rules)


def _check_table(game: State | View, sizes: tuple[int, ...]) -> None:
    """What states and views have in common."""
    rules, seats = game.rules, len(game.players)
    _need(2 <= seats <= MAX_SEATS, f"a game has from 2 to {MAX_SEATS} seats, not {seats}")
    check_names(game.players)
    _need(len(sizes) == len(game.scores) == seats, "there must be one hand and one score for each seat")
    for name in ("in_play", "left", "catchable", "winners"):
        listed = getattr(game, name)
        _check_seats(name, listed, seats)
        _need(list(listed) == sorted(set(listed)), f"{name} must ascend without repeats")
    for name in ("dealer", "turn", "to_act", "round_winner"):
        _check_seats(name, [seat for seat in [getattr(game, name)] if seat is not None], seats)
    _need(seats - len(game.left) <= rules.players[1], f"{rules.variant} seats at most {rules.players[1]}")
    _need(not set(game.in_play) & set(game.left), "a seat has left and is in play")
    _need(all(seat in game.in_play for seat in range(seats) if sizes[seat]), "a seat out of play holds cards")
    _need(all(sizes[seat] == 1 for seat in game.catchable), "a seat can be caught that does not hold one card")
    _need(game.discard_pile, "the discard pile is empty")
    _need(game.direction in (1, -1), "the direction must be 1 or -1")
    _need(0 <= game.side < len(rules._side_colors), "the deck has no such side")
    _need(game.color in (None, *rules._side_colors[game.side]), f"{show(game.color)} is not a colour in play")
    _need(game.round >= 1 and game.tick >= 0 and game.decision >= 0, "a counter is below its start")
    counters = (game.round, game.tick, game.decision, *map(abs, game.scores))
    _need(max(counters) <= _MAX_COUNTER, "a counter or a score is out of range")
    over = game.phase == "game_over"
    _need(over == bool(game.winners), "there are winners only when the game is over, and then always")
    _need(not over or game.to_act in game.winners, "a winner must be to act once the game is over")
    _need(
        over or (game.phase == "round_over") == (game.round_winner is not None),
        "the round's winner contradicts the phase",
    )


def _check_key(key: str) -> None:
    _need(re.fullmatch("[0-9a-f]{64}", key), "the key must be 64 hexadecimal digits")


def _check_seats(name: str, listed: Iterable[int], seats: int) -> None:
    for seat in listed:
        _need(0 <= seat < seats, f"{name} has the seat {seat}, which is out of range")


def _check_parts(values: Iterable[object], seats: int, rules: Rules | None) -> None:
    """Check the seats in the library's own records, and that the cards are the deck's."""
    for part in _parts(tuple(values)):
        if isinstance(part, Card) and rules:
            _need(part.face in rules._rank, f"{part} is not a card of {rules.variant}")
        elif isinstance(part, Saveable) and is_core(type(part)):
            for name in _SEAT_FIELDS:
                _check_seats(name, [s for s in _parts(getattr(part, name, None)) if type(s) is int], seats)
        if isinstance(part, CardsMoved):
            _need(part.count > 0 and (part.cards is None or len(part.cards) == part.count), "an event miscounts")
        elif isinstance(part, Join):
            _need(len(part.name) <= MAX_NAME, f"a name has more than {MAX_NAME} characters")


def _parts(value: object) -> Iterator[object]:
    yield value
    inner = attrs.astuple(value, recurse=False) if isinstance(value, Saveable) else value
    for part in inner if isinstance(inner, tuple) else ():
        yield from _parts(part)
