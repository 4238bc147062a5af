"""Random play, from a view or straight from a state."""

import random
from typing import Any

from .._engine.legality import awaited_moves, legal_actions
from .._engine.state import State, freeze, not_a_state, snapshot, thaw
from .._engine.step import advance
from .._engine.views import View, observe
from .._model.actions import CallUno, Choose, Move, Pass, Play
from .._model.errors import PluginError, SetupError, show
from ._advice import advised

_LONGEST_PLAYOUT = 200_000


def random_bot(view: View, rng: random.Random) -> Move:
    """Make a random play whenever there is one, say UNO, and never challenge or catch."""
    moves = moves_of(view, rng)
    if len(moves) == 1:
        return moves[0]
    return advised(view) or _random_move(moves, rng, view.seat in view.catchable)


def playout(state: State, rng: random.Random) -> State:
    """The state at the end of the round, with everyone playing as `random_bot` does.

    No view is built, unless a plugin has advice for bots. Then moves out of turn are made too.

    :raises PluginError: If a plugin keeps the round from ending.
    """
    if type(state) is not State:
        raise not_a_state(state)
    check_rng(rng)
    game = thaw(state)  # nobody else sees the steps, so one scratch game serves them all
    has_advice = state.rules._hooks.advise is not None
    for _ in range(_LONGEST_PLAYOUT):
        if game.round_winner is not None or game.winners:
            return freeze(game)
        if has_advice and (move := _advised_at_any_seat(snapshot(game))):
            advance(game, move)
            continue
        moves = awaited_moves(game)
        if len(moves) == 1:
            advance(game, moves[0])
        else:
            advance(game, _random_move(moves, rng, game.to_act in game.catchable))
    raise PluginError(
        f"A round of {state.rules} is not over after {_LONGEST_PLAYOUT} steps. Run check_variant."
    )


def _advised_at_any_seat(state: State) -> Move | None:
    """Those who are not awaited come first, since their chance ends with the awaited move."""
    seats = sorted(state.seats_from(state.to_act), key=state.awaited.__contains__)
    views = (observe(state, seat) for seat in seats if legal_actions(state, seat))
    return next(filter(None, map(advised, views)), None)


def check_rng(rng: object) -> None:
    if not isinstance(rng, random.Random):
        raise SetupError(f"rng must be a random.Random, as in random.Random(1), not {show(rng)}.")


def moves_of(view: View, rng: random.Random) -> tuple[Move, ...]:
    check_rng(rng)
    if not isinstance(view, View) or not view.legal_actions:
        raise SetupError(
            "A bot needs the view of a seat that has a move: observe(state, state.to_act)."
        )
    return view.legal_actions


def _random_move(moves: tuple[Any, ...], rng: random.Random, catchable: bool) -> Move:
    move: Move = moves[0]
    if catchable and CallUno(move.seat) in moves:
        return CallUno(move.seat)
    if type(move) is Play:
        count = len(moves)
        while type(moves[count - 1]) is not Play:
            count -= 1
        index = int(rng.random() * count) if count > 1 else 0
        # A play with UNO is listed just before its silent twin.
        move = moves[index - 1 if index and moves[index - 1].uno else index]
    elif type(move) is Choose or (type(move) is Pass and type(moves[1]) is Choose):
        move = rng.choice([other for other in moves if type(other) is Choose])
    return move
