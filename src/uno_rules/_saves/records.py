"""Records: whole games, kept as a set-up and a list of actions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from .._engine.refusals import well_formed
from .._engine.setup import empty_game, first_deal
from .._engine.state import State, not_a_state
from .._engine.step import step
from .._model.actions import ANSWERS, HOST_ACTIONS, Action, CallUno, Catch
from .._model.errors import IllegalActionError, SetupError, show
from .._model.events import RoundStarted
from .._model.saveable import why_unsaveable
from .._rules.rules import Rules


def as_taken(action: Action) -> Action:
    """The action in a form that can be saved, if `step` would take it in another."""
    is_sound = type(action) in (*ANSWERS, *HOST_ACTIONS, CallUno, Catch)
    if is_sound and not why_unsaveable(action):
        return action
    try:
        return well_formed(action)
    except IllegalActionError:
        return action


def is_first_deal(state: State) -> bool:
    return state.tick == 0 and state.events[:1] == (RoundStarted(1, state.dealer),)


@attrs.frozen
class Record:
    """A game's set-up, the key of its shuffles, and its actions.

    As secret as a `State`, and saved like one.

    >>> start = uno.new_game(["Ann", "Bob"], seed=3)
    >>> record = uno.Record.of(start).add(uno.Draw(0))
    >>> [state.phase for state in record.replay()]
    ['play', 'drawn']
    """

    #: What was played.
    rules: Rules
    #: The names at the first deal.
    players: tuple[str, ...]
    #: The first dealer.
    dealer: int
    #: Everything that was passed to `step`, in order.
    actions: tuple[Action, ...] = attrs.field(repr=False)
    _key: str = attrs.field(repr=False)
    #: The first state, if its deal was arranged and so doesn't follow from the key.
    _arranged: State | None = attrs.field(default=None, repr=False)

    @classmethod
    def of(cls, start: State, actions: Iterable[Action] = ()) -> Record:
        """Make the record of a game from its first state, seeded or not, and the actions since.

        That state is the one that `new_game` or `scenario` returned.

        :raises SetupError: If ``start`` is not a first state, or ``actions`` are not actions.
        """
        if type(start) is not State:
            raise not_a_state(start)
        record = cls(start.rules, start.players, start.dealer, (), start._key)
        if not is_first_deal(start):
            first = "the state that new_game returned, or scenario"
            raise SetupError(f"A record begins with {first}, before any step.")
        if next(record.replay()) != start:
            record = attrs.evolve(record, arranged=start)
        if not isinstance(actions, Iterable):
            raise SetupError(f"actions must be a list of actions, not {show(actions)}.")
        return record.add(*actions)

    def add(self, *actions: Action) -> Record:
        """A record with these actions at its end. Add only those that `step` accepted.

        :raises SetupError: If one of them is not an `Action`.
        """
        for action in actions:
            if not isinstance(action, Action):
                raise SetupError(f"A record holds actions, not {show(action)}.")
        return attrs.evolve(self, actions=self.actions + tuple(map(as_taken, actions)))

    def replay(self) -> Iterator[State]:
        """The first deal, and then the state after each action.

        :raises IllegalActionError: On reaching an action that `step` refuses.
        """
        state = self._arranged
        if state is None:
            state = first_deal(empty_game(self.rules, self.players, self.dealer, self._key))
        yield state
        for action in self.actions:
            state = step(state, action)
            yield state
