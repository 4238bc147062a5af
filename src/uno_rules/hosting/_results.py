"""How a game ended for each of those who were dealt in."""

from collections.abc import Sequence

import attrs

from .._engine.state import State
from ._members import Member, User, user_of


@attrs.frozen
class Placing:
    """One line of a room's `~Room.result`."""

    _id: str | None = attrs.field(repr=False)
    #: Their name in that game.
    name: str
    #: Their place, counted from 1. Equal scores share one, as in 1, 2, 2, 4, and so do partners.
    place: int
    #: Their score when the game ended.
    score: int
    #: Whether they won. Nobody wins a game that was stopped.
    has_won: bool
    #: Whether they left or were removed, and didn't come back. All who did share the last place.
    has_quit: bool

    @property
    def user(self) -> User | None:
        """The host's id for this person; ``None`` for a bot."""
        return user_of(self._id)


def placings(state: State, people: Sequence[Member]) -> tuple[Placing, ...]:
    ids = {member.seat: member._id for member in people}
    ranks, last_place = state.ranks, len(state.players) - len(state.left) + 1
    found = [
        Placing(
            id=ids.get(seat),
            name=name,
            place=last_place if seat in state.left else ranks[seat],
            score=state.scores[seat],
            has_won=seat in state.winners and seat not in state.left,
            has_quit=seat in state.left,
        )
        for seat, name in enumerate(state.players)
    ]
    return tuple(sorted(found, key=lambda placing: placing.place))
