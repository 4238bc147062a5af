"""The only writer of who moves: `turn`, `direction` and `next`.

`turn` is the seat whose turn it is, and so whose card is taking effect. `next` has two states:

open      It is None. The next player is the seat after `turn`, in whichever direction play has.
settled   It is a seat. A skip, a penalty or a given turn has decided who is next, and neither a
          change of direction nor a newcomer changes that.

When a card's effects have run, `pass_on` gives the turn to the next player, and `next` is open
again. If a settled seat has dropped out meanwhile, the turn goes to the seat after it.
"""

from .._model.events import DirectionChanged, TurnGiven
from .state import Draft

_NOW_GOING = {direction: (DirectionChanged(direction),) for direction in (1, -1)}


def next_player(game: Draft) -> int:
    return game.seat_after(game.turn) if game._next is None else game._next


def pass_on(game: Draft) -> int:
    """End this turn. Return the seat that moves now."""
    seat = game._next
    if seat is None:
        seat = game.seat_after(game.turn)
    elif seat not in game.in_play:
        seat = game.seat_after(seat)
    game.turn = seat
    game._next = None
    return seat


def settle_next(game: Draft, seat: int) -> None:
    game._next = seat


def skip(game: Draft) -> None:
    """Make the next player miss their turn."""
    seat = next_player(game)
    was_last_card = not game.hands[game.turn] and game.turn in game.in_play
    ends_the_round = was_last_card and not (game.rules._lookups.plays_on and len(game.in_play) > 2)
    if seat in game.in_play and not ends_the_round:  # then nobody has a turn to miss
        game.events += game.rules._lookups.ready[seat].skipped
    game._next = game.seat_after(seat)


def give(game: Draft, seat: int) -> None:
    game._next = seat
    game.events += (TurnGiven(seat),)


def reverse(game: Draft) -> None:
    game.direction = -game.direction
    game.events += _NOW_GOING[game.direction]


def go_on_from(game: Draft, seat: int) -> None:
    """Make it this seat's turn at once, whoever was to be next."""
    game.turn = seat
    game._next = None


def start_round(game: Draft) -> None:
    """The dealer counts as the player of the turned-up card."""
    game.direction = 1
    go_on_from(game, game.dealer)


def gone_out(game: Draft) -> int | None:
    """A seat in play that has no cards. Of several, it is the first from whoever has the turn."""
    if all(game.hands):
        return None
    return next((seat for seat in game.seats_from(game.turn) if not game.hands[seat]), None)
