"""Who sits where, and how a table is opened, set up and played again.

Each function returns a changed value, or raises the reason why it can't.
"""

import json
from collections.abc import Sequence

from store import Table, new_token
from words import Refused

import uno_rules as uno
from uno_rules.hosting import Member, MenuEntry, Room, Settings

#: Everyone at a table reads the same names, whatever their language, so bots have those of stars.
BOT_NAMES = (
    *("Vega", "Rigel", "Sirius", "Mira", "Altair", "Deneb", "Polaris", "Capella"),
    *("Lesath", "Naos", "Electra", "Hadar", "Izar", "Kochab", "Tarazed", "Wezen"),
)


def member_of(room: Room, user: str | None) -> Member | None:
    return next((member for member in room.members if user and member.user == user), None)


def seat_of(table: Table, user: str | None) -> int | None:
    """Return the user's seat, which in the lobby is their place in the list of members."""
    if table.state:
        return table.room.seat_of(user)
    member = member_of(table.room, user)
    return table.room.members.index(member) if member else None


def playing(room: Room) -> list[Member]:
    """The people who play a seat of the running game themselves."""
    if room.state is None or room.state.is_over:
        return []
    seated = [member for member in room.members if member.seat not in (None, *room.state.left)]
    return [member for member in seated if member.user and not member.stand_in]


def votes_to_stop(table: Table) -> tuple[list[Member], int]:
    """Who wants to stop the game, and how many it takes: most of those who are playing."""
    people = playing(table.room)
    return [member for member in people if member.user in table.stop_votes], len(people) // 2 + 1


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


def box_of(entry: MenuEntry) -> str:
    return f"{entry.kind} {entry.key}"


def chosen(settings: Settings, box: object, value: object, language: str) -> Settings:
    """Return the settings with this value in one box of the lobby's menu."""
    for entry in settings.menu(language):
        for choice in entry.choices if box == box_of(entry) else ():
            if json.loads(json.dumps(choice.value)) == value:
                if choice.settings is None:
                    raise uno.IllegalActionError("forbidden", "A clash.", reason=choice.why_not)
                return choice.settings
    raise uno.IllegalActionError("invalid_choice", "The menu has no such choice.")


def with_bot(room: Room, level: str = "normal") -> Room:
    taken = {member.name for member in room.members}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return room.add_bot(level, name=name)


def started(room: Room, now: float) -> Room:
    """Fill the seats that the rules still need with bots that stay, and deal."""
    for _ in range(room.lobby(now=now)["next_seats"].count(None)):
        room = with_bot(room)
    return room.start(now=now)


def replayed(
    table: Table, players: Sequence[str], user: str, now: float, *, at_once: bool
) -> Table:
    """Begin the next game. If someone has gone, it begins in the lobby, so others can join."""
    room, seat = table.room, table.room.seat_of(user)
    if seat is not None and not member_of(room, user):
        room = room.join(user, players[seat], now=now)
    if at_once and sum(member.seat is not None for member in room.members) == len(players):
        return Table(table.id, started(room, now))
    return Table(table.id, room, is_in_lobby=True)
