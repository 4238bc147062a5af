"""What plugins remember between moves."""

from typing import ClassVar, Literal, TypeVar

import attrs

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


@attrs.frozen
class Note(Saveable):
    """A `Memory`, and the seat it is stored for."""

    seat: int | None
    value: Memory


def find_note(notes: tuple[Note, ...], kind: type[_M], seat: int | None) -> _M | None:
    if not isinstance(kind, type):
        raise SetupError(f"recall takes a subclass of Memory, not the instance {show(kind)}.")
    for note in notes:
        if note.seat == seat and type(note.value) is kind:
            return note.value
    return None
