"""The tags and keys of stored rooms and chats. The rules of `_saves/format.py` hold here too."""

from .._saves.format import CORE, Format
from ._chat import Chat
from ._clock import Clock, Pace
from ._members import Member
from ._results import Placing
from ._room import Room
from ._settings import Settings

Room._format = Chat._format = Format(
    {
        **CORE.pinned,
        "Chat": (Chat, "room language active_at? votes_to_stop?"),
        "Room": (
            Room,
            "settings pace people state game secret clock question made is_seeded? result?",
        ),
        "Settings": (Settings, "rules"),
        "Pace": (Pace, "turn bot window deal strikes alertness stand_in?"),
        "Member": (
            Member,
            "id name wins seat level nickname strikes is_filler has_left stand_in? chosen_seat?",
        ),
        "Placing": (Placing, "id name place score has_won has_quit"),
        "Clock": (Clock, "asked_at bots_at safe_since"),
    },
    {**CORE.kinds, "room": Room, "chat": Chat},
)
