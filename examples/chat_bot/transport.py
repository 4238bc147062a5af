"""What the bot needs from a chat service."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol


class User(NamedTuple):
    id: int | str  # the service's own, which never changes
    name: str  # a nickname, which can change and need not be unique


class Button(NamedTuple):
    label: str
    data: str  # goes to `Bot.on_press` when the button is pressed


class Transport(Protocol):
    """Texts and labels are plain text, and they contain names that users chose.

    These two methods are the place to escape the service's markup and to turn off its mentions.
    A text has at most 2,000 characters before it is escaped.
    """

    def send_room(self, room: str, text: str, buttons: Sequence[Button] = ()) -> None:
        """Post a message that everyone in the room sees."""

    def send_private(self, room: str, user: Any, text: str, buttons: Sequence[Button] = ()) -> None:
        """Send a message about this room that only the user with this `User.id` sees."""
