"""People who come and go."""

import functools

from .._model.cards import plain
from .._model.errors import IllegalActionError, SetupError, refusal
from .._model.events import PlayerJoined, PlayerLeft, PlayerRenamed
from .._model.limits import MAX_SEATS
from .._model.messages import translatable
from .._model.names import folded, why_not_a_name
from .._rules.rules import can_deal
from . import piles, turn
from .legality import check_seat
from .plays import Turn
from .round import end_game
from .state import Draft


def leave(game: Draft, seat: int) -> None:
    if check_seat(game, seat) in game.left:
        raise refusal("already_left")
    if game.round_winner is None:
        game._barred += (seat,)
        if turn.next_player(game) == seat:
            _keep_target(game)
    game.events += (PlayerLeft(seat),)
    if game.hands[seat]:
        piles.move(game, game.hands[seat], seat, "draw", "leave")
        piles.shuffle_draw_pile(game)
    game.left = tuple(sorted((*game.left, seat)))
    game.in_play = game.opponents(seat)
    contenders = game.contenders()
    if game.is_one_team(contenders):
        end_game(game, contenders or game.in_play[:1] or (seat,))


def rename(game: Draft, seat: int, name: str) -> None:
    old_name = game.players[check_seat(game, seat)]
    if _seat_of(game, name) not in (seat, None):
        raise refusal("name_in_use")
    game.players = (*game.players[:seat], plain(name), *game.players[seat + 1 :])
    game.events += (PlayerRenamed(seat, old_name),)


def join(game: Draft, name: str, *, may_be_late: bool) -> None:
    seat = _seat_for(game, name)
    has_been_scored = game.round > 1 or game.round_winner is not None
    if game.rules.low_score_wins and has_been_scored and not may_be_late:
        why = translatable("The lowest score wins, so nobody can join after the first round.")
        raise refusal("forbidden", why)
    teams = _teams_with(game, seat)
    _check_room(game, seat)
    if game.round_winner is None:
        _keep_target(game)
    if seat == len(game.players):
        game.players += (plain(name),)
        game.teams = teams
        game.hands += ((),)
        game.scores += (0,)
    game.left = tuple([other for other in game.left if other != seat])
    game.events += (PlayerJoined(seat),)
    if game.round_winner is None and seat in game.contenders():
        game.in_play = tuple(sorted((*game.in_play, seat)))
        piles.take_cards(game, seat, game.rules.hand_size, "deal", dealt=True)
    if game.rules._hooks.player_joined:
        game.rules._hooks.player_joined(table=game.table, seat=seat)


def _keep_target(game: Draft) -> None:
    """While a card is taking effect, its "next player" stays who it was."""
    if not isinstance(game._pending, Turn):
        turn.settle_next(game, turn.next_player(game))


def _seat_of(game: Draft, name: str) -> int | None:
    if why := why_not_a_name(name):
        raise IllegalActionError("invalid_name", why)
    return _seats_by_name(game.players).get(folded(name))


@functools.lru_cache(maxsize=16)
def _seats_by_name(players: tuple[str, ...]) -> dict[str, int]:
    return {folded(name): seat for seat, name in enumerate(players)}


def _seat_for(game: Draft, name: str) -> int:
    """The seat that someone of this name left, or else a new one."""
    seat = _seat_of(game, name)
    if seat is None:
        return len(game.players)
    if seat not in game.left:
        raise refusal("name_in_use")
    if seat in game._barred:
        raise refusal("rejoin_too_soon")
    return seat


def _teams_with(game: Draft, seat: int) -> tuple[tuple[int, ...], ...]:
    if seat < len(game.players):
        return game.teams
    try:
        return game.rules._lookups.teams[seat + 1]
    except SetupError:
        why = translatable("The teams are complete, so a newcomer can't join this game.")
        raise refusal("forbidden", why) from None


def _check_room(game: Draft, seat: int) -> None:
    rules = game.rules
    seated = len(game.players) - len(game.left)
    if seated >= rules.players[1]:
        why = f"The table is full: {rules.variant} seats {rules.players[1]}."
        raise IllegalActionError("table_full", why)
    if seat >= MAX_SEATS:
        why = f"A game has at most {MAX_SEATS} seats, leavers included."
        raise IllegalActionError("table_full", why)
    _, loose = piles.split_aside(game)
    spare = len(game.draw_pile) + len(game.discard_pile) - 1 + len(loose)
    is_dealt_in_now = game.round_winner is None
    if not can_deal(rules, seated + 1) or (is_dealt_in_now and spare < rules.hand_size):
        raise refusal("too_few_cards")
