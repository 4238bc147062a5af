"""What a chat says, cut to fit both Telegram and Discord."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

import attrs

from .._model.cards import Card
from ._members import User

LONGEST_TEXT = 2000
LONGEST_LABEL = 80
MOST_BUTTONS = 25


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"


@attrs.frozen
class Button:
    """A button beneath a `Message`."""

    #: Plain text of at most 80 characters.
    label: str = attrs.field(converter=_shortened, repr=False)
    #: What to pass to `Chat.press`: at most 40 of ``A-Za-z0-9_-``.
    token: str


@attrs.frozen(repr=False)
class Message:
    """Something that a chat has to say."""

    #: The one user who may see it; ``None`` for everyone.
    to: User | None
    #: Plain text of at most 2,000 characters. It has users' names in it, so escape any markup.
    text: str
    #: At most 25.
    buttons: tuple[Button, ...] = ()
    #: In a message to everyone, a new top card, for a host that sends pictures.
    card: Card | None = None

    def __repr__(self) -> str:
        """Leave out what a private message says, since that may be somebody's hand."""
        if self.to is None:
            return f"<Message to everyone: {self.text!r}>"
        return f"<Message to {self.to!r}>"


def fitted(drafts: Iterable[Message]) -> Iterator[Message]:
    """One message for each reader, unless its text must be split. The last part has the buttons."""
    by_reader: dict[User | None, list[Message]] = {}
    for message in drafts:
        by_reader.setdefault(message.to, []).append(message)
    for reader, messages in by_reader.items():
        *earlier, last = _parts([message.text for message in messages])
        yield from (Message(reader, text) for text in earlier)
        buttons = next((message.buttons for message in reversed(messages) if message.buttons), ())
        card = next((message.card for message in messages if message.card), None)
        yield Message(reader, last, buttons, card)


def _parts(texts: Sequence[str]) -> list[str]:
    parts: list[str] = []
    for whole_line in "\n".join(texts).split("\n"):
        for line in textwrap.wrap(whole_line, LONGEST_TEXT):
            if parts and len(parts[-1]) + len(line) < LONGEST_TEXT:
                parts[-1] += f"\n{line}"
            else:
                parts.append(line)
    return parts
