"""Whether what was loaded could have come from a game. The types are already checked."""

import itertools
import operator
import re
from collections import Counter
from collections.abc import Iterable

from .._effects.base import Effect
from .._effects.checks import why_unusable
from .._effects.prompts import Poll, Race
from .._engine.asking import Asking, StandIn
from .._engine.decisions import Decision
from .._engine.legality import legal_actions
from .._engine.penalties import Threat
from .._engine.plays import TURN, Turn
from .._engine.polling import Polling
from .._engine.round import AwaitDeal
from .._engine.state import Draft, PublicFields, State, thaw
from .._engine.views import View, progress_of, under_way
from .._model.actions import Action, Join, Move, Rename
from .._model.cards import Card
from .._model.errors import IllegalActionError, LoadError, UnoError, show
from .._model.events import CardsMoved, Event, TurnedOver
from .._model.limits import MAX_COUNT, MAX_DECK, MAX_NAME, MAX_SEATS
from .._model.names import check_names
from .._model.saveable import Saveable, parts_of
from .._rules.rules import Rules, can_deal
from .format import Storable, is_core
from .records import Record, is_first_deal

# Far more than any game reaches, and still far from what JSON can't hold.
MAX_COUNTER = 2**50
#: The fields of the library's own values that hold seats.
_SEAT_FIELDS = (
    "seat",
    "source",
    "target",
    "dealer",
    "winner",
    "winners",
    "partners",
    "seen_by",
    "sender",
    "targets",
    "first",
    "chosen",
)


def check_loaded(value: object) -> None:
    try:
        if isinstance(value, State):
            _check_state(value)
        elif isinstance(value, View):
            _check_view(value)
        elif isinstance(value, Record):
            _check_record(value)
        elif isinstance(value, Storable):
            value._check()
        elif isinstance(value, Action | Event):
            _check_parts([value], MAX_SEATS, None)
    except LoadError:
        raise
    except UnoError as error:
        raise LoadError(f"The save is impossible. {error}") from error


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise LoadError(f"The save is impossible: {otherwise}.")


def _check_record(record: Record) -> None:
    states = record.replay()
    start = next(states)
    _check_state(start)
    setup = operator.attrgetter("rules", "players", "dealer", "_key")
    is_its_own = setup(record) == setup(start)
    need(is_its_own and is_first_deal(start), "the arranged deal is not this record's first")
    replayed = 1
    try:
        for _ in states:
            replayed += 1
    except IllegalActionError as error:
        raise LoadError(f"The record's action {replayed} is refused. {error}") from error


def _check_state(state: State) -> None:
    game = thaw(state)
    _check_known(game, tuple(map(len, game.hands)), game.discard_pile)
    check_key(game._key)
    need(0 <= game._counter <= MAX_COUNTER, "the counter of shuffles is out of range")
    _check_deck(game)
    parts = (*game.events, *game._memory, game._played_on, game._answered)
    _check_parts(parts, len(game.players), game.rules)
    _check_seats("knocked_out", game._knocked_out, len(game.players))
    is_out = not set(game._knocked_out) & {*game.in_play, *game.places}
    need(is_out, "a seat is knocked out, and is also in play or has a place")
    are_ranked_rightly = game.rules.plays_on or not game._knocked_out
    need(are_ranked_rightly, "knock-outs are ranked in a game without places")
    _check_agenda(game)
    _check_pending(game)
    if game.is_over:
        return
    if game.round_winner is None:
        need(not game.is_one_team(game.in_play), "a round is running with fewer than two in play")
        need(game.to_act in game.in_play, "the seat to act is not in play")
    contenders = state.contenders()
    can_go_on = not game.is_one_team(contenders) and can_deal(game.rules, len(contenders))
    need(can_go_on, "no round can be dealt to these players")
    if game.round_winner is not None:
        need(game.to_act in contenders, "the next dealer is out of the game")
    need(all(legal_actions(state, seat) for seat in state.awaited), "the seat to act has no move")


def _check_deck(game: Draft) -> None:
    deck = Counter(game.rules._lookups.decks[game.side])
    found = Counter(itertools.chain(game.draw_pile, game.discard_pile, game.aside, *game.hands))
    if deck.items() == found.items():
        return
    for card in found - deck:
        need(False, f"the card {card} occurs {found[card]} times, and the deck has {deck[card]}")
    for card in deck - found:
        need(False, f"the card {card} is missing")


