"""What the help and the lobby may claim about a rule set, after plugins have swapped parts of it.

A plugin doesn't say whether its scoring still counts the cards' points, or whether the target still
ends the game. So its hooks are asked about made-up ends of a round.
"""

import contextlib

import attrs

from .._engine.setup import empty_game
from .._engine.state import State, freeze
from .._model.cards import Card
from .._model.errors import UnoError
from .._model.info import Option
from .._model.randomness import make_key
from .._plugins.inspection import CheckedPlugin
from .._rules.build import build, recipe_of
from .._rules.combining import usual_for
from .._rules.rules import Rules, once_for_each_rule_set


def _finished_round(rules: Rules, left_over: Card, score: int = 0) -> State:
    """Seat 0 has gone out, with this score. Seat 1 holds one card, and nobody else holds any."""
    game = empty_game(rules, rules.player_counts[0], None, make_key(0))
    others = len(game.players) - 2
    return attrs.evolve(
        freeze(game),
        hands=((), (left_over,), *[()] * others),
        scores=(score, 0, *[0] * others),
        in_play=tuple(range(len(game.players))),
        discard_pile=rules.deck[:1],
        round=1,
        round_winner=0,
        places=(0,),
        phase="round_over",
    )


@once_for_each_rule_set
def _gains(rules: Rules) -> dict[Card, dict[int, int]]:
    """For each face, what the seats gain if that is the only card left."""
    with contextlib.suppress(UnoError, IndexError):  # the scoring may need more than is made up
        return {f: rules._hooks.score_round(state=_finished_round(rules, f)) for f in rules.faces}
    return {}


def _is_the_usual_scoring(rules: Rules) -> bool:
    return not (rules._hooks.score_round.authors or rules._hooks.hand_points.authors)


def counts_card_points(rules: Rules) -> bool:
    """Whether some seat's score changes by just a card's points, or by a multiple of them."""
    if _is_the_usual_scoring(rules):
        return rules.has_points
    gains, cheapest = _gains(rules), min(rules.faces, key=rules.points)
    more_points = {face: rules.points(face) - rules.points(cheapest) for face in rules.faces}
    for seat in (0, 1) if gains else ():
        more_gain = {f: gains[f].get(seat, 0) - gains[cheapest].get(seat, 0) for f in rules.faces}
        rates = {more_gain[face] / points for face, points in more_points.items() if points}
        if len(rates) == 1 and rates != {0}:
            return True
    return False


def winner_scores_the_hands(rules: Rules) -> bool:
    if _is_the_usual_scoring(rules) or not counts_card_points(rules):
        return counts_card_points(rules)
    gains = _gains(rules).items()
    return all((gain.get(0, 0), gain.get(1, 0)) == (rules.points(face), 0) for face, gain in gains)


@once_for_each_rule_set
def target_decides(rules: Rules) -> bool:
    """Whether the game ends when a score reaches the target, and not before."""
    if rules.rounds is not None or not rules._hooks.winners.authors:
        return rules.rounds is None

    def ends_at(score: int) -> bool:
        state = _finished_round(rules, rules.faces[0], score)
        # Seat 1 has the lowest score alone, since a tie may keep a game of low scores going.
        scores = (score, -1, *state.scores[2:])
        return bool(rules._hooks.winners(state=attrs.evolve(state, scores=scores)))

    with contextlib.suppress(UnoError, IndexError):
        return ends_at(rules.target_score) and not ends_at(rules.target_score - 1)
    return False


def _with(rules: Rules, plugins: tuple[CheckedPlugin, ...], **options: object) -> Rules | None:
    """The rule set with only these plugins, and these other options, if it can be made."""
    values = tuple(({**rules.options} | options).items())
    with contextlib.suppress(UnoError):
        return build(recipe_of(rules)._replace(plugins=plugins, options=values))
    return None


def _editions(rules: Rules) -> tuple[CheckedPlugin, ...]:
    return tuple(plugin for plugin in rules._plugins if plugin.info.kind == "variant")


def is_as_described(rules: Rules, plugin: CheckedPlugin) -> bool:
    """Whether the other plugins have left the cards of which this one's description may speak."""
    if plugin.info.kind != "variant":
        own = [each.specs for each in rules._hooks.declarations if each.name == plugin.info.name]
        return all(kind in rules.kinds for specs in own for kind in specs if specs[kind].copies)
    alone = _with(rules, _editions(rules))
    if alone is None or alone.colors != rules.colors:
        return False
    return alone._lookups.names.items() <= rules._lookups.names.items()


@once_for_each_rule_set
def options_in_force(rules: Rules) -> tuple[Option, ...]:
    """Return the options, without those that are about cards which are gone."""

    def changes_the_deck(plugins: tuple[CheckedPlugin, ...], option: Option) -> bool:
        others = [_with(rules, plugins, **{option.name: value}) for value in option.choices]
        return len({other and other.deck for other in others}) > 1

    def is_moot(option: Option) -> bool:
        if option.kinds:
            return set(option.kinds).isdisjoint(rules.kinds)
        editions = _editions(rules)
        for place, edition in enumerate(editions, 1):
            later = [plugin.info.name for plugin in rules._plugins[place:]]
            if option in edition.info.options and set(later) & set(rules._hooks.deck.authors):
                did_change_it = changes_the_deck(editions[:place], option)
                return did_change_it and not changes_the_deck(rules._plugins, option)
        return False

    return tuple(o for o in usual_for(rules._plugins).options.values() if not is_moot(o))
