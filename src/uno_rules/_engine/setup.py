"""From a host's arguments to a rule set and a first deal."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .._values.errors import PluginError, SetupError, show, suggest
from .._values.info import Option
from .._values.limits import MAX_DECK, MAX_OPTIONS, MAX_PLUGINS, MAX_SCORE
from .._values.names import folded, why_not_a_name
from .._values.randomness import make_key
from .._values.state import State
from .agenda import settle
from .plugins import Plugin, find
from .round import start_round
from .rules import Rules, resolve
from .table import Table, freeze

DEFAULT_VARIANT = "pocket_pizza"


def new_game(
    players: int | Sequence[str],
    variant: object = DEFAULT_VARIANT,
    *,
    house_rules: Iterable[object] = (),
    seed: int | str | None = None,
    options: Mapping[str, object] | None = None,
    hand_size: int | None = None,
    target_score: int | None = None,
    dealer: int | None = None,
    single_round: bool = False,
    reverse_skips: bool | None = None,
) -> State:
    """Deal round 1.

    :param players: A count, or names that differ by more than case and spacing.
    :param variant: The edition: the name of an installed plugin, or a plugin object such as a module.
    :param house_rules: More names or plugin objects. A later one overrides an earlier one.
    :param seed: Fixes every shuffle of the game. Without one the deal is unguessable.
    :param options: Values for the options that the plugins declare.
    :param hand_size: The cards dealt to each player, instead of the edition's number.
    :param target_score: The score that ends the game, instead of the edition's.
    :param dealer: The first dealer. By default the last seat, so that seat 0 starts.
    :param single_round: Let the first round decide the game.
    :param reverse_skips: Whether changing direction also skips when two are in play.
    :raises SetupError: If an argument is wrong, or the rules don't combine.
    :raises PluginError: If a plugin is faulty.
    """
    rules = make_rules(
        variant,
        house_rules=house_rules,
        options=options,
        hand_size=hand_size,
        target_score=target_score,
        single_round=single_round,
        reverse_skips=reverse_skips,
    )
    return first_deal(empty_table(rules, players, dealer, checked_key(seed)))


def make_rules(
    variant: object = DEFAULT_VARIANT,
    *,
    house_rules: Iterable[object] = (),
    options: Mapping[str, object] | None = None,
    hand_size: int | None = None,
    target_score: int | None = None,
    single_round: bool = False,
    reverse_skips: bool | None = None,
    **unknown: object,
) -> Rules:
    """The rule set that `new_game` would play with these arguments: to check a lobby's choices, or show a deck."""
    for name in unknown:
        known = ("house_rules", "options", "hand_size", "target_score", "single_round", "reverse_skips")
        raise SetupError(f"There is no set-up argument {show(name)} here. {suggest(name, known)}")
    if isinstance(house_rules, str | bytes | set | frozenset) or not isinstance(house_rules, Iterable):
        raise SetupError(f"house_rules must be a list of names or plugins, not {show(house_rules)}.")
    plugins = plugins_for(find(variant), [find(wanted) for wanted in _at_most(house_rules)])
    return rules_for(plugins, options, hand_size, target_score, single_round, reverse_skips)


def plugins_for(variant: Plugin, house_rules: Sequence[Plugin]) -> tuple[Plugin, ...]:
    """Every plugin of a rule set, in order."""
    for info in (plugin.info for plugin in house_rules):
        if info.kind == "variant":
            raise SetupError(f"{info.name!r} is a variant, not a house rule. Pass it as variant=.")
    return (*editions(variant), *house_rules)


def rules_for(
    plugins: tuple[Plugin, ...],
    options: object,
    hand_size: object,
    target_score: object,
    single_round: object,
    reverse_skips: object,
) -> Rules:
    declared, usual = _combined(plugins)
    if not isinstance(single_round, bool) or not isinstance(reverse_skips, bool | None):
        raise SetupError("single_round and reverse_skips must be True or False.")
    return resolve(
        plugins,
        _option_values(declared, {} if options is None else options),
        usual["players"],
        usual["hand_size"] if hand_size is None else whole("hand_size", hand_size, 1, MAX_DECK),
        usual["target_score"] if target_score is None else whole("target_score", target_score, 1, MAX_SCORE),
        single_round,
        usual["reverse_skips"] if reverse_skips is None else reverse_skips,
    )


