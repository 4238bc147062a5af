"""What a seat can tell of the others' hands, beyond their sizes."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .._engine.state import State
from .._engine.views import View
from .._model.cards import Card
from .._model.events import CardsMoved, NothingDrawn, TurnPassed


class Clues(NamedTuple):
    #: The seats whose cards it knows. Seeing their backs is enough, since a back belongs to only
    #: one or two faces.
    known: Collection[int]
    #: By seat, faces that it seems not to hold, since it drew when it could have played them.
    lacking: Mapping[int, frozenset[Card]]
    #: By seat, how many cards it kept after its last turn. A player's best cards go first, so
    #: these are less dangerous than any that have come since.
    kept: Sequence[int]


def clues_in(view: View) -> Clues:
    """A view tells only of the last step, so cards that came before that count as kept."""
    kept = [*view.hand_sizes]
    for event in view.events:
        if isinstance(event, CardsMoved) and isinstance(event.target, int):
            kept[event.target] -= 0 if event.reason == "draw" else event.count
    known = [seat for seat, hand in enumerate(view.hands) if hand or view.backs[seat]]
    return Clues(known, lacking(view), kept)


def lacking(board: State | View) -> dict[int, frozenset[Card]]:
    """A seat that has just drawn, and played nothing, seems to lack the cards that fit."""
    seats = []
    for event in board.events:
        if isinstance(event, TurnPassed | NothingDrawn):
            seats.append(event.seat)
        elif isinstance(event, CardsMoved) and event.reason == "play":
            return {}
        elif isinstance(event, CardsMoved) and event.reason == "draw":
            seats += [event.target] if isinstance(event.target, int) else []
    return dict.fromkeys(seats, board.rules._lookups.matching[board.top.face, board.color])


def handed_to(state: State, giver: int) -> list[int]:
    """The seats that got this seat's whole hand in the last step."""
    moved = [event for event in state.events if isinstance(event, CardsMoved)]
    targets = [e.target for e in moved if e.source == giver and e.reason == "exchange"]
    return [target for target in targets if isinstance(target, int)]
