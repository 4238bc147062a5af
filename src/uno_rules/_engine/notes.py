"""The only writer of what plugins remember."""

from .._model.memory import Memory, Note
from .._model.saveable import plugin_tag
from .state import Draft


def remember(game: Draft, value: Memory, seat: int | None) -> None:
    forget(game, type(value), seat)
    notes = [*game._memory, Note(seat, value)]
    # They are kept in a fixed order, since the order of storing could be a secret.
    notes.sort(key=lambda note: (plugin_tag(type(note.value)), str(note.seat)))
    game._memory = tuple(notes)


def forget(game: Draft, kind: type[Memory], seat: int | None) -> None:
    kept = [note for note in game._memory if note.seat != seat or type(note.value) is not kind]
    game._memory = tuple(kept)


def start_round(game: Draft) -> None:
    game._memory = tuple([note for note in game._memory if note.value.lasts == "game"])