def whole(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise SetupError(f"{name} must be a whole number from {least} to {most}, not {show(value)}.")
    return value


def checked_key(seed: object) -> str:
    if isinstance(seed, bool) or not isinstance(seed, int | str | None):
        raise SetupError(f"seed must be a whole number or text, not {show(seed)}.")
    return make_key(seed)


def run_seed(seed: int | str | None) -> int | str:
    """The seed of a run of games, from which each game's own is made by adding text."""
    checked_key(seed)
    if isinstance(seed, str) and not seed.isprintable():
        raise SetupError(f"The seed of a run must be printable, unlike {show(seed)}.")
    if isinstance(seed, int) and seed.bit_length() > 1024:
        raise SetupError("The seed of a run has at most 1024 bits.")
    return make_key(None)[:32] if seed is None else seed


def empty_table(rules: Rules, players: object, dealer: object, key: str) -> Table:
    """Seat the players, with the whole deck in the draw pile."""
    names = _seated(rules, players)
    seats = len(names)
    first = seats - 1 if dealer is None else whole("dealer", dealer, 0, seats - 1)
    return Table(rules, names, ((),) * seats, (0,) * seats, draw_pile=rules.deck, dealer=first, key=key)


def first_deal(table: Table, *, shuffle: bool = True) -> State:
    rules, seats = table.rules, len(table.players)
    if not can_deal(rules, seats):
        raise SetupError(
            f"The {len(rules.deck)} cards of {rules.variant} can't deal {rules.hand_size} each to {seats} players "
            f"and turn one up. Use a hand_size of at most {(len(rules.deck) - 1) // seats}."
        )
    start_round(table, tuple(range(seats)), shuffle=shuffle)
    settle(table)
    return freeze(table)


def can_deal(rules: Rules, seats: int) -> bool:
    return seats * rules.hand_size < len(rules.deck)


def _seated(rules: Rules, players: object) -> tuple[str, ...]:
    if isinstance(players, str | bytes | bool) or not isinstance(players, int | Sequence):
        raise SetupError(f"players must be a count or a list of names, not {show(players)}.")
    count = players if isinstance(players, int) else len(players)
    if not rules.players[0] <= count <= rules.players[1]:
        fewest, most = rules.players
        raise SetupError(f"{rules.variant} is for {fewest} to {most} players, not {show(count)}.")
    if isinstance(players, int):
        return tuple([f"Player {seat}" for seat in range(count)])
    check_names(players)
    return tuple(map(str, players))


def check_names(names: Iterable[Any]) -> None:
    seen = set()
    for name in names:
        if why := why_not_a_name(name):
            raise SetupError(why)
        if folded(name) in seen:
            raise SetupError(f"The name {show(name)} is used twice. Names must differ by more than case.")
        seen.add(folded(name))


def _at_most(house_rules: Iterable[object]) -> Iterable[object]:
    for index, wanted in enumerate(house_rules):
        if index == MAX_PLUGINS // 2:
            raise SetupError(f"A game takes at most {MAX_PLUGINS // 2} house rules.")
        yield wanted


def editions(variant: Plugin) -> list[Plugin]:
    """The variant, after the editions that it builds on."""
    if variant.info.kind != "variant":
        raise SetupError(
            f"{variant.info.name!r} is a house rule, not a variant. "
            "Put it in house_rules=[...], or give it kind='variant' in uno_info."
        )
    chain = [variant]
    while (wanted := chain[0].info.base) is not None:
        fault = f"The plugin {chain[0].info.name!r} has a wrong base in uno_info."
        try:
            base = find(wanted)
        except SetupError as error:
            raise PluginError(f"{fault} {error}") from error
        if base.info.kind != "variant" or base in chain:
            raise PluginError(f"{fault} {base.info.name!r} must be a variant, and one that doesn't build on this one.")
        chain.insert(0, base)
    return chain


@functools.lru_cache(maxsize=128)
def _combined(plugins: tuple[Plugin, ...]) -> tuple[dict[str, Option], dict[str, Any]]:
    """Check that the plugins go together; return their options and their settings."""
    by_name: dict[str, Plugin] = {}
    for plugin in plugins:
        name = plugin.info.name
        if name in by_name and by_name[name].source is plugin.source:
            raise SetupError(f"The house rule {name!r} is named twice. Name it once.")
        if name in by_name:
            raise PluginError(f"Two plugins are called {name!r}. Give one another name in uno_info.")
        by_name[name] = plugin
    declared: dict[str, Option] = {}
    usual: dict[str, Any] = {"players": (2, 10), "hand_size": 7, "target_score": 500, "reverse_skips": False}
    for info in (plugin.info for plugin in plugins):
        for refused, reason in info.refuses:
            if refused in by_name:
                raise SetupError(f"{refused} can't be combined with {info.name}: {reason}.")
        for option in info.options:
            if declared.setdefault(option.name, option) is not option:
                raise PluginError(f"The plugin {info.name!r} declares the option {option.name!r} again. Rename it.")
        usual |= {name: getattr(info, name) for name in usual if getattr(info, name) is not None}
    return declared, usual


def _option_values(declared: dict[str, Option], given: object) -> tuple[tuple[str, Any], ...]:
    if not isinstance(given, Mapping) or len(given) > MAX_OPTIONS:
        raise SetupError(f"options must be a dictionary of at most {MAX_OPTIONS} entries, not {show(given)}.")
    for name in given:
        if name not in declared:
            raise SetupError(f"These rules have no option {show(name)}. {suggest(name, declared)}")
    values = [(n, option._checked(given[n]) if n in given else option.default) for n, option in declared.items()]
    return tuple(values)