def _check_agenda(game: Draft) -> None:
    listed, plugins = game.rules._lookups.listed_effects, game.rules._sources
    waiting = [*game._followups, *game._agenda]
    if isinstance(game._pending, Asking):
        waiting.append(game._pending.prompt)
    for effect in waiting:
        cls = type(effect)
        if isinstance(effect, Decision):
            need(effect == TURN, f"{cls.__name__} can't wait on the agenda")
            continue
        for part in parts_of(effect):
            is_usable = not isinstance(part, Effect) or not why_unusable(part)
            is_checked = part is effect or is_core(cls)
            need(is_usable or not is_checked, f"{cls.__name__} can't be carried out")
        is_owned = any(plugin.owns(cls.__module__) or plugin.imports(cls) for plugin in plugins)
        is_known = is_core(cls) or effect in listed or is_owned
        need(is_known, f"{cls.__name__} belongs to none of the game's plugins")
    is_listed = all(effect == TURN or effect in listed for effect in game._agenda)
    need(is_listed, "no card has the waiting effects")
    _check_parts((game._pending, *waiting), len(game.players), None)


def _check_pending(game: Draft) -> None:
    pending, phase = game._pending, show(game.phase)
    need(game.is_over or pending, f"phase {phase} has nothing pending")
    expected = pending.phase if pending else "game_over"
    need(game.phase == expected, f"phase {phase} has something else pending")
    need(0 <= game._stacked <= MAX_COUNT * MAX_DECK, "the stacked penalty is out of range")
    _check_seats("next", [game._next], len(game.players))
    _check_seats("chosen", [game._chosen], len(game.players))
    need(set(game._barred) <= set(game.left), "a seat is barred that has not left")
    if pending is None or isinstance(pending, AwaitDeal):
        is_idle = not (game._followups or game._played_on or progress_of(game))
        need(is_idle, "the round is over, but a card is still taking effect")
    elif isinstance(pending, Turn):
        is_their_turn = game.to_act == game.turn and not game._stacked
        need(is_their_turn, "it is not the turn of the seat to act")
        all_hold_cards = all(game.hands[seat] for seat in game.in_play)
        need(all_hold_cards, "a player has no cards, but the round goes on")
    elif isinstance(pending, Polling):
        _check_poll(game, pending)
        is_a_poll = isinstance(pending.prompt, Poll | StandIn)
        is_its_kind = pending.is_race or not isinstance(pending.prompt, Race)
        need(is_a_poll and is_its_kind, "several seats are asked what is no such poll")
    elif isinstance(pending, Asking):
        need(not isinstance(pending.prompt, Poll), "a poll waits for no seats")
    elif isinstance(pending, Threat):
        _check_parts([pending.origin], len(game.players), game.rules)
        was_aimed = game._played_on and (pending.origin or game._next == game.to_act)
        need(was_aimed, "a penalty is pending that nobody aimed")
        has_its_accused = pending.if_wrong is None or game.turn in game.in_play
        need(has_its_accused, "the challenged player is not in play")


def _check_poll(game: PublicFields, poll: Polling) -> None:
    _check_seats("asked", poll.asked, len(game.players))
    seats = [*poll.awaited, *(answer.seat for answer in poll.answers)]
    is_each_once = len(set(seats)) == len(seats) and len(set(poll.asked)) == len(poll.asked)
    need(is_each_once and set(seats) <= set(poll.asked), "a poll has a seat twice, or unasked")
    need(poll.awaited[:1] == (game.to_act,), "the seat to act is not the first that a poll awaits")
    need(set(poll.awaited) <= set(game.in_play), "a poll awaits a seat that is not in play")


def _check_view(view: View) -> None:
    seats = len(view.players)
    _check_known(view, view.hand_sizes, view.discard_pile)
    _check_seats("seat", [view.seat], seats)
    sizes = (*view.hand_sizes, view.draw_pile_size, view.aside_size, len(view.discard_pile))
    do_add_up = min(sizes) >= 0 and sum(sizes) == len(view.rules.deck)
    need(do_add_up, "the cards don't add up to the deck")
    own_size = 0 if view.seat is None else view.hand_sizes[view.seat]
    need(len(view.hand) == own_size, "the hand has another size")
    need(view.top == view.discard_pile[0], "the top card is not on the discard pile")
    need(view.is_over == (view.phase == "game_over"), "is_over contradicts the phase")
    colors = view.rules._lookups.side_colors[view.side]
    need(view.colors == colors, "the colours are not the deck's")
    for hands in (view.hands, view.backs, view.shown_hands or view.backs):
        need(len(hands) == seats, "there must be one hand for each seat")
    for hand, size in zip(view.hands, view.hand_sizes, strict=True):
        need(hand is None or len(hand) == size, "a hand has another size")
    for move in view.legal_actions:
        need(isinstance(move, Move) and move.seat == view.seat, "a move is another's")
    pending, progress = under_way(view)
    if isinstance(pending, Polling):
        _check_poll(view, pending)
    cards = (view.hand, view.hands, view.drawn, view.discard_pile, view.backs, view.draw_pile_back)
    values = (view.events, view.legal_actions, view.forbidden, view.memory, progress)
    _check_parts((*cards, view.shown_hands, *values), seats, view.rules)


