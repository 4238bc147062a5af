"""Record what a release does and saves: python tools/record_release.py VERSION COMMIT

The commit's own code writes tests/fixtures/releases/VERSION, and its example hosts write
tests/fixtures/stored_by_examples/VERSION. A file that is there already is never written again.
"""

import argparse
import functools
import importlib.util
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import attrs
import release_sample as sample

import uno_rules as uno
from uno_rules import effects, events
from uno_rules.testing import position

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
#: The folders of a release from which its packages are imported.
SOURCES = ("src", "examples/more_editions/src", "examples")
#: Sentences, hints for bots and the engine's own workings are free to change.
UNPINNED = {"rules", "question", "advice", "forbidden", "pending", "progress", "memory"}
#: Values to try for the options that list no choices. Others get their default plus one.
OPTION_VALUES = {
    "knock_out_at": [7],
    "fire_chance": [0.8],
    "burst": [[1, 2]],
    "see_partner": [True],
    "deflect_any_color": [True],
}
#: Base classes that no save can hold. Only their tags and keys are recorded.
NEVER_SAVED = {
    "Action",
    "Effect",
    "Prompt",
    "ChooseColor",
    "ChooseCard",
    "ChoosePlayer",
    "ChoosePlay",
    "Poll",
    "Race",
}


def subclasses(cls: type) -> Iterator[type]:
    yield cls
    for child in cls.__subclasses__():
        yield from subclasses(child)


def released_plugins() -> list[uno.Info]:
    """Those of the library and of more_editions, without any others that are installed."""
    release = Path(uno.__file__).parents[2]
    folders = [
        "src/uno_rules/variants",
        "src/uno_rules/house_rules",
        "examples/more_editions/src/uno_more_editions",
    ]
    names = {path.stem for folder in folders for path in (release / folder).glob("[a-z]*.py")}
    found = [info for info in uno.available() if info.name in names]
    if missing := names - {info.name for info in found}:
        sys.exit(f"Install the packages that declare these plugins: {sorted(missing)}")
    return found


def public_fields() -> sample.Fields:
    classes = [
        uno.State,
        uno.View,
        effects.Penalty,
        *subclasses(uno.Action),
        *subclasses(uno.Event),
        *subclasses(effects.Memory),  # an event may hold one
    ]
    return {
        cls.__name__: [
            f.name for f in attrs.fields(cls) if f.name[0] != "_" and f.name not in UNPINNED
        ]
        for cls in classes
    }


