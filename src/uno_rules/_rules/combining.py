"""From a host's arguments to a recipe: which plugins there are, and whether they go together."""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from .._model.errors import PluginError, SetupError, show, suggest
from .._model.info import Option, checked_value
from .._model.limits import MAX_DECK, MAX_OPTIONS, MAX_PLUGINS, MAX_ROUNDS, MAX_SCORE
from .._model.messages import translatable
from .._model.numbers import whole
from .._plugins.discovery import editions, find
from .._plugins.inspection import CheckedPlugin
from .build import Recipe, build
from .keywords import Plugin
from .rules import Rules, can_deal

DEFAULT_VARIANT = "pocket_pizza"
_MAX_HOUSE_RULES = MAX_PLUGINS // 2


def make_rules(
    variant: Plugin = DEFAULT_VARIANT,
    *,
    house_rules: Iterable[Plugin] = (),
    options: Mapping[str, object] | None = None,
    hand_size: int | None = None,
    target_score: int | None = None,
    single_round: bool = False,
    reverse_skips: bool | None = None,
    rounds: int | None = None,
) -> Rules:
    """Return the rule set that `new_game` would play with these arguments.

    Use it to check a lobby's choices or to show a deck, and then pass it to `new_game`.

    :raises SetupError: If an argument is wrong, or if no number of players could be dealt a game.

    >>> rules = uno.make_rules("classic", target_score=200)
    >>> uno.new_game(4, rules).rules.target_score
    200
    """
    rules = rule_set(
        variant,
        house_rules=house_rules,
        options=options,
        hand_size=hand_size,
        target_score=target_score,
        single_round=single_round,
        reverse_skips=reverse_skips,
        rounds=rounds,
    )
    if not rules.player_counts:
        fewest, most = rules.players
        too_many = next((n for n in range(fewest, most + 1) if not can_deal(rules, n)), None)
        if too_many is not None:
            raise cannot_deal(rules, too_many)
        rules._lookups.teams[most]  # there are cards enough, so this says why there are no teams
    return rules


def cannot_deal(rules: Rules, seats: int) -> SetupError:
    cards = len(rules.deck)
    return SetupError(
        f"The {cards} cards of {rules.variant} can't deal {rules.hand_size} each to {seats} "
        f"players and turn one up. Use a hand_size of at most {(cards - 1) // seats}.",
        reason=translatable("There are too few cards for hands of that size."),
    )


def rule_set(
    variant: Plugin = DEFAULT_VARIANT,
    *,
    house_rules: Iterable[Plugin] = (),
    options: Mapping[str, object] | None = None,
    hand_size: int | None = None,
    target_score: int | None = None,
    single_round: bool = False,
    reverse_skips: bool | None = None,
    rounds: int | None = None,
) -> Rules:
    """As `make_rules`, for a caller that knows the players and so checks the deal itself."""
    if isinstance(variant, Rules):
        settings = (options, hand_size, target_score, reverse_skips, rounds)
        if house_rules or single_round or any(setting is not None for setting in settings):
            raise SetupError(
                "These Rules already have their settings. Give any others to make_rules."
            )
        return variant
    is_unordered_or_text = isinstance(house_rules, str | bytes | set | frozenset)
    if is_unordered_or_text or not isinstance(house_rules, Iterable):
        raise SetupError(
            f"house_rules must be a list of names or plugins, not {show(house_rules)}."
        )
    wanted = [*itertools.islice(house_rules, _MAX_HOUSE_RULES + 1)]
    if len(wanted) > _MAX_HOUSE_RULES:
        raise SetupError(f"A game takes at most {_MAX_HOUSE_RULES} house rules.")
    plugins = plugins_for(find(variant), [*map(find, wanted)])
    return rules_for(plugins, options, hand_size, target_score, single_round, reverse_skips, rounds)


def plugins_for(
    variant: CheckedPlugin, house_rules: Sequence[CheckedPlugin]
) -> tuple[CheckedPlugin, ...]:
    """Every plugin of a rule set, in order."""
    for plugin in house_rules:
        if plugin.info.kind == "variant":
            name = plugin.info.name
            raise SetupError(f"{name!r} is a variant, not a house rule. Pass it as variant=.")
    return (*editions(variant), *house_rules)


