"""Seeded games, and digests of all that is public at each of their steps.

`record_release.py` runs this on a release, and tests/releases on today's code. A digest covers only
the classes and fields that the release had, and no sentence. So additions and new wording pass.
"""

import functools
import hashlib
import json
import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import uno_rules as uno

STEPS = 100
Fields = dict[str, list[str]]  # by the name of a class
card_text = functools.cache(str)


class Step(NamedTuple):
    action: uno.Action | None  # None for the deal
    refusal: str | None
    state: uno.State
    #: Whether the action is a choice of a seat, made in place of a timeout.
    is_a_stand_in: bool = False


def pick(rng: random.Random, items: Any) -> Any:
    """Of a generator's methods, only `random` gives the same results on every Python."""
    return items[int(rng.random() * len(items))]


def next_action(state: uno.State, rng: random.Random, fields: Fields) -> uno.Action:
    """Mostly a play. Sometimes it is another move, one out of turn, or a host's action."""
    seat = pick(rng, range(len(state.players)))
    luck = rng.random()
    if luck < 0.04:
        actions = [uno.Timeout(state.to_act), uno.Leave(seat), uno.Join(f"Guest {state.tick}")]
        if "Rename" in fields:
            actions.append(uno.Rename(seat, f"Renamed {state.tick}"))
        return pick(rng, actions)
    moves = uno.legal_actions(state)
    if luck < 0.3:
        return pick(rng, uno.legal_actions(state, seat) or moves)
    return pick(rng, [move for move in moves if isinstance(move, uno.Play)] or moves)


def seats_offered(state: uno.State, seat: int) -> list[uno.Choose]:
    """The answers to a prompt at which this seat has to pick a seat."""
    moves = uno.legal_actions(state, seat)
    if any(isinstance(move, uno.Pass) for move in moves):
        return []
    return [move for move in moves if isinstance(move, uno.Choose) and type(move.choice) is int]


def as_first_saved(join: uno.Join) -> uno.Action:
    """Only a join from an old save can enter a low-score game after its first round."""
    data = {"type": "Join", "name": join.name}
    return uno.loads(json.dumps({"format": 1, "kind": "action", "data": data}), uno.Action)


def play(setup: dict[str, Any], fields: Fields) -> Iterator[Step]:
    """Which seat a timeout picks differs between releases, so the first is chosen in its place."""
    state, rng = uno.new_game(**setup), random.Random(setup["seed"])
    yield Step(None, None, state)
    for _ in range(STEPS):
        if state.is_over:
            return
        action, refusal = next_action(state, rng, fields), None
        stand_ins = seats_offered(state, action.seat) if isinstance(action, uno.Timeout) else []
        action = stand_ins[0] if stand_ins else action
        if isinstance(action, uno.Join) and "low_score" in setup["house_rules"]:
            action = as_first_saved(action)
        try:
            state = uno.step(state, action)
        except uno.IllegalActionError as error:
            refusal = error.code
        yield Step(action, refusal, state, bool(stand_ins))


def released_part(value: Any, fields: Fields) -> Any:
    """The value as plain data, without the fields and the kinds of event that came later."""
    if isinstance(value, uno.Card):
        return card_text(value)
    if isinstance(value, tuple):
        return [
            released_part(item, fields)
            for item in value
            if type(item).__name__ in fields or not isinstance(item, uno.Event)
        ]
    name = type(value).__name__
    if name in fields:
        return [name, *(released_part(getattr(value, field), fields) for field in fields[name])]
    return value


def digest(data: Any) -> str:
    """It is short, but a change would have to slip past every later step as well."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:4]


def viewer(state: uno.State) -> int | None:
    """The seats and a spectator take turns."""
    viewers = [*range(len(state.players)), None]
    return viewers[state.tick % len(viewers)]


def outcome(step: Step, fields: Fields) -> str:
    """A digest of the state, of every seat's moves, and of one view."""
    state = step.state
    moves = tuple(uno.legal_actions(state, seat) for seat in range(len(state.players)))
    view = uno.observe(state, viewer(state))
    return digest(released_part((step.refusal, state, moves, view), fields))


@functools.lru_cache(maxsize=8)
def encoding_for(rules: uno.Rules, players: int) -> Any:
    from uno_rules.encoding import Encoding  # it needs NumPy, and the outcomes don't

    return Encoding(rules, players, version=1)


def encoded(step: Step) -> str:
    """A digest of what a policy reads and may answer."""
    state = step.state
    view, encoding = uno.observe(state, state.to_act), encoding_for(state.rules, len(state.players))
    observation = encoding.observation(view).astype("<f4").tobytes().hex()
    moves = [(number, type(move).__name__) for number, move in encoding.moves(view).items()]
    return digest([observation, encoding.action_mask(view).tobytes().hex(), moves])


def future(state: uno.State) -> Iterator[Step]:
    """The next steps of a game that was loaded."""
    rng = random.Random(0)
    for _ in range(12):
        if state.is_over:
            return
        action = pick(rng, uno.legal_actions(state))
        state = uno.step(state, action)
        yield Step(action, None, state)


def outcomes(steps: Iterable[Step], fields: Fields) -> str:
    return " ".join(outcome(step, fields) for step in steps)


def replayed(record: uno.Record, fields: Fields) -> list[str]:
    """A digest of each state of a record."""
    return [digest(released_part(state, fields)) for state in record.replay()]


def room_facts(room: Any, fields: Fields) -> dict[str, Any]:
    """Who is in a room, and what they play. When its bots move is free to change."""
    rules = room.settings.rules()
    return {
        "members": [[m.user, m.name, m.seat, m.level, m.wins] for m in room.members],
        "rules": [rules.variant, *rules.house_rules],
        "numbers": [rules.hand_size, rules.target_score, rules.rounds],
        "game": room.game,
        "state": room.state and digest(released_part(room.state, fields)),
    }


def first_deal(room: Any, fields: Fields) -> str:
    """A digest of the game that an empty room deals to two people."""
    room = room.join(1, "Ann", now=0).join(2, "Bob", now=0).start(now=0)
    return digest(released_part(room.state, fields))


def room_of(host: Any) -> Any:
    """A chat's room, or a room itself."""
    return getattr(host, "room", host)


def after_call(host: Any, call: list[Any], now: float, fields: Fields) -> str:
    """A digest of a room or a chat after a call, which is a method's name and its arguments."""
    method, *arguments = call
    return digest(room_facts(room_of(getattr(host, method)(*arguments, now=now)), fields))


def tagged(data: Any) -> Iterator[dict[str, Any]]:
    """Every object in a save that has a tag."""
    if isinstance(data, dict):
        if "type" in data:
            yield data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from tagged(item)
