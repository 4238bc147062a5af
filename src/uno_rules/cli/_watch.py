"""`uno-rules demo` and `uno-rules replay`: whole games, narrated with every card named."""

import argparse
import random
from pathlib import Path

import attrs

from .. import Narrator, Record, State, dumps, loads, new_game, observe, step
from ..bots import heuristic_bot
from ..events import RoundStarted
from . import _common, _files, _terminal

_LONGEST_DEMO = 150_000  # steps, so that its record can always be saved


def add_commands(commands: _common.Commands) -> None:
    parser = _common.add_command(commands, "demo", demo)
    about = "a count, or names with commas (default: 3)"
    parser.add_argument("--players", type=_common.players, help=about)
    _common.add_setup_flags(parser)
    _common.add_language_flag(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's record there")

    parser = _common.add_command(commands, "replay", replay)
    about = "a record, from dumps or from demo --record"
    parser.add_argument("file", type=Path, metavar="FILE", help=about)
    _common.add_language_flag(parser)


def demo(arguments: argparse.Namespace) -> None:
    """Play and narrate a whole game between bots."""
    say = Narrator((), arguments.language)
    players = _common.named_players(arguments, lambda seat: say("Player {number}", number=seat))
    start = state = new_game(players, seed=arguments.seed, **_common.setup_of(arguments))
    if arguments.record:
        _files.check_record_path(arguments.record)
    rng, actions = random.Random(arguments.seed), []
    while not state.is_over and state.tick < _LONGEST_DEMO:
        actions.append(heuristic_bot(observe(state, state.to_act), rng))
        state = step(state, actions[-1])
    record = Record.of(start, actions)
    if arguments.record:  # before the narration, which a reader such as `head` may cut short
        _files.write_record(arguments.record, dumps(record))
    _tell(record, arguments.language)


def replay(arguments: argparse.Namespace) -> None:
    """Narrate a recorded game."""
    _tell(loads(_files.read_save(arguments.file), Record), arguments.language)


def _tell(record: Record, language: str) -> None:
    for state in record.replay():
        _narrate(state, language)
    _sum_up(state)


def _narrate(state: State, language: str) -> None:
    say = Narrator(state.players, language, state.rules)
    for event in state.events:
        if isinstance(event, RoundStarted) and event.round > 1:
            print()
        # A replay has no secrets, so what any player saw is told to everyone.
        for line in say.events([attrs.evolve(event, seen_by=None) if event.seen_by else event]):
            print(_terminal.printable(line))


def _sum_up(state: State) -> None:
    print()
    if not state.is_over:
        print(f"The game is unfinished after {state.tick} steps.")
    _terminal.print_table(zip(state.players, state.scores, strict=True))
