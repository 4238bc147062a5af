"""Records, rooms and chats as a release stores them, with what must still be true of each.

`record_release.py` runs this on a release. Bots play in the rooms, but only before they are stored,
so nothing that is recorded depends on what a later bot would choose.
"""

import itertools
import json
import random
from collections.abc import Callable, Iterator
from typing import Any

import release_sample as sample

import uno_rules as uno
from uno_rules.hosting import Chat, Pace, Room, Settings

Entry = dict[str, Any]
PEOPLE = {1: "Ann", "1": "Zoë"}  # an integer and a text are different users
ATTEMPTS = 300
#: Rules with a prompt that picks a seat, and the phase of that prompt.
SEAT_PROMPTS = [
    ({"variant": "classic", "house_rules": ["seven_zero"]}, "target"),
    ({"variant": "classic", "options": {"extra_wilds": "swap"}}, "target"),
    ({"variant": "classic", "house_rules": ["seven_zero", "teams"]}, "target"),
    ({"variant": "pocket_pizza", "house_rules": ["swap_pack"]}, "target"),
    ({"variant": "flip", "house_rules": ["seven_zero"]}, "target"),
    ({"variant": "no_mercy"}, "target"),
    ({"variant": "all_wild"}, "target"),
    ({"variant": "attack"}, "target"),
    ({"variant": "flex"}, "target"),
    ({"variant": "party"}, "target"),
    ({"variant": "party"}, "point"),
]


def usual_move(state: uno.State, seat: int, rng: random.Random) -> uno.Move:
    moves = uno.legal_actions(state, seat)
    return sample.pick(rng, [move for move in moves if isinstance(move, uno.Play)] or moves)


def played(rules: uno.Rules, players: int, seed: int) -> Iterator[tuple[uno.State, uno.Action]]:
    """Each state and the action that follows it. Whoever has to pick a seat runs out of time."""
    players = min(count for count in rules.player_counts if count >= players)
    state, rng = uno.new_game(players, rules, seed=seed), random.Random(seed)
    while not state.is_over:
        seat = sample.pick(rng, state.awaited)
        chance = 0.05 if len(state.awaited) == 1 else 0.5
        is_idle = sample.seats_offered(state, seat) or rng.random() < chance
        action = uno.Timeout(seat) if is_idle else usual_move(state, seat, rng)
        yield state, action
        state = uno.step(state, action)


def record_entry(name: str, steps: list[Any], fields: sample.Fields) -> Entry:
    record = uno.Record.of(steps[0][0], [action for _, action in steps])
    states = " ".join(sample.replayed(record, fields))
    return {"name": name, "save": json.loads(uno.dumps(record)), "states": states}


def until_seats_are_picked(rules: uno.Rules, phase: str) -> list[Any]:
    """A short game with a timeout in this phase, at which the next seat is not the lowest."""
    for seed in range(ATTEMPTS):
        steps = list(itertools.islice(played(rules, 4, seed), 60))
        for number, (state, action) in enumerate(steps):
            is_the_moment = (state.phase, state.direction, action.seat) == (phase, 1, 2)
            if is_the_moment and sample.seats_offered(state, action.seat):
                return steps[: number + 12]
    raise SystemExit(f"Nobody picks a seat in the phase {phase} of {rules}.")


def records(editions: list[str], fields: sample.Fields) -> Iterator[Entry]:
    for edition in editions:
        steps = list(itertools.islice(played(uno.make_rules(edition), 3, 0), 50))
        yield record_entry(edition, steps, fields)
    for setup, phase in SEAT_PROMPTS:
        name = "+".join([setup["variant"], *setup.get("house_rules", [])])
        steps = until_seats_are_picked(uno.make_rules(**setup), phase)
        yield record_entry(f"{name}-timeouts-{phase}", steps, fields)
    for edition, players in (("junior", 2), ("junior", 3), ("express", 2)):
        rules = uno.make_rules(edition, rounds=3)
        shortest = min((list(played(rules, players, seed)) for seed in range(20)), key=len)
        yield record_entry(f"{edition}-3-rounds-{players}-players", shortest, fields)


def lobby(settings: Settings, seed: int | None) -> Room:
    room = Room(settings, seed=seed)
    for user, name in PEOPLE.items():
        room = room.join(user, name, now=0)
    return room.add_bot("easy").add_bot("normal")


def played_until(
    is_wanted: Callable[[Room], Any], settings: Settings, *, seeded: bool
) -> tuple[Room, float]:
    """A room and the time. Its people sometimes run out of time, but never lose their seats."""
    for seed in range(ATTEMPTS):
        room, now = lobby(settings, seed if seeded else None).start(now=1000.0), 1000.0
        rng = random.Random(seed)
        while not room.state.left:
            if is_wanted(room):
                return room, now
            if room.state.is_over:
                break
            users = [user for user in PEOPLE if room.seat_of(user) in room.state.awaited]
            if users and rng.random() < 0.95:
                move = usual_move(room.state, room.seat_of(users[0]), rng)
                room = room.play(users[0], move, now=now)
            else:
                room = room.tick(now := room.due)
    raise SystemExit(f"No room with {settings} comes to the wanted moment.")


