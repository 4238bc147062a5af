"""Seating the players, and the first deal."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from .._model.cards import plain
from .._model.errors import SetupError, show
from .._model.names import check_names
from .._model.numbers import plain_int, whole
from .._model.randomness import make_key
from .._rules.combining import DEFAULT_VARIANT, cannot_deal, rule_set
from .._rules.keywords import Plugin
from .._rules.rules import Rules, can_deal
from .piles import shuffle_draw_pile
from .round import start_round
from .state import Draft, State, freeze
from .step import settle


def new_game(
    players: int | Sequence[str],
    variant: Plugin = DEFAULT_VARIANT,
    *,
    house_rules: Iterable[Plugin] = (),
    seed: int | str | None = None,
    options: Mapping[str, object] | None = None,
    hand_size: int | None = None,
    target_score: int | None = None,
    dealer: int | None = None,
    single_round: bool = False,
    reverse_skips: bool | None = None,
    rounds: int | None = None,
) -> State:
    """Deal round 1.

    :param players: A count, or names that differ by more than case and spacing.
    :param variant: The edition: the name of an installed plugin, or a plugin object such as a
        module. It may also be `Rules` from `make_rules`, which then have all the settings.
    :param house_rules: More names or plugin objects. A later one overrides an earlier one.
    :param seed: Fixes every shuffle of the game. Without one the deal is unguessable.
    :param options: Values for the options that the plugins declare.
    :param hand_size: The cards dealt to each player, instead of the edition's number.
    :param target_score: The score that ends the game, instead of the edition's.
    :param dealer: The first dealer. By default the last seat, so that seat 0 starts.
    :param single_round: Let the first round decide the game.
    :param reverse_skips: Whether changing direction also skips when two are in play.
    :param rounds: Play so many rounds, whatever the target. The best scores then share the win.
        ``rounds=1`` is ``single_round``.
    :raises SetupError: If an argument is wrong, or the rules don't combine.
    :raises PluginError: If a plugin is faulty.

    >>> state = uno.new_game(["Ann", "Bob", "Cy"], "classic", house_rules=["stacking"], seed=7)
    >>> state.players
    ('Ann', 'Bob', 'Cy')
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
    return first_deal(empty_game(rules, players, dealer, checked_key(seed)))


def checked_key(seed: object) -> str:
    seed = plain_int(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | str | None):
        raise SetupError(f"seed must be a whole number or text, not {show(seed)}.")
    return make_key(seed)


def run_seed(seed: int | str | None) -> int | str:
    """The seed of a run of games, from which each game's own is made by adding text."""
    checked_key(seed)
    seed = plain_int(seed)
    if isinstance(seed, str) and not seed.isprintable():
        raise SetupError(f"The seed of a run must be printable, unlike {show(seed)}.")
    if isinstance(seed, int) and seed.bit_length() > 1024:
        raise SetupError("The seed of a run has at most 1024 bits.")
    return make_key(None)[:32] if seed is None else seed


def check_progress(progress: object) -> None:
    """The callback of a run of many games."""
    if progress is not None and not callable(progress):
        wanted = "a function that takes the number of games done"
        raise SetupError(f"progress must be {wanted}, not {show(progress)}.")


def empty_game(rules: Rules, players: object, dealer: object, key: str) -> Draft:
    """Seat the players, with the whole deck in the draw pile."""
    names = _seated(rules, players)
    seats = len(names)
    return Draft(
        rules=rules,
        players=names,
        teams=rules._lookups.teams[seats],
        hands=((),) * seats,
        scores=(0,) * seats,
        draw_pile=rules.deck,
        dealer=seats - 1 if dealer is None else whole("dealer", dealer, 0, seats - 1),
        key=key,
    )


def first_deal(game: Draft, *, shuffle: bool = True) -> State:
    rules, seats = game.rules, len(game.players)
    if not can_deal(rules, seats):
        raise cannot_deal(rules, seats)
    if shuffle:
        shuffle_draw_pile(game)
    start_round(game, dict.fromkeys(range(seats), rules.hand_size))
    settle(game)
    return freeze(game)


def _seated(rules: Rules, players: object) -> tuple[str, ...]:
    players = plain_int(players)
    if isinstance(players, str | bytes | bool) or not isinstance(players, int | Sequence):
        raise SetupError(f"players must be a count or a list of names, not {show(players)}.")
    try:
        count = players if isinstance(players, int) else len(players)
    except OverflowError:  # a range can be longer than Python counts
        count = sys.maxsize
    if not rules.players[0] <= count <= rules.players[1]:
        fewest, most = rules.players
        raise SetupError(f"{rules.variant} is for {fewest} to {most} players, not {show(count)}.")
    if isinstance(players, int):
        return tuple([f"Player {seat}" for seat in range(count)])
    check_names(players)
    return tuple(map(plain, players))
