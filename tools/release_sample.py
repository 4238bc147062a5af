"""Seeded games, and digests of all that is public at each of their steps.

`record_release.py` runs this on a release, and tests/releases on today's code. A digest covers only
the classes and fields that the release had, and no sentence. So additions and new wording pass.
"""

import functools
import hashlib
import json
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import uno_rules as uno

STEPS = 100
Fields = dict[str, list[str]]  # by the name of a class
card_text = functools.cache(str)


class Step(NamedTuple):
    action: uno.Action | None  # None for the deal
    refusal: str | None
    state: uno.State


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


def play(setup: dict[str, Any], fields: Fields) -> Iterator[Step]:
    state, rng = uno.new_game(**setup), random.Random(setup["seed"])
    yield Step(None, None, state)
    for _ in range(STEPS):
        if state.is_over:
            return
        action, refusal = next_action(state, rng, fields), None
        try:
            state = uno.step(state, action)
        except uno.IllegalActionError as error:
            refusal = error.code
        yield Step(action, refusal, state)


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


def outcome(step: Step, fields: Fields) -> str:
    """A digest of the state, of every seat's moves, and of one view. The viewers take turns."""
    state = step.state
    seats = range(len(state.players))
    moves = tuple(uno.legal_actions(state, seat) for seat in seats)
    view = uno.observe(state, [*seats, None][state.tick % (len(seats) + 1)])
    return digest(released_part((step.refusal, state, moves, view), fields))


@functools.lru_cache(maxsize=8)
def encodings(rules: uno.Rules, players: int) -> list[Any]:
    from uno_rules.encoding import Encoding  # it needs NumPy, and the outcomes don't

    return [Encoding(rules, players, version=version) for version in (0, 1)]


def encoded(step: Step) -> str:
    """A digest of what a policy reads and may answer, in both versions of the encoding."""
    state = step.state
    view = uno.observe(state, state.to_act)
    arrays = []
    for encoding in encodings(state.rules, len(state.players)):
        arrays.append(encoding.observation(view).astype("<f4").tobytes().hex())
        arrays.append(encoding.action_mask(view).tobytes().hex())
        arrays.append([(number, type(m).__name__) for number, m in encoding.moves(view).items()])
    return digest(arrays)


def future(state: uno.State, fields: Fields) -> str:
    """Digests of the next steps of a game that was loaded."""
    rng, digests = random.Random(0), []
    while not state.is_over and len(digests) < 12:
        action = pick(rng, uno.legal_actions(state))
        state = uno.step(state, action)
        digests.append(outcome(Step(action, None, state), fields))
    return " ".join(digests)


def tagged(data: Any) -> Iterator[dict[str, Any]]:
    """Every object in a save that has a tag."""
    if isinstance(data, dict):
        if "type" in data:
            yield data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from tagged(item)
