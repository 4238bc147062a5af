"""Opponents of three strengths, which slip up as people do."""

import random
from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

from .._engine.legality import without_uno
from .._engine.views import View, poll_in
from .._model.actions import CallUno, Catch, Move
from .._model.errors import SetupError, show, suggest
from ._advice import advised
from ._heuristic import call_or_catch, check_alertness, is_running_dry
from ._random import moves_of
from ._sense import careless_bot, casual_bot
from ._trying import best_move

LevelName: TypeAlias = Literal["easy", "normal", "hard"]


@attrs.frozen
class Level:
    """A bot from `level`. Call it with a view and a generator, like any other."""

    #: ``"easy"``, ``"normal"`` or ``"hard"``.
    name: LevelName
    #: The chance that it notices a silent player, or a card to jump in with. Pass it to `react`.
    alertness: float
    _think: Callable[[View, random.Random], Move] = attrs.field(repr=False)
    #: The chance that it makes any natural move instead.
    _whim: float = attrs.field(repr=False)
    #: The chance that it forgets to say UNO with its card.
    _forgetfulness: float = attrs.field(repr=False)

    def __call__(self, view: View, rng: random.Random) -> Move:
        moves = moves_of(view, rng)
        if advice := advised(view):
            return advice
        if urgent := call_or_catch(view):
            if rng.random() < self.alertness:
                return urgent
            unaware = tuple([move for move in moves if not isinstance(move, CallUno | Catch)])
            view = attrs.evolve(view, legal_actions=unaware or moves)
        # Random moves can keep a round going for ever once the piles run dry, or in a poll.
        may_lapse = not (is_running_dry(view) or poll_in(view))
        think = careless_bot if may_lapse and rng.random() < self._whim else self._think
        move = think(view, rng)
        return without_uno(move) if rng.random() < self._forgetfulness else move


_LEVELS = {
    "easy": Level("easy", 0.15, think=casual_bot, whim=0.9, forgetfulness=1 / 3),
    "normal": Level("normal", 0.7, think=casual_bot, whim=0.03, forgetfulness=0.1),
    "hard": Level("hard", 1.0, think=best_move, whim=0, forgetfulness=0),
}
#: The names of the levels, the weakest first.
LEVELS = tuple(_LEVELS)


def level(name: LevelName | str, *, alertness: float | None = None) -> Level:
    """Return the bot of this level: ``"easy"``, ``"normal"`` or ``"hard"``.

    :param alertness: A chance from 0 to 1, in place of the level's own.
    :raises SetupError: If there is no such level, or the alertness is out of range.

    >>> import random
    >>> view = uno.observe(uno.new_game(2, seed=3), 0)
    >>> level("normal")(view, random.Random(1)) in view.legal_actions
    True
    """
    plain = name.strip().lower() if isinstance(name, str) else ""
    if plain not in _LEVELS:
        raise SetupError(f"There is no level {show(name)}. {suggest(plain, _LEVELS)}")
    if alertness is None:
        return _LEVELS[plain]
    check_alertness(alertness)
    return attrs.evolve(_LEVELS[plain], alertness=alertness)
