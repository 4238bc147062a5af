"""The faults that a game keeps because it began in an earlier release.

A record is replayed when it is loaded, so a mended rule could change its outcome, or refuse one of
its moves. A migration therefore lists every fault of the save's format. Loading keeps only those
that could matter in that rule set, so nearly every old game gets today's rules, and compares equal
to a new one.
"""

from collections.abc import Callable

import attrs

from .._effects.answers import Answer
from .._effects.penalties import Challengeable, Penalty
from .._effects.ready_made import DrawCard
from .._engine.state import cards_shed
from .._model.actions import Play
from .._model.cards import Card
from .._model.errors import UnoError
from .._plugins.inspection import CheckedPlugin
from .._rules.build import build, recipe_of
from .._rules.rules import Rules
from .format import is_core


def _draws_could_differ(rules: Rules) -> bool:
    """In format 1 the draw rules ignored offered cards, and cards that came with the drawn one."""
    hooks = rules._hooks
    involved = [hook.authors for hook in (hooks.extra_moves, hooks.card_received) if hook]
    outsiders = {plugin.info.name for plugin in rules._plugins if not plugin.is_built_in}
    return any(map(outsiders.intersection, involved)) and rules.draw_effects != (DrawCard(),)


def _going_out_could_differ(rules: Rules) -> bool:
    """Up to format 2, `cards_after` miscounted `TakeCards`, `GiveCard` and last cards."""
    if rules._hooks.forbids is None:
        return False
    mended = without(rules, "uncounted_gifts")
    return any(
        cards_shed(rules, Play(0, face), rest) != cards_shed(mended, Play(0, face), rest)
        for face in rules.faces
        for rest in ([], [face])
    )


def _scores_could_differ(rules: Rules) -> bool:
    """Up to format 2, a deck without points scored nothing for a round."""
    return not rules.single_round and not any(map(rules.points, rules.faces))


def _cards_could_differ(rules: Rules) -> bool:
    """Up to format 2, a kind of card that no plugin explained did nothing."""
    try:
        mended = without(rules, "blank_cards")._lookups
    except UnoError:
        return True
    return (mended.effects, mended.naming) != (rules._lookups.effects, rules._lookups.naming)


def _answers_could_differ(rules: Rules) -> bool:
    """Up to format 2, No Mercy judged a penalty by the first one that is declared for its card."""

    def is_as_declared(face: Card) -> bool:
        effects = rules.effects(face)
        declared = [effect for effect in effects if isinstance(effect, Penalty | Challengeable)]
        in_an_answer = (rules.answer(face) or Answer(())).effects
        others = [e for e in in_an_answer if isinstance(e, Penalty) and e not in effects]
        return len(declared) < 2 and not others and all(is_core(type(e)) for e in effects)

    is_judged_so = "no_mercy" in rules._hooks.answers.authors
    return is_judged_so and not all(map(is_as_declared, rules.faces))


#: For each fault, whether it could matter in a rule set that has it.
OLD_WAYS: dict[str, Callable[[Rules], bool]] = {
    "blank_cards": _cards_could_differ,
    "printed_stacking": _answers_could_differ,
    "uncorrected_draws": _draws_could_differ,
    "uncounted_gifts": _going_out_could_differ,
    "uncounted_rounds": _scores_could_differ,
}


def without(rules: Rules, *ways: str) -> Rules:
    return build(recipe_of(rules)._replace(old_ways=rules._lookups.old_ways.difference(ways)))


def mended_where_harmless(rules: Rules) -> Rules:
    """Drop each of these rules' old ways that can't make a difference."""
    return without(rules, *[way for way in rules._lookups.old_ways if not OLD_WAYS[way](rules)])


def without_taken_options(plugins: tuple[CheckedPlugin, ...]) -> tuple[CheckedPlugin, ...]:
    """Up to format 2, a built-in plugin gave up an option whose name another plugin had."""
    taken = {option.name for p in plugins if not p.is_built_in for option in p.info.options}

    def giving_way(plugin: CheckedPlugin) -> CheckedPlugin:
        kept = tuple(option for option in plugin.info.options if option.name not in taken)
        if not plugin.is_built_in or kept == plugin.info.options:
            return plugin
        return attrs.evolve(plugin, info=attrs.evolve(plugin.info, options=kept))

    return tuple(map(giving_way, plugins))
