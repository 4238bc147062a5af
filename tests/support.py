"""Words for writing a game as a test."""

import inspect
import random
import subprocess
import sys
import types
from pathlib import Path

import pytest

import uno_rules as uno

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
EDITIONS = ["pocket_pizza", "classic", "flip", "no_mercy", "all_wild", "attack"]
HOUSE_RULES = "stacking seven_zero jump_in draw_to_match force_play no_bluffing auto_pass low_score".split()  # noqa: SIM905
ALLOWED = {
    "pocket_pizza": HOUSE_RULES,
    "classic": HOUSE_RULES,
    "flip": HOUSE_RULES,
    "no_mercy": ["jump_in", "low_score"],
    "all_wild": ["stacking", "low_score"],
    "attack": ["seven_zero", "jump_in", "low_score"],
}
# 24 cards, none playable on a red 6: one more is a knock-out in No Mercy.
CROWDED = ", ".join(2 * [f"{color} {number}" for color in ("blue", "green") for number in (1, 2, 3, 4, 5, 8)])
HOST = {"leave": uno.Leave, "timeout": uno.Timeout}


def action(state, line):
    """Read "0 red 5", "1 leave" or "join Ann"."""
    first, text = line.split(maxsplit=1)
    if first == "join":
        return uno.Join(text)
    return HOST[text](int(first)) if text in HOST else uno.parse_action(state, int(first), text)


def play(state, *lines):
    for line in lines:
        state = uno.step(state, action(state, line))
    return state


def refusal(state, move, **sender):
    """The code with which a move is refused."""
    move = action(state, move) if isinstance(move, str) else move
    with pytest.raises(uno.IllegalActionError) as caught:
        uno.step(state, move, **sender)
    return caught.value.code


def hand(state, seat):
    return ", ".join(sorted(str(card.face) for card in state.hands[seat]))


def sizes(state):
    return tuple(map(len, state.hands))


def waiting(state):
    return state.to_act, state.phase


def listed(state, *seat):
    return [str(move) for move in uno.legal_actions(state, *seat)]


def cards_of(state):
    return sorted(map(str, sum(state.hands, state.draw_pile + state.discard_pile + state.aside)))


def told(state, viewer=None, **how):
    return [uno.describe(event, state.players, viewer=viewer, **how) for event in state.events]


def wander(state, seed, steps):
    """The states of a random game that prefers plays, and sometimes moves out of turn."""
    rng = random.Random(seed)
    yield state
    while not state.is_over and state.tick < steps:
        moves = uno.legal_actions(state, rng.randrange(len(state.players))) or uno.legal_actions(state)
        state = uno.step(state, rng.choices(moves, [8 if isinstance(m, uno.Play) else 1 for m in moves])[0])
        yield state


def plugin(name="mine", **hooks):
    """A module with these functions as its hooks; a generator is a wrapper."""
    module = types.ModuleType(name)
    for hook, function in hooks.items():
        setattr(module, hook, uno.hookimpl(wrapper=inspect.isgeneratorfunction(function))(function))
    return module


def on_red_one(*effects, name="mine"):
    return plugin(name, uno_card_effects=lambda card: list(effects) if str(card) == "red 1" else None)


def python(*arguments, program=sys.executable, **how):
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=False, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(package, target):
    """Build a package and install it into a folder of its own, offline."""
    python("-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "-t", target, package)
