"""The only writer of what the game waits for, and of the effects that have yet to run.

At any moment inside a step the game is in one of three states:

waiting   `pending` is a decision. `phase` and `to_act` show it, and `decision` has moved on.
running   `pending` is None, and effects run: first the `followups`, then the `agenda`. `phase` and
          `to_act` still show the decision that was answered last, or the turn that is beginning.
over      `pending` is None for good, and `phase` is ``game_over``.

Between steps a game is never running.
"""

import contextlib
from collections.abc import Iterator

from .._effects.base import Effect
from .._model.limits import MAX_EFFECTS_PER_STEP
from .decisions import Decision
from .state import Draft


def ask(game: Draft, decision: Decision, seat: int) -> None:
    if game._pending is not None:
        raise ValueError("another decision is pending; call table.cancel_pending() first")
    game._pending = decision
    game.phase = decision.phase
    game.to_act = seat
    game.decision += 1


def ask_on(game: Draft, decision: Decision, seat: int) -> None:
    """Wait for the rest of a poll. Hosts see a new decision only if another seat is to act."""
    game._pending = decision
    if seat != game.to_act:
        game.to_act = seat
        game.decision += 1


def take_pending(game: Draft) -> Decision:
    """Stop waiting, and return the decision that is being answered."""
    pending = game._pending
    assert pending is not None
    game._pending = None
    return pending


def show_phase(game: Draft, phase: str, seat: int) -> None:
    """Show the phase that is beginning, to the hooks that are called before anyone is asked."""
    game.phase = phase
    game.to_act = seat


def close(game: Draft, winner: int) -> None:
    cancel(game)
    show_phase(game, "game_over", winner)
    game.decision += 1


def schedule(game: Draft, effects: tuple[Effect | Decision, ...]) -> None:
    """Make these the agenda. They must be listed in the rules, because views show them."""
    game._agenda = effects


def add_followups(game: Draft, effects: tuple[Effect, ...]) -> None:
    game._followups = effects + game._followups


def cancel(game: Draft) -> None:
    game._pending = None
    game._agenda = game._followups = ()


def run_next(game: Draft, count: int) -> None:
    """Run the first effect that waits. It is number ``count`` of this step."""
    effect: Effect | Decision
    if game._followups:
        effect, game._followups = game._followups[0], game._followups[1:]
    else:
        effect, game._agenda = game._agenda[0], game._agenda[1:]
    if count > MAX_EFFECTS_PER_STEP:
        what = f"{type(effect).__name__} still runs after {count - 1} effects"
        cure = "Give whatever calls table.then a way to stop."
        raise game.rules._hooks.fault(effect, f"has an agenda that never ends: {what}. {cure}")
    try:
        if isinstance(effect, Decision):
            effect.begin(game)
        elif effect.apply(game.table) is not None:  # type: ignore[func-returns-value]
            raise ValueError("apply must return nothing; add effects with table.then")
    except Exception as error:
        game.rules._hooks.blame(effect, error)


@contextlib.contextmanager
def interruption(game: Draft) -> Iterator[None]:
    """Run the effects that the block adds at once. The decision and all behind it go on waiting."""
    pending, waiting = game._pending, game._followups
    game._followups = ()
    yield
    count = 0
    while game._followups and game._pending is pending:
        count += 1
        run_next(game, count)
    if game._pending is pending:
        game._followups = waiting


def review(game: Draft) -> None:
    """After something out of turn, give up a decision that can no longer be asked."""
    pending = game._pending
    if pending is None:
        return
    try:
        if game.round_winner is None and game.is_one_team(game.in_play):
            game._pending = None
        elif not pending.stands(game):
            game._pending = None
            pending.abandoned(game, game.to_act)
    except Exception as error:
        game.rules._hooks.blame(pending.subject(), error)


@contextlib.contextmanager
def as_one_decision(game: Draft) -> Iterator[None]:
    """However many decisions the block answers, hosts see the number move on by one."""
    before = game.decision
    yield
    game.decision = before + 1
