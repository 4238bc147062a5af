"""Running the agenda until someone must decide."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import NoReturn

from .._values.errors import PluginError
from .._values.limits import MAX_EFFECTS_PER_STEP
from .._values.state import Board
from .effect import Effect
from .manager import located
from .round import end_round
from .table import Table
from .turn import TURN, gone_out, note_call


def settle(table: Table) -> None:
    """Run effects, and pass the turn when they run out, until a decision is pending or the game is over."""
    count = 0
    while table._pending is None and not table.winners:
        if len(table.in_play) == 1:
            end_round(table, table.in_play[0])
        elif table._followups:
            effect, table._followups = table._followups[0], table._followups[1:]
            _apply(table, effect, count := count + 1)
        elif table._agenda:
            effect, table._agenda = table._agenda[0], table._agenda[1:]
            _apply(table, effect, count := count + 1)
        else:
            _end_turn(table)
    if table._call != "none":
        note_call(table)
    if table.catchable:
        table.catchable = tuple([seat for seat in table.catchable if len(table.hands[seat]) == 1])


@contextlib.contextmanager
def interruption(table: Table) -> Iterator[None]:
    """Run the effects that the block adds at once, while the decision and all behind it go on waiting."""
    pending, waiting = table._pending, table._followups
    table._followups = ()
    yield
    count = 0
    while table._followups and table._pending is pending:
        effect, table._followups = table._followups[0], table._followups[1:]
        _apply(table, effect, count := count + 1)
    if table._pending is pending:
        table._followups = waiting


def review_pending(table: Table) -> None:
    """After something out of turn, give up a decision that can no longer be asked."""
    pending = table._pending
    if pending is None:
        return
    try:
        if table.round_winner is None and len(table.in_play) == 1:
            table._pending = None
        elif not pending._stands(table):
            table._pending = None
            pending.abandoned(table, table.to_act)
    except Exception as error:
        blame(table, pending, error)


def blame(board: Board, effect: object, error: Exception) -> NoReturn:
    """Raise an effect's exception as the fault of its plugin."""
    if isinstance(error, PluginError):
        raise error
    raise board.rules._manager.blame(effect, f"failed in {type(effect).__name__}: {located(error)}") from error


def _apply(table: Table, effect: Effect, count: int) -> None:
    if count > MAX_EFFECTS_PER_STEP:
        what = f"has an agenda that never ends: {type(effect).__name__} still runs after {count - 1} effects."
        raise table.rules._manager.blame(effect, f"{what} Give whatever calls table.then a way to stop.")
    try:
        if effect.apply(table) is not None:  # type: ignore[func-returns-value]
            raise ValueError("apply must return nothing; add effects with table.then")
    except Exception as error:
        blame(table, effect, error)


def _end_turn(table: Table) -> None:
    if not all(table.hands) and (winner := gone_out(table)) is not None:
        end_round(table, winner)
        return
    if len(table.hands[table.turn]) == 1:
        note_call(table)
    seat = table._next
    if seat not in table.in_play:
        seat = table.seat_after(table.turn if seat is None else seat)
    table.turn = seat
    table._next = table._played_on = None
    table._stacked, table._call = 0, "none"
    if "uno_turn_started" in table.rules._live:
        table._agenda = (TURN,)
        table.rules._manager.call("uno_turn_started", table=table)
    else:  # `table._ask(TURN, seat)`, spelt out since nearly every step ends here
        table._pending, table.phase, table.to_act = TURN, "play", seat
        table.decision += 1
