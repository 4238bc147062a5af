"""Who sits where, and how a table is opened, set up and played again.

Each function returns a changed value, or raises the reason why it can't.
"""

import json

import attrs
from store import Table, lobby_of, new_token
from words import Refused

import uno_rules as uno
from uno_rules.hosting import Member, Room, Settings


def member_of(room: Room, user: str | None) -> Member | None:
    return next((member for member in room.members if user and member.user == user), None)


def seat_of(room: Room, user: str | None) -> int | None:
    """Return the user's seat, which in the lobby is their place in the list of members.

    Someone who leaves after the game has ended has no seat any more.
    """
    member, seat = member_of(room, user), room.seat_of(user)
    if room.state is None:
        return room.members.index(member) if member else None
    return seat if member or seat in room.state.left else None


def opened(variant: object, house_rules: object, language: str) -> Table:
    """Open an empty table. If the rules don't combine, the refusal is about the first at fault."""
    kinds = {info.name: info.kind for info in uno.available()}
    names = [variant, *house_rules] if isinstance(house_rules, list) else [None]
    found = [isinstance(name, str) and kinds.get(name) for name in names]
    if found != ["variant"] + ["house_rule"] * (len(set(map(str, names))) - 1):
        raise Refused("There is no such edition or house rule.")
    try:
        settings = Settings(variant, house_rules=names[1:])
    except (uno.SetupError, uno.PluginError):
        settings = Settings(variant)
        for name in names[1:]:
            settings = chosen(settings, f"house_rule {name}", True, language)
    return Table(new_token(), Room(settings))


def chosen(settings: Settings, box: object, value: object, language: str) -> Settings:
    """Return the settings with this value in one box of the lobby's menu."""
    for entry in settings.menu(language):
        for choice in entry.choices if box == f"{entry.kind} {entry.key}" else ():
            if json.loads(json.dumps(choice.value)) == value:
                if choice.settings is None:
                    raise uno.IllegalActionError("forbidden", "A clash.", reason=choice.why_not)
                return choice.settings
    raise uno.IllegalActionError("invalid_choice", "The menu has no such choice.")


def replayed(table: Table, user: str, language: str, now: float, *, at_once: bool) -> Table:
    """Begin the next game. If someone has gone, it begins in the lobby, so others can join."""
    room, state = table.room, table.room.state
    if not member_of(room, user):
        room = room.join(user, state.players[room.seat_of(user)], now=now)
    if at_once and sum(member.seat is not None for member in room.members) == len(state.players):
        room = room.start(now=now, language=language)
    else:
        members = [(member.user, member.level or member.name) for member in room.members]
        room = lobby_of(room.settings, members, language).resumed(now, pace=room.pace)
    return attrs.evolve(table, room=room, game=table.game + 1)
