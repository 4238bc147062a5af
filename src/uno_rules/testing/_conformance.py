"""The conformance check: seeded random games, with every invariant checked at each step."""

import functools
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Unpack

from .._engine.legality import legal_actions
from .._engine.setup import check_progress, checked_key, empty_game, first_deal, run_seed
from .._engine.state import Draft, State
from .._engine.step import step
from .._engine.views import observe
from .._model.actions import Action, Join, Leave, Play, Timeout
from .._model.errors import IllegalActionError, PluginError, SetupError, show
from .._model.events import CardsMoved
from .._model.numbers import whole
from .._plugins.parameters import data_in
from .._rules.combining import DEFAULT_VARIANT, rule_set
from .._rules.keywords import CommonKeywords
from .._rules.rules import Rules
from ..bots import heuristic_bot, random_bot
from . import _invariants
from ._time_limit import Stuck, watched

_LONGEST = 20_000
_WITH_EVERY_MOVE = 500
_WITH_RANDOM_MOVES = 10_000
_AFTER_A_RESHUFFLE = 30


class ConformanceError(PluginError, AssertionError):
    """`check_variant` found a fault.

    To reach it, play ``moves`` from ``new_game(players, seed=seed, ...)``.
    """

    #: The players of the game that failed.
    players: int | Sequence[str]
    #: Its seed.
    seed: str
    #: Its actions, up to and including the one that failed.
    moves: tuple[Action, ...]

    def __init__(
        self, message: str, players: int | Sequence[str], seed: str, moves: tuple[Action, ...]
    ) -> None:
        super().__init__(message, players, seed, moves)
        self.players, self.seed, self.moves = players, seed, moves

    def __str__(self) -> str:
        return (
            f"{self.args[0]}\nTo reproduce: "
            f"players={self.players!r}, seed={self.seed!r}, moves={list(self.moves)!r}"
        )


def check_variant(
    variant: object = DEFAULT_VARIANT,
    *,
    games: int = 10,
    steps: int = 150,
    players: int | Sequence[str] | None = None,
    seed: int | str = 0,
    dealer: int | None = None,
    house_rules: Iterable[object] = (),
    single_round: bool = False,
    time_limit: float | None = 10,
    progress: Callable[[int], object] | None = None,
    **setup: Unpack[CommonKeywords],
) -> None:
    """Play seeded random games, and check the engine's invariants at each step.

    The games include out-of-turn moves, timeouts, and people who leave and join. Rarely played
    cards are preferred, so that each gets its turn. The first two games are also taken through a
    reshuffle.

    :param games: How many games.
    :param steps: How many steps of each are fully checked. Then the first two games go on to their
        end, or for 20,000 steps, and the others to the end of the first round; only the ends of
        rounds are checked.
    :param players: By default the games go through the numbers that the rules allow.
    :param time_limit: The seconds that one step may take, with its checks. After that the check
        fails, and names the hook or effect that is still running. To be watched, the games are
        played in another thread, which is left running if it is stuck. With ``None`` they are
        played in yours, which suits a debugger.
    :param progress: Called with the number of games done so far.
    :param setup: `new_game`'s other arguments.
    :raises ConformanceError: With the seed and the moves that reproduce the fault.
    :raises SetupError: If an argument is wrong, or the rules don't combine.
    """
    if time_limit is not None and (type(time_limit) not in (int, float) or not time_limit > 0):
        raise SetupError(f"time_limit must be a number of seconds above 0, not {show(time_limit)}.")
    check_progress(progress)
    rules = watched(
        lambda: rule_set(variant, house_rules=house_rules, single_round=single_round, **setup),
        time_limit,
    )
    held = _data_held(rules)
    run_seed(seed)
    steps = whole("steps", steps, 1, 10**6)
    counts = [*rules.player_counts] or [rules.players[0]]
    counts = [*dict.fromkeys([*counts[1:2], counts[0], counts[-1], *counts])]
    counts = [count for count in counts if not isinstance(dealer, int) or count > dealer] or counts
    played: dict[str, int] = {}
    for game in range(whole("games", games, 1, 10**6)):
        seated = counts[game % len(counts)] if players is None else players
        game_seed = f"{seed}/{game}"
        undealt = empty_game(rules, seated, dealer, checked_key(game_seed))
        moves: list[Action] = []
        play = functools.partial(_play, undealt, game_seed, steps, moves, played, game < 2)
        try:
            try:
                watched(play, time_limit, moves.__len__)
            finally:  # a plugin that changes itself is the cause of whatever else went wrong
                _check_unchanged(held, _data_held(rules))
        except SetupError:
            raise
        except Exception as error:
            cause = error.__cause__ if isinstance(error, _invariants.FailedTry) else error
            moves += [error.move] if isinstance(error, _invariants.FailedTry) else []
            if isinstance(error, Stuck) and error.in_step:  # perhaps a move that was only tried
                tick, action = error.in_step
                moves = [*moves[:tick], action]
            why = str(cause) if isinstance(cause, _invariants.Breach | PluginError) else repr(cause)
            raise ConformanceError(
                f"{_name(rules)} fails: {why}", seated, game_seed, tuple(moves)
            ) from cause
        if progress:
            progress(game + 1)


