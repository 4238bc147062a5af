"""The form of a game that can run plugins' code.

The owners hand plugins ``game.table``, and the table calls the owners. So the owners know only the
base class `Game`, and this module, which comes after them all, supplies the table.
"""

from __future__ import annotations

from collections.abc import Callable

from .copying import copier
from .game import COPIED, Board, Game
from .table import Table


class RunningGame(Game):
    __slots__ = ()

    @property
    def table(self) -> Table:
        return Table(self)


#: The game in which a step goes on from this state. It shares all the state's tuples.
thaw: Callable[[Board], Game] = copier(RunningGame, COPIED, cleared=["_legal"])
