"""The machine, and the one way to move it.

A game always waits for one decision, until it is over. A step checks the action,
thaws the state into a scratch `Draft`, and lets the pending decision resolve the move. That usually
puts a card's effects on the agenda. `settle` then runs effects, and passes the turn when they run
out, until some decision is pending again. The game is frozen, and is the next state.

    phase        decision    move       what follows
    -----------  ----------  ---------  --------------------------------------------------------
    play         Turn        Play       the card's effects
                             Draw       the draw's effects, which usually lead to `drawn`
    drawn        Drawn       Play       the card's effects
                             Pass       the end of the turn
    stack,       Threat      Play       the sum is stacked, and then come the answer's effects
    challenge                Accept     the penalty lands, and then come the remaining effects
                             Challenge  the verdict, and then the remaining effects
    any other    Asking      Choose     the prompt's answer, and then the remaining effects
                             Play       for a `ChoosePlay`: that card's effects instead
                             Pass       for a `ChoosePlay`: the remaining effects
                 Polling     Choose     the same decision for the other seats; after the last answer
                             Pass       or the first in a `Race`, `close` and the remaining effects
    round_over   AwaitDeal   Deal       a new round, and the effects of the turned-up card
    game_over    (none)      (none)

    while effects run        what follows
    -----------------------  -----------------------------------------------------------------
    one of them asks         `stack`, `challenge`, `drawn`, or the phase of a prompt
    one team is left         the round ends: `round_over` or `game_over`
    they run out             `uno_turn_ending` may add more. Then whoever has no cards goes out,
                             which ends the round unless the others play on; otherwise `play` for
                             the next player

Some actions happen beside the decision: calls, catches, plugins' own moves, and comings and goings.
Their effects run at once. The decision then goes on waiting, unless it can no longer be asked. A
card that a plugin offers cancels the decision instead, and a `Timeout` makes the most passive move.

`Turn` and `Drawn` are in plays.py, `Threat` in penalties.py, `Asking` in asking.py, `Polling` in
polling.py and `AwaitDeal` in round.py. Who moves next is up to turn.py, and who can be caught is up
to calls.py.

The invariants, which `uno_rules.testing.check_variant` checks:

1. Every card of the deck is in exactly one place, and `CardsMoved` events account for each change.
2. Until the game is over, each awaited seat has a legal action, and during a round is in play.
3. What is listed is accepted. Any other move is refused, and the state is untouched.
4. `step` is pure, and a state survives a save with the same future.
5. A view depends only on what its seat may know.
6. A step ends. An agenda that feeds itself is a `PluginError`, not a hang.
7. A running round has two teams in play. A seat has one place at most, and then holds no cards.
"""

from typing import Any

from .._model.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Choose,
    Draw,
    Join,
    Leave,
    Move,
    Pass,
    Play,
    Rename,
    Timeout,
)
from .._model.errors import IllegalActionError
from .._model.events import TimedOut
from . import (
    agenda,
    calls,
    penalties,
    people,
    piles,
    plays,
    table,  # noqa: F401 (it gives drafts their `table`)
    turn,
)
from .legality import UNSET, Unset, allowed_moves, check_seat, offers, usual_moves, without_uno
from .refusals import check_sender, checked
from .round import end_with_last_team, go_out
from .state import Draft, State, freeze, not_a_state, thaw

_BESIDE_THE_DECISION = frozenset({CallUno, Catch, Leave, Join, Rename})
_MOVES_IN_A_DRAW = 20


def step(state: State, action: Action, *, by: int | Unset | None = UNSET) -> State:
    """Return the state after this action. The same inputs give an equal result anywhere.

    :param by: For an action from the network, the sender's seat, or ``None`` for a spectator.
        Another seat's action or a host's action is then refused.
    :raises IllegalActionError: If the action is malformed or not allowed. ``state`` never changes.
    :raises SetupError: If ``state`` is not a `State`.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> uno.step(state, uno.Draw(0), by=0).phase
    'drawn'
    """
    if type(state) is not State:
        raise not_a_state(state)
    if by is not UNSET:
        check_sender(action, by)
    for listed in state._legal or ():
        if listed is action:  # it came straight from legal_actions, so it needs no check
            break
    else:
        action = checked(state, action)
        if isinstance(action, Move) and type(action) is not Play and without_uno(action) != action:
            return _with_a_call(state, without_uno(action))

    game: Any = thaw(state)
    advance(game, action)
    game.__class__ = State  # `freeze`, spelt out because every step comes through here
    after: State = game
    return after


def _with_a_call(state: State, move: Move) -> State:
    """Make a move that came with UNO. Unlike a play's, the call counts only for this step."""
    game = thaw(state)
    advance(game, move)
    if move.seat in game.catchable:
        calls.call_late(game, move.seat)
    return freeze(game)


def advance(game: Draft, action: Any) -> None:
    """Carry out an action that is known to be well-formed and, if it is a move, legal."""
    game.events = ()
    game.tick += 1
    kind = type(action)
    if kind in _BESIDE_THE_DECISION:
        _beside(game, action)
    elif kind is Timeout:
        _time_out(game, action)
    elif game.rules._hooks.extra_moves and _is_only_offered(game, action):
        _take_offer(game, action)
    else:
        _decide(game, action)


