"""`uno-rules list`, `rules` and `check`: looking at what is installed."""

import argparse
import sys
from collections import Counter
from typing import Any

from .. import Card, Narrator, PluginError, Rules, SetupError, available
from .._model.errors import show
from .._model.numbers import whole
from .._plugins.discovery import find
from .._rules.combining import DEFAULT_VARIANT, make_rules
from .._text.explaining import ending
from ..testing import check_variant
from . import _common, _terminal


def add_commands(commands: _common.Commands) -> None:
    _common.add_command(commands, "list", list_plugins)
    for name, run in (("rules", show_rules), ("check", check)):
        parser = _common.add_command(commands, name, run)
        parser.add_argument(
            "name",
            metavar="NAME",
            help="an edition, or a house rule to put on --variant; "
            "one that isn't installed is written as module:object, or as module: for a module",
        )
        _common.add_setup_flags(parser, seed=run is check)
    _common.add_number_flag(parser, "--games", "how many", 10)
    about = "fail if one step takes longer (default: %(default)s)"
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS", help=about)


def list_plugins(arguments: argparse.Namespace) -> None:
    """Show the installed editions and house rules."""
    broken: list[PluginError] = []
    infos = available(broken.append)
    _terminal.print_table((i.name, i.kind.replace("_", " "), i.description) for i in infos)
    for error in broken:
        print(_terminal.printable(f"Broken: {error}"), file=sys.stderr)


def _plugin(name: str) -> object:
    """Import a plugin that is written as ``module:object``. Any other name stays as it is."""
    if ":" not in name:
        return name
    found = _common.imported("plugin", name)
    try:
        return found() if isinstance(found, type) else found
    except Exception as error:
        cure = "Name an instance of it instead."
        raise SetupError(
            f"{show(name)} can't be made without arguments: {error}. {cure}"
        ) from error


def _setup(arguments: argparse.Namespace) -> dict[str, Any]:
    setup, plugin = _common.setup_of(arguments), _plugin(arguments.name)
    variant, house_rules = _plugin(setup["variant"]), [*map(_plugin, setup["house_rules"])]
    info = find(plugin).info
    if info.kind != "variant":
        return setup | {"variant": variant, "house_rules": [plugin, *house_rules]}
    if variant != DEFAULT_VARIANT and find(variant).info != info:
        raise SetupError(f"{info.name} is an edition itself; --variant is for a house rule.")
    return setup | {"variant": plugin, "house_rules": house_rules}


def show_rules(arguments: argparse.Namespace) -> None:
    """Show a rule set's deck, points and options."""
    rules = make_rules(**_setup(arguments))
    for info in rules.plugins:
        print(_terminal.printable(f"{info.name}: {info.description}"))
    fewest, most = rules.players
    say = Narrator((), rules=rules)
    seats = f"{fewest} to {most} players, {rules.hand_size} cards each."
    print(say.paragraph(seats, ending(say, rules)))
    for title, rows in _deck_tables(rules).items():
        print(f"\n{title}")
        _terminal.print_table(rows)
    draw = " ".join(effect.sentence(say, rules) for effect in rules.draw_effects)
    print(_terminal.printable(f"\nA draw: {draw or 'Nothing happens.'}"))
    if options := [option for info in rules.plugins for option in info.options]:
        print()
        values = [
            (o.name, rules.options[o.name], ", ".join(map(str, o.choices)), o.description)
            for o in options
        ]
        _terminal.print_table([("Option", "Value", "Choices", ""), *values])


def _deck_tables(rules: Rules) -> dict[str, list[tuple[object, ...]]]:
    """Make a title and a table for each side of the deck. The manual shows these tables too."""
    sides = {"Deck": [card.face for card in rules.deck]}
    if backs := [card.back for card in rules.deck if card.back]:
        sides = {"First side": sides["Deck"], "Other side": backs}
    say = Narrator((), rules=rules)
    tables: dict[str, list[tuple[object, ...]]] = {}
    for side, faces in sides.items():
        alike: dict[tuple[object, ...], Counter[Card]] = {}
        for face in rules.sorted(faces):
            effects = say.explain(face, brief=True)
            alike.setdefault((face.kind, rules.points(face), effects), Counter())[face] += 1
        rows = []
        for (kind, points, does), copies in alike.items():
            colors = ", ".join(face.color or "wild" for face in copies)
            rows.append((kind, colors, copies.total(), points, does))
        title = f"{side}: {len(faces)} cards, {sum(map(rules.points, faces))} points"
        tables[title] = [("Kind", "Colours", "Count", "Points", "Effects"), *rows]
    return tables


def check(arguments: argparse.Namespace) -> None:
    """Run the conformance check."""
    setup = _setup(arguments)
    games = whole("--games", arguments.games, 1, 10**6)
    with _terminal.progress_bar(games) as progress:
        seed, limit = arguments.seed or 0, arguments.time_limit
        check_variant(games=games, seed=seed, time_limit=limit, progress=progress, **setup)
    plugins = [setup["variant"], *setup["house_rules"]]
    names = " + ".join(find(plugin).info.name for plugin in plugins)
    print(_terminal.printable(f"{names}: every invariant held in {arguments.games} games."))
