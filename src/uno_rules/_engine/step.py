"""The one way to move.

    action -> check -> thaw into a Table -> run the agenda until someone must decide -> freeze -> State

A state that is not over always has one pending `Decision`, which gives its phase and lists its moves.
A move resolves it, usually by putting a card's effects on the agenda. Calls, catches, plugins' own moves,
and people coming and going happen beside it.

The invariants, which `uno_rules.testing.check_variant` checks:

1. Every card of the deck is in exactly one place, and the `CardsMoved` events account for each change.
2. Until the game is over, `to_act` has a legal action, and during a round is in play.
3. What is listed is accepted; any other player action is refused, and the state is untouched.
4. `step` is pure, and a state survives a save (and pickle, for importable plugins) with the same future.
5. A view depends only on what its seat may know.
6. A step ends: an agenda that feeds itself is a `PluginError`, not a hang.
"""

from __future__ import annotations

from typing import Any

from .._values.actions import Accept, Action, CallUno, Catch, Draw, Join, Leave, Move, Pass, Play, Timeout
from .._values.errors import IllegalActionError
from .._values.events import Caught, TimedOut, UnoCalled
from .._values.state import State
from .agenda import blame, interruption, review_pending, settle
from .effect import Offer
from .legality import UNSET, Unset, check_seat, not_a_state, offers, usual_moves
from .people import join, leave
from .refusals import check_sender, checked, silent
from .table import Table, freeze, snapshot, thaw
from .turn import play_out_of_turn

_BESIDE_THE_DECISION = frozenset({CallUno, Catch, Leave, Join})
_MOVES_IN_A_DRAW = 20


def step(state: State, action: Action, *, by: int | Unset | None = UNSET) -> State:
    """The state after this action. Pure: the same inputs give an equal result anywhere.

    :param by: For an action from the network, the sender's seat, or ``None`` for a spectator. Another
        seat's action or a host's action is then refused.
    :raises IllegalActionError: If the action is malformed or not allowed. ``state`` is never changed.
    """
    if type(state) is not State:
        raise not_a_state(state)
    if by is not UNSET:
        check_sender(action, by)
    move: Any = action
    for listed in state._legal or ():
        if listed is move:
            break
    else:
        move = checked(state, action)
    table = thaw(state)
    table.events = ()
    table.tick += 1
    if type(move) in _BESIDE_THE_DECISION:
        _beside(table, move)
    elif type(move) is Timeout:
        _time_out(table, move.seat)
    elif "uno_extra_moves" in state.rules._live and silent(move) not in usual_moves(state):
        _offered(table, move, offers(state, move.seat)[silent(move)])
    else:
        _decide(table, move)
    return freeze(table)


def step_in_place(state: State, move: Move) -> State:
    """`step` without its check and its copy, for a listed move and a state that nobody else holds."""
    if state.catchable or "uno_extra_moves" in state.rules._live:
        return step(state, move)
    table: Any = state
    object.__setattr__(table, "__class__", Table)
    table.events, table._legal = (), None
    table.tick += 1
    _decide(table, move)
    return freeze(table)


def _decide(table: Table, move: Move) -> None:
    pending, table._pending = table._pending, None
    assert pending is not None
    try:
        pending._resolve(table, move)
    except Exception as error:
        blame(table, pending, error)
    if "uno_move_made" in table.rules._live:
        _announce(table, move)
    settle(table)


def _announce(table: Table, move: Move) -> None:
    table.rules._manager.call("uno_move_made", table=table, move=move)


def _offered(table: Table, move: Move, offer: Offer) -> None:
    with interruption(table):
        table.then(*offer.effects)
    if isinstance(move, Play):
        try:
            play_out_of_turn(table, move)
        except ValueError as error:
            what = f"offers {move.card} with effects that take it from the hand. Leave the card where it is."
            raise table.rules._manager.blame_hook("uno_extra_moves", what) from error
        _announce(table, move)
    else:
        with interruption(table):
            _announce(table, move)
        review_pending(table)
    settle(table)


def _beside(table: Table, action: CallUno | Catch | Leave | Join) -> None:
    with interruption(table):
        match action:
            case Leave(seat):
                leave(table, seat)
            case Join(name):
                join(table, name)
            case CallUno(seat):
                table.events += (UnoCalled(seat),)
                _end_silence(table, seat, called=True)
            case Catch(seat, target):
                table.events += (Caught(seat, target),)
                _end_silence(table, target, called=False)
                table.take(target, table.rules._catch_penalty)
        if isinstance(action, Move):
            _announce(table, action)
    review_pending(table)
    settle(table)


def _end_silence(table: Table, seat: int, *, called: bool) -> None:
    table.catchable = tuple([other for other in table.catchable if other != seat])
    if seat == table.turn and table._call != "none":
        table._call = "heard" if called else "none"


def _time_out(table: Table, seat: int) -> None:
    if check_seat(table, seat) != table.to_act:
        waiting = f"{table.players[table.to_act]} (seat {table.to_act})"
        raise IllegalActionError("not_your_turn", f"Only the player to act, {waiting}, can time out.")
    table.events += (TimedOut(seat),)
    decision = table.decision
    if isinstance(_move_passively(table), Draw):
        for _ in range(_MOVES_IN_A_DRAW):  # `drawn`, and any prompts that a plugin's draw has
            if not _is_drawing(table, seat) or isinstance(_move_passively(table), Play | Pass):
                break
    table.decision = decision + 1


def _is_drawing(table: Table, seat: int) -> bool:
    """After a `Draw`, whether the seat is still being asked about it."""
    running = table.round_winner is None and not table.winners
    return running and table.to_act == table.turn == seat and table.phase != "play"


def _move_passively(table: Table) -> Move:
    moves = usual_moves(snapshot(table))
    move = next((move for move in moves if isinstance(move, Draw | Pass | Accept)), moves[0])
    _decide(table, move)
    return move
