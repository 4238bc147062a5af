"""Reading the rooms that version 0.2.0 of this bot stored. A new bot doesn't need this file."""

import logging
from typing import Any

import uno_rules as uno
from uno_rules.hosting import Chat, Room, Settings


def chat_from(data: dict[str, Any]) -> Chat:
    language, edition, house_rules, bots = data["settings"]
    room = Room(Settings(edition, house_rules=house_rules), pace=Chat().room.pace)
    most = max(room.settings.rules().player_counts)

    # JSON made text of the members' ids, but the seats still show which were integers.
    ids = {str(user): user for user in data["seats"] if user is not None}
    members = [(ids.get(user, user), nickname) for user, nickname in data["members"].items()]
    for user, nickname in members[:most]:
        room = room.join(user, nickname, now=0)
    for _, nickname in members[most:]:  # the lobby chose a smaller edition after they had joined
        logging.warning("Room %r has no seat for %r.", data["id"], nickname)
    for _ in range(min(bots, most - len(members))):
        room = room.add_bot(language=language)

    if data["state"] is not None:
        if not data["members"].keys() <= ids.keys():
            raise ValueError("A member has no seat.")
        room = room.adopt(uno.loads(data["state"], uno.State), data["seats"], now=0)
    return Chat(room, language=language)
