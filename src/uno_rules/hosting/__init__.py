"""All that lies between `step` and a playable table: seats, names, clocks, bots and a lobby.

There is no input, no output and no clock here. A host passes in what happened and the time, gets a
new value back, stores it, and announces what changed.
"""

from . import _format  # noqa: F401 (it lets `dumps` and `loads` take rooms and chats)
from ._chat import Chat
from ._clock import Pace
from ._members import Member, User
from ._menu import MenuChoice, MenuEntry
from ._messages import Button, Message
from ._results import Placing
from ._room import Room
from ._settings import Settings

__all__ = [
    "Button",
    "Chat",
    "Member",
    "MenuChoice",
    "MenuEntry",
    "Message",
    "Pace",
    "Placing",
    "Room",
    "Settings",
    "User",
]
