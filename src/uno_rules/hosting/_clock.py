"""How long a room waits, and for what.

A room keeps two times. A person's time runs from the moment when the decision began. The bots look
up once in each decision, after a pause, and again after each move of their own. They look up even
if none of them has a move, or the room's timing would tell of their hands.
"""

from collections.abc import Collection

import attrs

from .._engine.legality import offers
from .._engine.state import State
from .._engine.views import poll_in
from .._model.actions import Play
from .._model.errors import SetupError, show
from .._model.events import CardsMoved
from .._model.limits import MAX_COUNT
from .._model.numbers import whole
from ..bots import level
from ..bots._heuristic import check_alertness

_LONGEST_WAIT = 10**9
_LATEST_TIME = 10**14


def _check_seconds(name: str, value: object) -> None:
    is_in_range = isinstance(value, int | float) and 0 <= value <= _LONGEST_WAIT
    if isinstance(value, bool) or not is_in_range:
        raise SetupError(f"{name} must be a number of seconds, not {show(value)}.")


def checked_time(now: object) -> float:
    if isinstance(now, bool) or not isinstance(now, int | float) or not abs(now) < _LATEST_TIME:
        raise SetupError(f"now must be a time in seconds, such as time.time(), not {show(now)}.")
    return float(now)


@attrs.frozen
class Pace:
    """How long a room waits, in seconds.

    :raises SetupError: If a value is out of range, or there is no such level.

    >>> Room(pace=Pace(turn=30, bot=1)).pace.turn
    30
    """

    #: A person's time for a decision; ``None`` for no clock.
    turn: float | None = 60
    #: The bots' pause.
    bot: float = 1.5
    #: Their shortest pause while somebody can be caught, or a person could jump in. It is doubled
    #: in a race, and when a person has been handed a last card.
    window: float = 3
    #: The pause before a bot deals, in which people read the scores.
    deal: float = 6
    #: After so many timeouts in a row a person leaves; 0 for never.
    strikes: int = 3
    #: The chance that a bot notices a silent player, in place of its level's own.
    alertness: float | None = None
    #: With a level, a bot of that level stands in for whoever has timed out too often, and they
    #: stay in the game.
    stand_in: str | None = None

    def __attrs_post_init__(self) -> None:
        for name in ("bot", "window", "deal"):
            _check_seconds(name, getattr(self, name))
        if self.turn is not None:
            _check_seconds("turn", self.turn)
        whole("strikes", self.strikes, 0, MAX_COUNT)
        if self.alertness is not None:
            check_alertness(self.alertness)
        if self.stand_in is not None:
            level(self.stand_in)


def is_a_race(state: State) -> bool:
    poll = poll_in(state)
    return poll is not None and poll.is_race


def bots_pause(pace: Pace, state: State, people: Collection[int]) -> float:
    """How long the bots wait, at a table where people have these seats."""
    if state.round_winner is not None:
        return pace.deal
    if is_a_race(state) or any(was_handed_a_last_card(state, seat) for seat in people):
        return max(pace.bot, 2 * pace.window)
    if state.catchable or any(_could_jump_in(state, seat) for seat in people):
        return max(pace.bot, pace.window)
    return pace.bot


def was_handed_a_last_card(state: State, seat: int) -> bool:
    """Whether this seat can be caught for a card that it had no chance to say UNO for."""
    if seat not in state.catchable:
        return False
    moved = [e for e in state.events if isinstance(e, CardsMoved) and seat in (e.source, e.target)]
    return bool(moved) and moved[-1].reason != "play"


def _could_jump_in(state: State, seat: int) -> bool:
    """Whether the seat could play out of turn, if it held twins of the top card.

    Its real cards are left out of the question, or the length of the pause would give them away.
    """
    if state.rules._hooks.extra_moves is None or seat in state.awaited:
        return False
    hands = [*state.hands]
    hands[seat] = (state.top,) * len(hands[seat])
    imagined = attrs.evolve(state, hands=tuple(hands))
    return any(isinstance(move, Play) for move in offers(imagined, seat))


@attrs.frozen
class Clock:
    #: When the awaited decision began.
    asked_at: float = 0.0
    #: When the bots look up; ``None`` if they have, or there are none.
    bots_at: float | None = None
    #: The seats that could lately be caught, each with the time when that ended.
    safe_since: tuple[tuple[int, float], ...] = ()
