"""A room as plain data for a page. Anyone may be sent it, so it has no card, seed or user's id."""

from typing import Any

import attrs

from .._saves.rule_sets import encode_rules
from ._draft import RoomDraft
from ._seating import next_seats

_SETTINGS = ("variant", "house_rules", "options", "hand_size", "target_score")


def lobby_data(room: RoomDraft, now: float) -> dict[str, Any]:
    rules, seats, deadline = room.settings.rules(), next_seats(room), room.deadline
    settings = encode_rules(rules)
    return {
        "game": room.game,
        "is_running": room._running() is not None,
        "seconds_left": None if deadline is None else max(deadline - now, 0.0),
        "settings": {key: settings[key] for key in _SETTINGS} | {"rounds": rules.rounds},
        "members": [_public_fields(member) for member in room.members],
        "next_seats": [member and member.name for member in seats],
        "next_teams": [[*team] for team in rules._lookups.teams[len(seats)]],
        "result": room.result and [_public_fields(placing) for placing in room.result],
    }


def _public_fields(value: attrs.AttrsInstance) -> dict[str, Any]:
    return attrs.asdict(value, filter=lambda field, _: not field.name.startswith("_"))
