"""One JSON file for each room. The files show every hand, so only their owner can read them."""

import contextlib
import hashlib
import json
import logging
import os
import re
from pathlib import Path
from typing import NamedTuple

import uno_rules as uno
from uno_rules.hosting import Chat

from .old_rooms import chat_from

ROOM_OR_DRAFT = re.compile(r"[0-9a-f]{14}\.(json|tmp)")


class Group(NamedTuple):
    id: str  # the service's own
    chat: Chat
    paused_for: float = 0  # the seconds by which the room's clock is behind the bot's
    former_id: str | None = None  # which the buttons from before a move still name


def tag(text: str) -> str:
    """A short stand-in for any text, which is safe in a file's name and in a button's data."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:14]


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        close_to_others(folder)

    def save(self, group: Group) -> None:
        """Replace the file in one step, so that a crash leaves the old room or the new one."""
        path = self.folder / f"{tag(group.id)}.json"
        draft = path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)  # only a new file takes the mode that is asked for
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(group._asdict() | {"chat": uno.dumps(group.chat)}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    def remove(self, room_id: str) -> None:
        (self.folder / f"{tag(room_id)}.json").unlink(missing_ok=True)

    def load(self) -> tuple[dict[str, Group], set[str]]:
        """Return the rooms by the tags of their ids, and the tags of the damaged ones."""
        groups, damaged = {}, set()
        for path in self.folder.glob("*.json"):
            try:
                groups[path.stem] = read(path)
            except Exception:
                logging.exception("%s can't be loaded. Mend it or remove it, and restart.", path)
                damaged.add(path.stem)
        for group in [*groups.values()]:
            if group.former_id is not None:  # a crash in a move can leave the room in both files
                groups.pop(tag(group.former_id), None)
        return groups, damaged


def close_to_others(folder: Path) -> None:
    """Take away other accounts' access to the rooms that are there already.

    A folder that holds anything else, or that is somebody else's, is not ours to close.
    """
    entries = list(folder.iterdir())
    ours = [path for path in entries if ROOM_OR_DRAFT.fullmatch(path.name) and path.is_file()]
    for path in ours:
        path.chmod(path.stat().st_mode & 0o700)
    if ours == entries:
        with contextlib.suppress(PermissionError):
            folder.chmod(folder.stat().st_mode & 0o700)


def read(path: Path) -> Group:
    data = json.loads(path.read_text("utf-8"))
    if tag(data["id"]) != path.stem:
        raise ValueError("The file belongs to another room.")
    chat = uno.loads(data["chat"], Chat) if "chat" in data else chat_from(data)
    return Group(data["id"], chat, float(data.get("paused_for", 0)), data.get("former_id"))