def settle(game: Draft) -> None:
    """Run effects and pass the turn, until a decision is pending or the game is over."""
    count, has_turn_ended, rules = 0, False, game.rules
    while game._pending is None and not game.winners:
        if len(game.in_play) == 1 or (rules._lookups.has_teams and game.is_one_team(game.in_play)):
            end_with_last_team(game)
        elif game._agenda or game._followups:
            count, has_turn_ended = count + 1, False
            agenda.run_next(game, count)
        elif rules._hooks.turn_ending and not has_turn_ended:
            has_turn_ended = True
            rules._hooks.turn_ending(table=game.table)
        elif not all(game.hands) and (seat := turn.gone_out(game)) is not None:
            go_out(game, seat)
        else:
            _next_turn(game)
    if game.catchable or game._call != "none":
        calls.end_step(game)


def _next_turn(game: Draft) -> None:
    calls.end_turn(game)
    if game._stacked or game._answered:
        penalties.drop(game)
    if game._played_on or game._chosen is not None:
        plays.forget_card(game)
    seat = turn.pass_on(game)
    if game.rules._hooks.turn_started:
        agenda.show_phase(game, "play", seat)
        agenda.schedule(game, (plays.TURN,))  # it waits for any effects that the hook adds
        game.rules._hooks.turn_started(table=game.table)
    else:
        agenda.ask(game, plays.TURN, seat)


def _decide(game: Draft, move: Move) -> None:
    pending = agenda.take_pending(game)
    try:
        pending.resolve(game, move)
    except Exception as error:
        game.rules._hooks.blame(pending.subject(), error)
    if game.rules._hooks.move_made:
        _announce(game, move)
    settle(game)


def _announce(game: Draft, move: Move) -> None:
    if game.rules._hooks.move_made:
        game.rules._hooks.move_made(table=game.table, move=move)


def _is_only_offered(game: Draft, move: Move) -> bool:
    return without_uno(move) not in usual_moves(game, move.seat)


def _take_offer(game: Draft, move: Move) -> None:
    offer = offers(game, move.seat)[without_uno(move)]
    if isinstance(move, CallUno):
        calls.call_early(game, move.seat)
    with agenda.interruption(game):
        game.table.then(*offer.effects)
    if isinstance(move, Play):
        if move.card not in game.rules._lookups.faces_of(game.hands[move.seat]):
            assert game.rules._hooks.extra_moves
            what = f"offers {move.card} with effects that take it from the hand."
            raise game.rules._hooks.extra_moves.fault(f"{what} Leave the card where it is.")
        plays.play_out_of_turn(game, move)
        _announce(game, move)
    else:
        with agenda.interruption(game):
            _announce(game, move)
        agenda.review(game)
    settle(game)


def _beside(game: Draft, action: CallUno | Catch | Leave | Join | Rename) -> None:
    if isinstance(action, Move):
        silent_seat = action.target if isinstance(action, Catch) else action.seat
        if silent_seat not in game.catchable:  # so it is legal only because a plugin offers it
            _take_offer(game, action)
            return
    with agenda.interruption(game):
        match action:
            case Leave(seat):
                people.leave(game, seat)
            case Join(name):
                people.join(game, name, may_be_late=action._may_be_late)
            case Rename(seat, name):
                people.rename(game, seat, name)
            case CallUno(seat):
                calls.call_late(game, seat)
            case Catch(seat, target):
                calls.catch(game, seat, target)
                piles.take_units(game, target, game.rules._lookups.catch_penalty, "penalty")
        if isinstance(action, Move):
            _announce(game, action)
    agenda.review(game)
    settle(game)


def _time_out(game: Draft, timeout: Timeout) -> None:
    seat = timeout.seat
    if check_seat(game, seat) not in game.awaited:
        waiting = f"{game.players[game.to_act]} (seat {game.to_act})"
        raise IllegalActionError(
            "not_your_turn", f"Only the player to act, {waiting}, can time out.", player=game.to_act
        )
    game.events += (TimedOut(seat),)
    if seat != game.to_act:  # it is one of several in a poll, which goes on
        _move_passively(game, timeout)
        return
    with agenda.as_one_decision(game):
        if isinstance(_move_passively(game, timeout), Draw):
            # Then comes phase `drawn`, and any prompts that a plugin's draw has.
            for _ in range(_MOVES_IN_A_DRAW):
                if not _is_drawing(game, seat):
                    break
                if isinstance(_move_passively(game, timeout), Play | Pass):
                    break


def _is_drawing(game: Draft, seat: int) -> bool:
    """After a `Draw`, whether the seat is still being asked about it."""
    is_running = game.round_winner is None and not game.winners
    return is_running and game.to_act == game.turn == seat and game.phase != "play"


def _move_passively(game: Draft, timeout: Timeout) -> Move:
    seat = timeout.seat
    legal, usual = allowed_moves(game, seat), usual_moves(game, seat)
    if moves := [move for move in legal if move in usual]:
        move = next((move for move in moves if isinstance(move, Draw | Pass | Accept)), moves[0])
        if isinstance(move, Choose) and type(move.choice) is int and not timeout._picks_first:
            move = _pick_the_next_player(game, seat, moves)
        _decide(game, move)
    else:  # only what a plugin offers is left
        move = next(move for move in legal if not isinstance(move, CallUno | Catch))
        _take_offer(game, move)
    return move


def _pick_the_next_player(game: Draft, seat: int, moves: list[Move]) -> Move:
    """Count from the seat that timed out, in the order of play, so that no seat is favoured."""
    offered = [m.choice for m in moves if isinstance(m, Choose) and isinstance(m.choice, int)]

    def distance(other: int) -> int:
        return ((other - seat) * game.direction - 1) % len(game.players)

    return Choose(seat, min(offered, key=distance))