def _data_held(rules: Rules) -> dict[str, set[str]]:
    """Collect the plain data that each plugin holds, in itself and in its class."""
    return {
        plugin.info.name: {*data_in(plugin.source), *data_in(type(plugin.source))}
        for plugin in rules._plugins
    }


def _check_unchanged(before: dict[str, set[str]], after: dict[str, set[str]]) -> None:
    for name, data in after.items():
        if changed := sorted({text.partition("=")[0] for text in data ^ before[name]}):
            raise _invariants.Breach(
                f"invariant 4: the plugin {name!r} changed its own {', '.join(changed)} during "
                "play, so its games can neither be replayed nor loaded. Keep that in a Memory, "
                "with table.remember."
            )


def _name(rules: Rules) -> str:
    return " + ".join((rules.variant, *rules.house_rules))


def _play(
    undealt: Draft,
    seed: str,
    steps: int,
    moves: list[Action],
    played: dict[str, int],
    whole_game: bool,
) -> None:
    rng = random.Random(seed)
    start = first_deal(undealt)
    state = _play_checked(start, rng, steps, moves, played)
    _invariants.check_replay(start, moves, state)
    if whole_game:
        _detour_through_a_reshuffle(state, random.Random(seed), moves)
    _play_on(state, rng, moves, played, whole_game)


def _play_checked(
    state: State, rng: random.Random, steps: int, moves: list[Action], played: dict[str, int]
) -> State:
    _invariants.check_deal(state)
    _invariants.check_state(state, rng)
    while state.tick < steps and not state.is_over:
        moves.append(_host_action(state, rng) or _move(state, rng, played))
        state = _invariants.checked_step(state, moves[-1])
        _invariants.check_state(state, rng)
    return state


def _detour_through_a_reshuffle(state: State, rng: random.Random, moves: list[Action]) -> None:
    """A large deck seldom runs out by itself. Time out until it does, and play on for a while."""
    before = len(moves)
    for _ in range(3 * len(state.rules.deck)):
        moved = [event for event in state.events if isinstance(event, CardsMoved)]
        if state.is_over or any(event.reason == "reshuffle" for event in moved):
            break
        moves.append(Timeout(state.to_act))
        state = step(state, moves[-1])
    for _ in range(_AFTER_A_RESHUFFLE):
        if state.is_over:
            break
        listed = legal_actions(state)
        kind = rng.choice([*dict.fromkeys(map(type, listed))])  # Plays would crowd out the rest.
        moves.append(rng.choice([move for move in listed if type(move) is kind]))
        state = _invariants.checked_step(state, moves[-1])
    del moves[before:]


def _play_on(
    state: State, rng: random.Random, moves: list[Action], played: dict[str, int], whole_game: bool
) -> None:
    checked = len(moves)
    for count in range(_LONGEST):
        if state.is_over or (state.round > 1 and not whole_game):
            return
        # An optional move may cost so many cards that players who keep making it never finish.
        is_late = count > _WITH_EVERY_MOVE
        # With heavy penalties, random players can keep nearly the whole deck in their hands.
        bot = heuristic_bot if count > _WITH_RANDOM_MOVES else random_bot
        move = bot(observe(state, state.to_act), rng) if is_late else _move(state, rng, played)
        moves.append(move)
        state = step(state, moves[-1])
        if state.round_winner is not None:
            _invariants.check_cards(state)
            _invariants.check_state(state, rng)
    if state.round == 1 and state.round_winner is None:
        del moves[checked:]
        cure = "Can every card be played? A hook with no opinion returns None, not False."
        why = f"the first round is still not over after {_LONGEST} more steps"
        raise _invariants.Breach(f"{why}. {cure}")


def _host_action(state: State, rng: random.Random) -> Action | None:
    """Sometimes pick a host's action.

    This is likelier while a decision is pending, because plugins tend to forget about that case.
    """
    if rng.random() > (0.03 if state.phase in ("play", "drawn") else 0.2):
        return None
    seated = [seat for seat in range(len(state.players)) if seat not in state.left]
    actions: list[Action] = [Timeout(state.awaited[-1]), Join(f"Guest {len(state.players)}")]
    actions += [Join(state.players[seat]) for seat in state.left[:1]]
    if len(state.contenders()) > 2:
        actions += [Leave(state.to_act), Leave(rng.choice(seated))]
    action = rng.choice(actions)
    if isinstance(action, Join):
        try:
            step(state, action)
        except IllegalActionError:
            return None
        except PluginError:
            pass  # It is raised again when the action is played, and is reported then.
    return action


def _move(state: State, rng: random.Random, played: dict[str, int]) -> Action:
    seat = rng.randrange(len(state.players)) if rng.random() < 0.3 else state.to_act
    moves = legal_actions(state, seat) or legal_actions(state)
    plays = [move for move in moves if isinstance(move, Play)]
    if not plays or rng.random() < 0.1:
        return rng.choice(moves)
    few = rng.sample(plays, min(len(plays), 3))
    play = min(few, key=lambda play: played.get(play.card.kind, 0))
    played[play.card.kind] = played.get(play.card.kind, 0) + 1
    return play
