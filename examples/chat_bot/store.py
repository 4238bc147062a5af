"""One JSON file for each room. The files show every hand, so keep the folder private."""

import hashlib
import json
import logging
import os
from pathlib import Path
from typing import NamedTuple

import uno_rules as uno
from uno_rules.hosting import Chat

from .old_rooms import chat_from


class Group(NamedTuple):
    id: str  # the service's own
    chat: Chat


def tag(text: str) -> str:
    """A short stand-in for any text, which is safe in a file's name and in a button's data."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:14]


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder

    def save(self, group: Group) -> None:
        """Replace the file in one step, so that a crash leaves the old room or the new one."""
        path = self.folder / f"{tag(group.id)}.json"
        with path.with_suffix(".tmp").open("w", encoding="utf-8") as file:
            json.dump({"id": group.id, "chat": uno.dumps(group.chat)}, file)
            file.flush()
            os.fsync(file.fileno())
        path.with_suffix(".tmp").replace(path)

    def load(self) -> tuple[dict[str, Group], set[str]]:
        """Return the rooms by the tags of their ids, and the tags of the damaged ones."""
        groups, damaged = {}, set()
        for path in self.folder.glob("*.json"):
            try:
                groups[path.stem] = read(path)
            except Exception:
                logging.exception("%s can't be loaded. Mend it or remove it, and restart.", path)
                damaged.add(path.stem)
        return groups, damaged


def read(path: Path) -> Group:
    data = json.loads(path.read_text("utf-8"))
    if tag(data["id"]) != path.stem:
        raise ValueError("The file belongs to another room.")
    return Group(data["id"], uno.loads(data["chat"], Chat) if "chat" in data else chat_from(data))
