"""The values that describe a turn under way."""

from typing import Literal, TypeAlias

import attrs

from .._effects.base import Effect
from .._effects.penalties import Penalty
from .._model.cards import Card
from .._model.saveable import Saveable
from .decisions import Decision

#: Whether this turn's card came with "UNO". `calls.py` explains the four.
Call: TypeAlias = Literal["none", "silent", "said", "heard"]


@attrs.frozen
class PlayedOn(Saveable):
    """What a card was played on, and what its player kept: the evidence for a challenge."""

    top: Card
    color: str | None
    hand: tuple[Card, ...]


@attrs.frozen
class Origin(Saveable):
    """Where a pending sum comes from: the last penalty card, and who passed the sum on last."""

    card: Card
    #: What that card imposed; ``None`` if it is a Skip.
    penalty: Penalty | None
    sender: int


@attrs.frozen
class Progress(Saveable):
    """The public part of a turn under way. A view has it, so that `sample_state` can go on."""

    agenda: tuple[Effect | Decision, ...] = ()
    next: int | None = None
    stacked: int = 0
    call: Call = "none"
    played_on: PlayedOn | None = None
    barred: tuple[int, ...] = ()
    answered: Origin | None = None
    knocked_out: tuple[int, ...] = ()
    chosen: int | None = None
