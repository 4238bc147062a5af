"""Words for writing a game as a test."""

import functools
import inspect
import pkgutil
import random
import subprocess
import sys
import types
from pathlib import Path

import pytest

import uno_rules as uno
from uno_rules import house_rules, variants
from uno_rules.testing import position

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
EVERY_EDITION = [info.name for info in uno.available() if info.kind == "variant"]
# Other installed plugins, such as the examples', have tests of their own.
BUILT_IN = {module.name for package in (variants, house_rules) for module in pkgutil.iter_modules(package.__path__)}
EDITIONS = [name for name in EVERY_EDITION if name in BUILT_IN]
HOUSE_RULES = [info.name for info in uno.available() if info.name in BUILT_IN and info.kind == "house_rule"]
# 24 cards, none playable on a red 6: one more is a knock-out in No Mercy.
CROWDED = ", ".join(2 * [f"{color} {number}" for color in ("blue", "green") for number in (1, 2, 3, 4, 5, 8)])
HOST = {"leave": uno.Leave, "timeout": uno.Timeout}


def accepts(variant, rules, players=None):
    try:
        counts = uno.make_rules(variant, house_rules=rules).player_counts
    except uno.SetupError:
        return False
    return players is None or players in counts


def combinable(variant, rules, players):
    """These house rules, without those that clash with the edition, the table or an earlier one."""
    kept = []
    for rule in rules:
        if accepts(variant, [*kept, rule], players):
            kept.append(rule)
    return kept


@functools.cache
def mix(variant):
    """House rules for three players: the lively ones, and this edition's share of all the others."""
    share = HOUSE_RULES[EDITIONS.index(variant) :: len(EDITIONS)]
    return tuple(combinable(variant, dict.fromkeys([*share, "stacking", "seven_zero", "jump_in"]), 3))


def at(*hands, top="red 3", variant="classic", **setup):
    """A position whose players have names."""
    return position(hands, top, variant=variant, players=["Ann", "Bob", "Cy", "Di"][: len(hands)], **setup)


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


def asked(state, seat=None):
    view = uno.observe(state, state.to_act if seat is None else seat)
    return uno.Narrator(state.players, rules=state.rules).question(view)


def wander(state, seed, steps):
    """The states of a random game that prefers plays, and sometimes moves out of turn."""
    rng = random.Random(seed)
    yield state
    while not state.is_over and state.tick < steps:
        moves = uno.legal_actions(state, rng.randrange(len(state.players))) or uno.legal_actions(state)
        state = uno.step(state, rng.choices(moves, [8 if isinstance(m, uno.Play) else 1 for m in moves])[0])
        yield state


def keeps_all_of(new, old):
    """A later version may add keys, and must change nothing else."""
    if isinstance(old, dict):
        if str(old.get("object")).startswith("uno_rules."):  # a built-in plugin is now saved by its name alone
            old = old | {"object": None}
        return isinstance(new, dict) and all(key in new and keeps_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(keeps_all_of, new, old))
    return type(new) is type(old) and new == old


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