def _check_known(
    game: PublicFields, sizes: tuple[int, ...], discard_pile: tuple[Card, ...]
) -> None:
    """What states and views have in common."""
    _check_people(game, sizes)
    _check_places(game)
    side_colors = game.rules._lookups.side_colors
    need(discard_pile, "the discard pile is empty")
    need(game.direction in (1, -1), "the direction must be 1 or -1")
    need(0 <= game.side < len(side_colors), "the deck has no such side")
    is_a_color = game.color in (None, *side_colors[game.side])
    need(is_a_color, f"{show(game.color)} is not a colour in play")
    need(game.round <= (game.rules.rounds or game.round), "the last round is past")
    need(game.round >= 1 and game.tick >= 0 and game.decision >= 0, "a counter is below its start")
    counters = (game.round, game.tick, game.decision, *map(abs, game.scores))
    need(max(counters) <= MAX_COUNTER, "a counter or a score is out of range")
    is_over = game.phase == "game_over"
    need(is_over == bool(game.winners), "there are winners exactly when the game is over")
    if is_over:
        need(game.to_act in game.winners, "a winner must be to act once the game is over")
    else:
        agree = (game.phase == "round_over") == (game.round_winner is not None)
        need(agree, "the round's winner contradicts the phase")


def _check_people(game: PublicFields, sizes: tuple[int, ...]) -> None:
    rules, seats = game.rules, len(game.players)
    need(2 <= seats <= MAX_SEATS, f"a game has from 2 to {MAX_SEATS} seats, not {seats}")
    check_names(game.players)
    is_complete = len(sizes) == len(game.scores) == seats
    need(is_complete, "there must be one hand and one score for each seat")
    for name in ("in_play", "left", "catchable", "winners"):
        listed = getattr(game, name)
        _check_seats(name, listed, seats)
        need(list(listed) == sorted(set(listed)), f"{name} must ascend without repeats")
    for name in ("dealer", "turn", "to_act", "round_winner"):
        _check_seats(name, [getattr(game, name)], seats)
    most = rules.players[1]
    need(seats - len(game.left) <= most, f"{rules.variant} seats at most {most}")
    need(not set(game.in_play) & set(game.left), "a seat has left and is in play")
    for seat, size in enumerate(sizes):
        need(not size or seat in game.in_play, "a seat out of play holds cards")
    for seat in game.catchable:
        need(sizes[seat] == 1, "a seat can be caught that does not hold one card")


def _check_places(game: PublicFields) -> None:
    seats, places = len(game.players), game.places
    need(game.teams == game.rules._lookups.teams[seats], "the teams are not those of the rules")
    _check_seats("places", places, seats)
    need(len(set(places)) == len(places), "a seat has two places")
    if game.round_winner is None:
        need(not set(places) & set(game.in_play), "a seat has a place and is still in play")
    else:
        need(places[:1] == (game.round_winner,), "the round's winner must have the first place")
    most = seats if game.rules.plays_on else int(game.round_winner is not None)
    need(len(places) <= most, "there are places in a game that is not played for them")


def check_key(key: str) -> None:
    need(re.fullmatch("[0-9a-f]{64}", key), "the key must be 64 hexadecimal digits")


def _check_seats(name: str, listed: Iterable[int | None], seats: int) -> None:
    for seat in listed:
        if seat is not None and not 0 <= seat < seats:
            need(False, f"{name} has the seat {seat}, which is out of range")


def _check_parts(values: Iterable[object], seats: int, rules: Rules | None) -> None:
    """Check the seats in the library's own values, and that the cards are the deck's."""
    for part in parts_of(tuple(values)):
        if isinstance(part, Card) and rules:
            if part.face not in rules._lookups.rank:
                need(False, f"{part} is not a card of {rules.variant}")
        elif isinstance(part, Saveable) and is_core(type(part)):
            for name in _SEAT_FIELDS:
                held = parts_of(getattr(part, name, None))
                _check_seats(name, [seat for seat in held if type(seat) is int], seats)
        if isinstance(part, CardsMoved):
            is_listed_rightly = part.cards is None or len(part.cards) == part.count
            need(part.count > 0 and is_listed_rightly, "an event miscounts")
        elif isinstance(part, TurnedOver):
            need(max(len(part.hands), len(part.backs)) <= seats, "an event has too many hands")
        elif isinstance(part, Join | Rename):
            need(len(part.name) <= MAX_NAME, f"a name has more than {MAX_NAME} characters")
