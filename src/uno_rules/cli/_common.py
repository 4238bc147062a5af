"""The flags and the helpers that several commands share."""

import argparse
import json
import os
import pkgutil
import re
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

from .. import SetupError, languages
from .._model.errors import show
from .._model.limits import MAX_SEATS
from .._rules.combining import DEFAULT_VARIANT, make_rules

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], None]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def add_number_flag(
    parser: argparse.ArgumentParser, flag: str, about: str, default: int | None = None
) -> None:
    about += "" if default is None else f" (default: {default})"
    parser.add_argument(flag, type=int, default=default, metavar="N", help=about)


def add_setup_flags(parser: argparse.ArgumentParser, *, seed: bool = True) -> None:
    add = parser.add_argument
    about = f"the edition (default: {DEFAULT_VARIANT})"
    add("--variant", default=DEFAULT_VARIANT, metavar="NAME", help=about)
    about = "a house rule; repeat it, or separate names with commas"
    flags = ("--house-rule", "--house-rules")
    add(*flags, action="extend", type=comma_separated, default=[], metavar="NAME", help=about)
    about = "a plugin's option"
    add("--option", action="append", type=_option, default=[], metavar="NAME=VALUE", help=about)
    add_number_flag(parser, "--hand-size", "the cards dealt to each player")
    add_number_flag(parser, "--target-score", "the score that ends the game")
    add_number_flag(parser, "--rounds", "play so many rounds, whatever the target")
    add("--single-round", action="store_true", help="let the first round decide the game")
    if seed:
        add("--seed", type=_seed, help="a number or text that fixes every shuffle")


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    about = f"one of {', '.join(languages())}"
    parser.add_argument("--language", default="en", metavar="CODE", help=about)


def setup_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Return the flags as `new_game`'s keywords, without the seed."""
    names = ("variant", "hand_size", "target_score", "single_round", "rounds")
    named = {name: getattr(arguments, name) for name in names}
    return named | {"house_rules": arguments.house_rule, "options": dict(arguments.option)}


def usual_players(setup: dict[str, Any]) -> int:
    """Return three, or the nearest number that the rules allow."""
    rules = make_rules(**setup)
    return min(rules.player_counts or rules.players, key=lambda count: abs(count - 3))


def imported(what: str, name: str) -> object:
    """Import ``module:object`` from an installed module, or from one in the current folder."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # It goes last, so that no stray file hides a real module.
    try:
        return pkgutil.resolve_name(name)
    except Exception as error:
        raise SetupError(f"The {what} {show(name)} can't be imported: {error}") from error


def comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def players(text: str) -> int | list[str]:
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", text) else comma_separated(text)


def _seed(text: str) -> int | str:
    if re.search("[\ud800-\udfff]", text):
        raise SetupError(f"The seed {show(text)} has bytes that are no text. Use another.")
    return int(text) if re.fullmatch(r"-?[0-9]{1,1000}", text) else text


def _option(text: str) -> tuple[str, object]:
    name, equals, value = map(str.strip, text.partition("="))
    if not equals:
        raise argparse.ArgumentTypeError("write it as NAME=VALUE, as in burst=3,8")
    as_json = value.lower().replace("none", "null").strip("()[]")
    try:
        return name, json.loads(f"[{as_json}]" if "," in value else as_json)
    except (ValueError, RecursionError):
        return name, value


def named_players(arguments: argparse.Namespace, name: Callable[[int], str]) -> int | list[str]:
    """Return the players that were asked for. If that was a count, ``name`` names each seat."""
    count = usual_players(setup_of(arguments)) if arguments.players is None else arguments.players
    if isinstance(count, int) and 2 <= count <= MAX_SEATS:
        return [name(seat) for seat in range(count)]
    return count