def rules_for(
    plugins: tuple[CheckedPlugin, ...],
    options: object,
    hand_size: object,
    target_score: object,
    single_round: object,
    reverse_skips: object,
    rounds: object,
    old_ways: frozenset[str] = frozenset(),
) -> Rules:
    """Check the host's values, and fill in the plugins' own for those left out."""
    usual = usual_for(plugins)
    if not isinstance(single_round, bool) or not isinstance(reverse_skips, bool | None):
        raise SetupError("single_round and reverse_skips must be True or False.")
    if rounds is not None:
        rounds = whole("rounds", rounds, 1, MAX_ROUNDS)
        if single_round and rounds > 1:
            raise SetupError(f"single_round contradicts rounds={rounds}. Leave one of them out.")
    has_a_target = target_score is not None or any(p.info.target_score for p in plugins)
    hand_size = usual.hand_size if hand_size is None else hand_size
    target_score = usual.target_score if target_score is None else target_score
    recipe = Recipe(
        plugins=plugins,
        options=_option_values(usual.options, {} if options is None else options),
        hand_size=whole("hand_size", hand_size, 1, MAX_DECK),
        target_score=whole("target_score", target_score, 1, MAX_SCORE),
        rounds=1 if single_round else rounds or usual.rounds,
        reverse_skips=usual.reverse_skips if reverse_skips is None else reverse_skips,
        old_ways=old_ways,
    )
    rules = build(recipe)
    if rules.counts_rounds and rules.rounds is None and not has_a_target:
        return build(recipe._replace(rounds=1))  # the usual target would be 500 rounds
    return rules


@attrs.define
class Usual:
    """What some plugins declare together. The defaults stand where none of them has a say."""

    options: dict[str, Option] = attrs.Factory(dict)
    hand_size: int = 7
    target_score: int = 500
    rounds: int | None = None
    reverse_skips: bool = False


@functools.lru_cache(maxsize=128)
def usual_for(plugins: tuple[CheckedPlugin, ...]) -> Usual:
    _check_company(plugins)
    usual = Usual()
    for info in (plugin.info for plugin in plugins):
        for option in info.options:
            if usual.options.setdefault(option.name, option) is not option:
                what = f"declares the option {option.name!r} again"
                raise PluginError(f"The plugin {info.name!r} {what}. Rename it.")
        usual.hand_size = info.hand_size or usual.hand_size
        usual.target_score = info.target_score or usual.target_score
        usual.rounds = info.rounds or usual.rounds
        if info.reverse_skips is not None:
            usual.reverse_skips = info.reverse_skips
    return usual


def _check_company(plugins: tuple[CheckedPlugin, ...]) -> None:
    by_name: dict[str, CheckedPlugin] = {}
    for plugin in plugins:
        name = plugin.info.name
        if name in by_name and by_name[name].source is plugin.source:
            raise SetupError(f"The house rule {name!r} is named twice. Name it once.")
        if name in by_name:
            raise PluginError(f"Two plugins are called {name!r}. Rename one in its Info.")
        by_name[name] = plugin
    for name, plugin in by_name.items():
        for refused, reason in plugin.info.refuses:
            if refused in by_name:
                sentence = f"{reason[:1].upper()}{reason[1:]}."
                why = f"{refused} can't be combined with {name}: {reason}."
                raise SetupError(why, reason=sentence)


def _option_values(declared: dict[str, Option], given: object) -> tuple[tuple[str, Any], ...]:
    if not isinstance(given, Mapping) or len(given) > MAX_OPTIONS:
        wanted = f"a dictionary of at most {MAX_OPTIONS} entries"
        raise SetupError(f"options must be {wanted}, not {show(given)}.")
    for name in given:
        if name not in declared:
            raise SetupError(f"These rules have no option {show(name)}. {suggest(name, declared)}")
    values = {name: option.default for name, option in declared.items()}
    for name, value in given.items():
        values[name] = checked_value(declared[name], value)
    return tuple(values.items())