def setups() -> Iterator[dict[str, Any]]:
    """Each plugin by itself, then among others, and then with each value of each option."""
    rng = random.Random(0)
    editions = [info.name for info in released_plugins() if info.kind == "variant"]
    house_rules = [info.name for info in released_plugins() if info.kind == "house_rule"]

    def setup_with(name: str, others: int, options: dict[str, Any]) -> dict[str, Any]:
        for attempt in range(1000):  # some editions take few house rules, so ask for fewer in time
            chosen = [name, *rng.sample(house_rules, max(0, others - attempt // 20))]
            setup = {
                "players": rng.randint(2, 6),
                "variant": name if name in editions else rng.choice(editions),
                "house_rules": [rule for rule in dict.fromkeys(chosen) if rule in house_rules],
                "options": options,
                "hand_size": rng.choice([3, 4, None]),
                "seed": rng.randrange(10**6),
            }
            try:
                uno.new_game(**setup)
            except uno.SetupError:
                continue
            return setup
        sys.exit(f"No game can be set up with {name} and the options {options}.")

    for info in released_plugins():
        for others in (0, 1, 4):
            yield setup_with(info.name, others, {})
        for option in info.options:
            values = option.choices or OPTION_VALUES.get(option.name) or [option.default + 1]
            for value in values:
                yield setup_with(info.name, 0, {option.name: value})


def rare_setups(fields: sample.Fields) -> Iterator[dict[str, Any]]:
    """Other deals, in which a kind of card is played in a phase where no earlier game played it."""

    def plays_in(setup: dict[str, Any]) -> set[tuple[str, str]]:
        return {
            (before.state.phase, step.action.card.kind)
            for before, step in itertools.pairwise(sample.play(setup, fields))
            if isinstance(step.action, uno.Play) and not step.action.card.kind.isdigit()
        }

    usual = list(setups())
    seen = set().union(*map(plays_in, usual))
    for seed, setup in itertools.product(range(8), usual):
        other = setup | {"seed": seed}
        if new := plays_in(other) - seen:
            seen |= new
            yield other


def games(fields: sample.Fields) -> Iterator[dict[str, Any]]:
    for setup in [*setups(), *rare_setups(fields)]:
        yield {"setup": setup, "outcomes": sample.outcomes(sample.play(setup, fields), fields)}


def encodings(games: list[dict[str, Any]], fields: sample.Fields) -> Iterator[str]:
    for game in games:
        yield " ".join(map(sample.encoded, sample.play(game["setup"], fields)))


def plugins() -> dict[str, Any]:
    """What a short game may never show: the options' defaults, and what each card scores."""
    found = {}
    for info in released_plugins():
        found[info.name] = {"defaults": {option.name: option.default for option in info.options}}
        if info.kind == "variant":
            rules = uno.make_rules(info.name)
            found[info.name]["target_score"] = rules.target_score
            found[info.name]["points"] = {str(face): rules.points(face) for face in rules.faces}
    return found


def saved_classes() -> dict[str, tuple[type, str]]:
    """Each tag of the library and of its plugins, with its class and its keys."""
    from uno_rules._saves.codec import layout
    from uno_rules._saves.format import format_of
    from uno_rules.hosting import Room

    form = format_of(Room)
    classes = [*form.tags]
    classes += [
        cls
        for cls in subclasses(effects.Saveable)
        if "saved_as" in vars(cls) or is_of_more_editions(cls)
    ]
    return {layout(cls, form)[0]: (cls, " ".join(layout(cls, form)[1])) for cls in classes}


def is_of_more_editions(cls: type) -> bool:
    """attrs leaves a first draft of each class behind, which its module doesn't have."""
    module = sys.modules[cls.__module__]
    return module.__name__.startswith("uno_more_editions.") and vars(module)[cls.__name__] is cls


def saves_from_games(fields: sample.Fields) -> Iterator[str]:
    for setup in setups():
        start, *steps = sample.play(setup, fields)
        values = [uno.Record.of(start.state, [s.action for s in steps[:20] if not s.refusal])]
        for action, _, state, _ in steps:
            values += [action, state, uno.observe(state, state.to_act), *state.events]
            values.append(uno.observe(state, None))
        yield from map(uno.dumps, values)


def shortest_saves(texts: Iterable[str]) -> dict[str, dict[str, str]]:
    """For each tag and each of its keys, the shortest save with both. Some keys are optional."""
    shortest: dict[str, dict[str, str]] = {}
    for text in texts:
        for part in sample.tagged(json.loads(text)):
            by_key = shortest.setdefault(part["type"], {})
            for key in part:
                by_key[key] = min(by_key.get(key, text), text, key=len)
    return shortest


def example_of(cls: type) -> Any:
    """A value of a class that no game of the sample saves."""
    red = effects.Cards(color="red")
    about_a_seat = ["AnnounceSpeedPlay", "CallFor", "CameBack", "Refill", "SatOut", "SpendPower"]
    arguments = {name: [0] for name in about_a_seat} | {
        "AnnounceJump": [0],
        "Blocked": [1],
        "CardsShown": [1, 1, (uno.Card.parse("blue 1"),)],
        "Cancelled": [uno.Card.parse("red 1")],
        "Challengeable": [effects.Penalty(4), effects.Penalty(6)],
        "Discard": [red],
        "Flip": [None],
        "MayDiscard": [0, red, 2],
        "Move": [0],
        "NothingGiven": [0, 1],
        "OpeningAttack": [2],
        "PunishCatcher": [0, 1],
        "Replenish": [0, 5],
        "Send": ["next"],
        "ShowOrTake": [red, 2],
        "StandIn": ["target", "Choose a player.", (1, 2)],
        "Take": [2],
        "TakeCards": [2],
        "TakeUntil": [red],
        "WarEnded": [0],
    }
    return effects.TakeUntil(red) if cls is effects.Cards else cls(*arguments.get(cls.__name__, []))


def save_around(value: Any) -> str:
    """A save with this value in it. It is put in by hand, and the release reads and rewrites it."""
    from uno_rules._saves.codec import Codec

    if isinstance(value, uno.Action):
        return uno.dumps(value)
    hands = ["red 7, red 1, blue 2, green 7", "blue 1, red 3, green 2", "yellow 4, red 8"]
    *_, package, owner = type(value).__module__.split(".")
    variant = owner if package in ("variants", "uno_more_editions") else "classic"
    house_rules = ["seven_zero", owner] if package == "house_rules" else ["seven_zero"]
    fewest = uno.make_rules(variant).player_counts[0]
    hands += [f"yellow {number}, green {number}" for number in (1, 5, 8)][: max(0, fewest - 3)]
    start = position(hands, "red 6", variant=variant, house_rules=house_rules)
    asking = uno.step(start, uno.parse_action(start, 0, "red 7"))
    save, part = json.loads(uno.dumps(asking)), Codec().encode(value)
    if isinstance(value, effects.Effect):
        save["data"]["followups"] = [part]
    elif isinstance(value, uno.Event):
        save["data"]["events"] = [part]
    else:
        save["data"]["memory"] = [{"type": "Note", "seat": None, "value": part}]
    return uno.dumps(uno.loads(json.dumps(save)))


def saves_with_rare_keys() -> Iterator[str]:
    """These keys are optional, and no game of the sample has them."""
    from uno_rules._effects.parting import PartWith

    yield uno.dumps(uno.Record.of(uno.scenario(["red 1, blue 2", 3], "red 6", seed=1)))
    wilds = effects.Cards(wild=True)
    yield save_around(effects.Give(keep=1))
    yield save_around(effects.Discard(wilds, optional=True))
    yield save_around(effects.CatchUp(to=5))
    yield save_around(effects.Redraw(cards=wilds))
    numbers, actions = effects.Cards(number=True), effects.Cards(action=True)
    yield save_around(effects.Take(1, cards=numbers))
    yield save_around(effects.TakeUntil(actions, at_most=3))
    yield save_around(effects.Discard(actions, count=2))
    yield save_around(effects.Give(1, "you", cards=wilds, by="others"))
    yield save_around(effects.Steal(1, cards=wilds))
    yield save_around(effects.Redraw(count=2))
    yield save_around(effects.Penalty(0, until=wilds, at_most=5))
    yield save_around(effects.Penalty(1, per=wilds))
    yield save_around(PartWith(0, (1,), wilds))
    yield uno.dumps(events.Scored(0, 1, 1, counts_rounds=True))
    yield uno.dumps(uno.Timeout(0, picks_first=True))
    yield uno.dumps(uno.Choose(0, uno.Card.parse("red 1"), uno=True))


def saves(fields: sample.Fields, rooms: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    of_rooms = (json.dumps(room["save"]) for room in rooms)
    texts = itertools.chain(saves_from_games(fields), saves_with_rare_keys(), of_rooms)
    found, tags_by_save = shortest_saves(texts), {}
    for tag, (cls, _) in saved_classes().items():
        if tag not in NEVER_SAVED:
            chosen = found[tag].values() if tag in found else [save_around(example_of(cls))]
            for text in dict.fromkeys(chosen):
                tags_by_save.setdefault(text, []).append(tag)
    for text, tags in tags_by_save.items():
        entry = {"tags": tags, "save": json.loads(text)}
        if entry["save"]["kind"] == "state":
            entry["future"] = sample.outcomes(sample.future(uno.loads(text)), fields)
        yield entry


def write(path: Path, data: dict[str, Any] | list[Any]) -> None:
    """JSON with one entry on each line."""
    if isinstance(data, dict):
        lines, ends = [f"{json.dumps(key)}: {json.dumps(data[key])}" for key in data], "{}"
    else:
        lines, ends = [json.dumps(entry, separators=(",", ":")) for entry in data], "[]"
    path.write_text("\n".join([ends[0], ",\n".join(lines), ends[1], ""]), "utf-8")


def recorded(folder: Path, name: str, make: Callable[[], Any]) -> Any:
    """What this file holds. It is made only if it is missing."""
    path = folder / f"{name}.json"
    if not path.exists():
        data = make()
        write(path, data if isinstance(data, dict) else list(data))
        print(f"Wrote {path.relative_to(ROOT)}")
    return json.loads(path.read_text("utf-8"))


def record(version: str, commit: str) -> None:
    folder = FIXTURES / "releases" / version
    folder.mkdir(exist_ok=True)
    if not (folder / "commit.txt").exists():
        (folder / "commit.txt").write_text(f"{commit}\n")
    if (folder / "commit.txt").read_text().strip() != commit:
        sys.exit(f"{version} was recorded from another commit.")
    keep = functools.partial(recorded, folder)
    released = released_plugins()  # the plugins bring classes, so they come first
    keep("plugins", plugins)
    fields = keep("fields", public_fields)
    played = keep("games", lambda: games(fields))
    if version == "0.1.0":  # it has no encoding, and its saves are the fixtures of format 1
        return
    keep("encodings", lambda: encodings(played, fields))
    rooms = []
    if importlib.util.find_spec("uno_rules.hosting"):
        import release_examples
        import release_hosting

        editions = [info.name for info in released if info.kind == "variant"]
        keep("records", lambda: release_hosting.records(editions, fields))
        rooms = keep("rooms", lambda: release_hosting.rooms(editions, fields))
        examples = Path(uno.__file__).parents[2] / "examples"
        release_examples.record(examples, FIXTURES / "stored_by_examples" / version)
    keep("keys", lambda: {tag: keys for tag, (_, keys) in saved_classes().items()})
    keep("saves", lambda: saves(fields, rooms))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("commit")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.inside:
        record(arguments.version, arguments.commit)
        return 0
    commit = subprocess.check_output(
        ["git", "rev-parse", arguments.commit], cwd=ROOT, text=True
    ).strip()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src", "examples"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        paths = os.pathsep.join(str(Path(folder, source)) for source in SOURCES)
        environment = os.environ | {"PYTHONPATH": paths}
        return subprocess.call(
            [sys.executable, __file__, "--inside", arguments.version, commit], env=environment
        )


if __name__ == "__main__":
    sys.exit(main())
