"""What each seat may do. `step` accepts a player's move only if it is listed here.

A seat's *candidates* are the answers to the pending decision, the plugins' offers, and the calls
and catches. Its legal moves are the candidates that no plugin forbids.
"""

import enum
from typing import Any

import attrs

from .._effects.base import Offer
from .._model.actions import CallUno, Catch, Move, Play
from .._model.cards import Card
from .._model.errors import IllegalActionError
from .._model.numbers import is_seat, no_such_seat, plain_int
from .calls import is_said_for
from .plays import plays_of
from .state import AllFields, PublicFields, State, cache_moves, not_a_state, snapshot


class Unset(enum.Enum):
    """The default of an argument for which ``None`` means a spectator."""

    UNSET = enum.auto()

    def __repr__(self) -> str:
        return "..."


UNSET = Unset.UNSET


def legal_actions(state: State, seat: int | Unset | None = UNSET) -> tuple[Move, ...]:
    """Return that seat's moves, out-of-turn ones included. By default the seat is ``to_act``.

    Plays come first, in the deck's order; then the phase's other moves; then calls and catches. A
    spectator (``None``) has none.

    :raises IllegalActionError: If the game has no such seat.
    :raises SetupError: If ``state`` is not a `State`.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> [str(move) for move in uno.legal_actions(state)]
    ['play yellow 5', 'play yellow reverse', 'draw']
    """
    if type(state) is not State:
        raise not_a_state(state)
    if seat is not UNSET:
        if seat is None:
            return ()
        seat = check_seat(state, seat)
        if seat != state.to_act:
            return allowed_moves(state, seat)
    moves = state._legal
    if moves is None:
        moves = awaited_moves(state)
        cache_moves(state, moves)
    return moves


def awaited_moves(game: AllFields) -> tuple[Move, ...]:
    """Every move of the seat to act."""
    lookups = game.rules._lookups
    pending = game._pending
    if pending is None or game.catchable or lookups.edits_moves:
        return allowed_moves(game, game.to_act)
    try:  # `usual_moves`, spelt out because every step comes through here
        return pending.moves(game, lookups, game.to_act)
    except Exception as error:
        game.rules._hooks.blame(pending.subject(), error)


def usual_moves(game: AllFields, seat: int) -> tuple[Move, ...]:
    """This seat's answers to the pending decision."""
    pending = game._pending
    if pending is None or (seat != game.to_act and seat not in pending.awaits()):
        return ()
    try:
        return pending.moves(game, game.rules._lookups, seat)
    except Exception as error:
        game.rules._hooks.blame(pending.subject(), error)


def offers(game: AllFields, seat: int) -> dict[Move, Offer]:
    """The moves that plugins add for this seat. The latest plugin's offer of a move counts."""
    extra_moves = game.rules._hooks.extra_moves
    if extra_moves is None or not game.is_playing(seat):
        return {}
    found: dict[Move, Offer] = {}
    for offer in extra_moves(state=snapshot(game), seat=seat):
        if isinstance(offer.move, Card):
            moves = plays_of(game, game.rules._lookups, seat, frozenset([offer.move.face]))
        else:
            moves = (offer.move,)
        found = dict.fromkeys(moves, offer) | found
    return found


def allowed_moves(game: AllFields, seat: int) -> tuple[Move, ...]:
    moves = candidates(game, seat)
    hooks = game.rules._hooks
    if hooks.says_uno and moves and is_said_for(game, seat):
        moves = tuple([move for move in moves if without_uno(move) is move])
    if hooks.forbids and moves:
        reasons = forbidden(game, moves)
        moves = tuple([move for move in moves if without_uno(move) not in reasons])
        if seat in game.awaited and all(isinstance(move, CallUno | Catch) for move in moves):
            what = f"forbids every move of seat {seat} in phase {game.phase}."
            raise hooks.forbids.fault(f"{what} Always leave a way to go on, such as Draw.")
    return moves


def forbidden(game: AllFields, moves: tuple[Move, ...]) -> dict[Move, str]:
    """Those of these candidates that a plugin forbids, in their silent forms, with the reasons."""
    forbids = game.rules._hooks.forbids
    if forbids is None:
        return {}
    state = snapshot(game)
    reasons = {move: forbids(state=state, move=move) for move in moves if without_uno(move) is move}
    return {move: reason for move, reason in reasons.items() if reason}


def candidates(game: AllFields, seat: int) -> tuple[Move, ...]:
    moves = usual_moves(game, seat)
    if offered := offers(game, seat):
        rank = game.rules._lookups.rank

        def place(move: Move) -> int:
            return rank[move.card] if isinstance(move, Play) else len(rank)

        moves = tuple(sorted(dict.fromkeys((*moves, *offered)), key=place))
    if game.catchable and seat in game.in_play:
        calls: list[Move] = [CallUno(seat)] if seat in game.catchable else []
        calls += [Catch(seat, target) for target in game.catchable if target != seat]
        moves += tuple([call for call in calls if call not in offered])
    return moves


def without_uno(move: Move) -> Move:
    """The form in which a move is always listed. Any that has the field may come with UNO."""
    if getattr(move, "uno", False) is not True:
        return move
    silent: dict[str, Any] = {"uno": False}
    return attrs.evolve(move, **silent)


def check_seat(game: PublicFields, seat: object) -> int:
    seat = plain_int(seat)
    if not is_seat(seat, game.players):
        raise IllegalActionError("unknown_seat", no_such_seat(seat, game.players))
    return seat