def awaits_a_person(room: Room) -> bool:
    return room.state.tick > 15 and room.deadline is not None


def is_amid_a_poll(room: Room) -> bool:
    """Somebody has answered, and a person has yet to."""
    return awaits_a_person(room) and 1 < len(room.state.awaited) < len(room.state.in_play)


def a_person_is_silent(room: Room) -> bool:
    return room.seat_of(1) in room.state.catchable


def a_person_has_won(room: Room) -> bool:
    return room.seat_of(1) in room.state.winners


def presses(host: Room | Chat, now: float) -> Iterator[list[Any]]:
    """The buttons that make a move. For a chat, they are those that it shows."""
    room = sample.room_of(host)
    for user, name in PEOPLE.items():
        if room.state is None or room.seat_of(user) is None:
            continue
        if host is room:
            yield from (["press", user, room.token(m)] for m in room.view(user).legal_actions)
            continue
        shown = [*host.messages, *host.hear(user, name, "/hand", now=now).messages]
        for token in dict.fromkeys(b.token for message in shown for b in message.buttons):
            state = host.press(user, name, token, now=now).room.state
            if state and state.tick == room.state.tick + 1:
                yield ["press", user, name, token]


def room_entry(
    name: str, host: Room | Chat, now: float, fields: sample.Fields, *calls: list[Any]
) -> Entry:
    room = sample.room_of(host)
    calls = (*presses(host, now), *calls)
    return {
        "name": name,
        "save": json.loads(uno.dumps(host)),
        "now": now,
        "facts": sample.room_facts(room, fields),
        "deadline": room.deadline,
        "language": getattr(host, "language", None),
        "calls": [[call, sample.after_call(host, call, now, fields)] for call in calls],
        "future": room.state and sample.outcomes(sample.future(room.state), fields),
    }


def lobbies(fields: sample.Fields) -> Iterator[Entry]:
    """Only a seeded room has to deal the cards that it would have."""
    for edition, house_rules in (("classic", ["stacking"]), ("flip", ["seven_zero"])):
        settings = Settings(edition, house_rules=house_rules)
        entry = room_entry(f"{edition}-lobby-seeded", lobby(settings, 7), 0, fields, ["start"])
        yield entry | {"seed": 7, "deal": sample.first_deal(Room(settings, seed=7), fields)}
    settings = Settings("classic", options={"extra_wilds": "swap"}, hand_size=5, rounds=3)
    yield room_entry("lobby-unseeded", lobby(settings, None), 0, fields, ["join", 3, "Cy"])
    yield room_entry("chat-empty", Chat(), 0, fields, ["hear", 3, "Cy", "/join"])
    chat = Chat(lobby(Settings("party"), 7), language="fr").hear(3, "Cy", "/join", now=0)
    tokens = [button.token for message in chat.messages for button in message.buttons]
    calls = [["press", 3, "Cy", token] for token in tokens if token.startswith(("start", "leave"))]
    yield room_entry("chat-lobby-seeded", chat, 0, fields, *calls)


def rooms(editions: list[str], fields: sample.Fields) -> Iterator[Entry]:
    yield from lobbies(fields)
    moments = [(edition, "running", awaits_a_person) for edition in editions]
    for edition in ("party", "party", "spin", "spin", "team_play", "team_play"):
        moments.append((edition, "poll", is_amid_a_poll))
    moments += 2 * [("express", "silence", a_person_is_silent)]
    moments += 2 * [("pocket_pizza", "finished", a_person_has_won)]
    for number, (edition, moment, is_wanted) in enumerate(moments):
        is_a_chat, seeded = number % 2 == 1, number % 3 != 0
        settings = Settings(edition, rounds=1 if moment == "finished" else None)
        host, now = played_until(is_wanted, settings, seeded=seeded)
        if is_a_chat:
            host = Chat(host, language="de" if seeded else "en").hear(1, "Ann", "/score", now=now)
        name = f"{edition}-{moment}-{type(host).__name__.lower()}-{'' if seeded else 'un'}seeded"
        yield room_entry(name, host, now, fields)
    won, now = played_until(a_person_has_won, Settings("express", rounds=1), seeded=True)
    yield room_entry("winner-has-left", won.leave(1, now=now), now, fields, ["join", 1, "Ann"])
    yield room_entry("second-game", won.start(now=now), now, fields)
    yield room_entry("before-the-second-game", won, now, fields, ["start"])
    if hasattr(Room, "sit"):
        yield from services(fields)


def services(fields: sample.Fields) -> Iterator[Entry]:
    """Chosen seats, stand-ins and a vote to stop, which rooms have had since 0.4.0."""
    seated = lobby(Settings("classic"), 7).sit(1, 2)
    yield room_entry("lobby-with-a-chosen-seat", seated, 0, fields, ["start"])
    running, now = played_until(awaits_a_person, Settings("classic"), seeded=True)
    running = running.resumed(now, pace=Pace(stand_in="normal"))
    covered = running.leave(1, now=now, stand_in="easy")
    yield room_entry("stand-in", covered, now, fields, ["join", 1, "Ann"])
    yield room_entry("vote-to-stop", Chat(running).hear(1, "Ann", "/stop", now=now), now, fields)
    yield room_entry("stopped", running.stop(now=now), now, fields)
