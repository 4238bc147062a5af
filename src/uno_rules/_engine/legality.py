"""What each seat may do. `step` accepts a player's move only if it is listed here."""

from __future__ import annotations

import enum

from .._values.actions import CallUno, Catch, Move, Play
from .._values.cards import Card
from .._values.errors import IllegalActionError, SetupError, show
from .._values.saveable import is_core, why_unsaveable
from .._values.seats import is_seat, no_such_seat
from .._values.state import Board, State
from .agenda import blame
from .effect import Offer
from .turn import plays_of


class Unset(enum.Enum):
    """The default of an argument for which ``None`` means a spectator."""

    UNSET = enum.auto()

    def __repr__(self) -> str:
        return "..."


UNSET = Unset.UNSET
_cache_legal = vars(Board)["_legal"].__set__  # the one write that a frozen state allows itself


def legal_actions(state: State, seat: int | Unset | None = UNSET) -> tuple[Move, ...]:
    """That seat's moves, out-of-turn ones included; without ``seat``, those of ``state.to_act``.

    Plays come first, in the deck's order; then the phase's other moves; then calls and catches. A
    spectator (``None``) has none.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if seat is not UNSET:
        if seat is None:
            return ()
        if check_seat(state, seat) != state.to_act:
            return _listed(state, seat, ())
    moves = state._legal
    if moves is None:
        moves = usual_moves(state)
        if state.catchable or "uno_extra_moves" in state.rules._live:
            moves = _listed(state, state.to_act, moves)
        _cache_legal(state, moves)
    return moves


def usual_moves(state: State) -> tuple[Move, ...]:
    """The answers to the pending decision."""
    pending = state._pending
    try:
        return () if pending is None else pending._moves(state, state.to_act)
    except Exception as error:
        blame(state, pending, error)


def offers(state: State, seat: int) -> dict[Move, Offer]:
    """The moves that plugins add for this seat."""
    manager = state.rules._manager
    if "uno_extra_moves" not in manager.live or seat not in state.in_play or state.phase.endswith("_over"):
        return {}
    found: dict[Move, Offer] = {}
    for answer in manager.call("uno_extra_moves", state=state, seat=seat):
        for offer in answer if isinstance(answer, list | tuple) else [None]:
            move = offer.move if isinstance(offer, Offer) else None
            if isinstance(move, Card):
                moves = plays_of(state, seat, frozenset((move.face,)))
            elif isinstance(move, Move) and not is_core(type(move)) and move.seat == seat:
                moves = (move,)
            else:
                what = "must return a list of Offer, each for a card or for that seat's move of a class of its own"
                raise manager.blame_hook("uno_extra_moves", f"{what}, from uno_extra_moves; not {show(answer)}.")
            if why := why_unsaveable(move):
                raise manager.blame(move, f"offers {type(move).__name__}, which can't be saved: {why}.")
            assert offer is not None
            found = dict.fromkeys(moves, offer) | found
    return found


def _listed(state: State, seat: int, usual: tuple[Move, ...]) -> tuple[Move, ...]:
    moves = usual
    if extra := offers(state, seat):
        merged = dict.fromkeys((*usual, *extra))
        rank = state.rules._rank
        moves = tuple(sorted(merged, key=lambda move: rank[move.card] if isinstance(move, Play) else len(rank)))
    if state.catchable and seat in state.in_play:
        moves += (CallUno(seat),) if seat in state.catchable else ()
        moves += tuple([Catch(seat, target) for target in state.catchable if target != seat])
    return moves


def check_seat(state: Board, seat: object) -> int:
    if not is_seat(seat, state.players):
        raise IllegalActionError("unknown_seat", no_such_seat(seat, state.players))
    return seat


def not_a_state(value: object) -> SetupError:
    return SetupError(f"A State from new_game, step or loads is needed here, not a {type(value).__name__}.")
