"""What plugins remember between moves."""

from collections.abc import Sequence
from typing import ClassVar, Literal, TypeVar

import attrs

from .cards import Card
from .errors import SetupError, show
from .events import Say
from .saveable import Saveable

_M = TypeVar("_M", bound="Memory")


@attrs.frozen
class Memory(Saveable):
    """Subclass this for what a plugin stores with `Table.remember` and reads with ``recall``."""

    #: ``"round"`` is forgotten at the next deal; ``"game"`` never.
    lasts: ClassVar[Literal["round", "game"]] = "round"
    #: Only the seat it is stored for sees it in a view; stored for no seat, nobody does.
    private: ClassVar[bool] = False

    def sentence(self, say: Say, seat: int | None) -> str | None:
        """What front ends show to those who may see this, stored for ``seat``.

        By default, nothing.
        """
        return None

    def badge_sign(self) -> str:
        """A few characters that stand for `sentence` in a `Badge`. With none there is no badge."""
        return "◆"

    def cost_of(self, say: Say, card: Card) -> str:
        """What it would cost its seat to play this face now, as a sentence. By default, nothing."""
        return ""

    def picked_cards(self) -> Sequence[Card]:
        """The cards that its seat has picked so far, at a prompt that takes several."""
        return ()


@attrs.frozen
class Note(Saveable):
    """A `Memory` as its ``value``, and the ``seat`` that it is stored for, if any."""

    seat: int | None
    value: Memory


def find_note(notes: tuple[Note, ...], kind: type[_M], seat: int | None) -> _M | None:
    if not isinstance(kind, type):
        raise SetupError(f"recall takes a subclass of Memory, not the instance {show(kind)}.")
    for note in notes:
        if note.seat == seat and type(note.value) is kind:
            return note.value
    return None
