"""`uno-rules simulate`."""

import argparse
import contextlib
import csv
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from .._model.errors import SetupError, show
from .._model.numbers import whole
from ..bots import LEVELS, Bot, heuristic_bot, level, random_bot
from ..simulation import Result, interval, simulate
from . import _common, _terminal

_BOTS: dict[str, Bot] = {"heuristic": heuristic_bot, "random": random_bot}
_BOTS |= {name: level(name) for name in LEVELS}
_CHOICES = f"{', '.join(_BOTS)} or module:function"


def add_commands(commands: _common.Commands) -> None:
    parser = _common.add_command(commands, "simulate", run)
    add = parser.add_argument
    about, usual = f"one for each seat: {_CHOICES} (default: %(default)s)", "heuristic,random"
    add("--bots", type=_common.comma_separated, default=usual, metavar="A,B", help=about)
    _common.add_number_flag(parser, "--players", "repeat the bots to fill this many seats")
    _common.add_number_flag(parser, "--games", "how many", 1000)
    _common.add_number_flag(parser, "--jobs", "processes to play on", 1)
    _common.add_number_flag(parser, "--max-steps", "cut a game off there", 100_000)
    add("--format", type=str.lower, choices=_WRITERS, default="table", help="(default: table)")
    _common.add_setup_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    """Play many games between bots, and report who wins and how long it takes."""
    names = arguments.bots
    if arguments.players is not None:
        names = (names * 256)[: whole("--players", arguments.players, max(len(names), 2), 256)]
    bots = [*map(_bot, names)]
    jobs = whole("--jobs", arguments.jobs, 1, 61 if sys.platform == "win32" else 256)
    games = whole("--games", arguments.games, 1, 10**12)
    with (
        ProcessPoolExecutor(jobs) if jobs > 1 else contextlib.nullcontext() as executor,
        _terminal.progress_bar(games) as progress,
    ):
        try:
            result = simulate(
                bots,
                games,
                executor=executor,
                seed=arguments.seed,
                max_steps=arguments.max_steps,
                progress=progress,
                **_common.setup_of(arguments),
            )
        except BrokenProcessPool:
            raise OSError("A worker process was killed, perhaps for lack of memory.") from None
    _WRITERS[arguments.format](_report(names, result))


def _bot(name: str) -> Bot:
    if bot := _BOTS.get(name.lower().removesuffix("_bot")):
        return bot
    found = _common.imported("bot", name) if ":" in name else None
    if not callable(found):
        raise SetupError(f"{show(name)} is not a bot. Use {_CHOICES}.")
    return found


def _report(names: list[str], result: Result) -> dict[str, Any]:
    def share(name: str, wins: int) -> dict[str, Any]:
        low, high = interval(wins, result.finished)
        rate = wins / max(result.finished, 1)
        rates = {"rate": round(rate, 4), "low": round(low, 4), "high": round(high, 4)}
        return {"name": name, "wins": wins, **rates}

    lengths = {"turns per round": result.round_turns, "turns per game": result.game_turns}
    bots = [*map(share, names, result.wins)]
    for bot, place in zip(bots, result.mean_places, strict=True):
        bot["mean_place"] = round(place, 3)
    teams = [
        share(" + ".join(f"{bot} {names[bot]}" for bot in team), wins)
        for team, wins in zip(result.teams, result.team_wins, strict=True)
    ]
    return {
        "seed": str(result.seed),
        "games": result.games,
        "unfinished": result.unfinished,
        "unfinished_seeds": result.unfinished_seeds,
        "bots": bots,
        "teams": teams if len(teams) < len(bots) else [],
        "seats": [share(f"seat {seat}", wins) for seat, wins in enumerate(result.seat_wins)],
        "lengths": [
            {"name": name, "mean": round(n.mean, 2), "deviation": round(n.deviation, 2)}
            | {"shortest": n.shortest, "longest": n.longest}
            for name, n in (lengths | {"rounds per game": result.game_rounds}).items()
        ],
    }


def _as_table(report: dict[str, Any]) -> None:
    print(_terminal.printable(f"{report['games']} games, seed {report['seed']}"))
    if report["unfinished"]:
        seeds = ", ".join(report["unfinished_seeds"])
        print(_terminal.printable(f"{report['unfinished']} cut off, among them: {seeds}"))
    for title, group in (("Bot", "bots"), ("Team", "teams"), ("Seat (0 starts)", "seats")):
        table = [[title, "Wins", "Rate", "95% interval", "Mean place" if group == "bots" else ""]]
        for row in report[group]:
            between = f"{row['low']:.1%} to {row['high']:.1%}"
            place = f"{row['mean_place']:.2f}" if group == "bots" else ""
            table.append([row["name"], row["wins"], f"{row['rate']:.1%}", between, place])
        if report[group]:
            print()
            _terminal.print_table(table)
    print()
    heading = ("Length", "Mean", "Deviation", "Shortest", "Longest")
    _terminal.print_table([heading, *([*row.values()] for row in report["lengths"])])


def _as_json(report: dict[str, Any]) -> None:
    print(json.dumps(report, indent=2))


def _as_csv(report: dict[str, Any]) -> None:
    """Write one row for each figure, and quote any text that a spreadsheet would run."""
    rows = [("run", "", figure, report[figure]) for figure in ("seed", "games", "unfinished")]
    rows += [("run", "", "unfinished_seed", seed) for seed in report["unfinished_seeds"]]
    for group in ("bots", "teams", "seats", "lengths"):
        for index, row in enumerate(report[group]):
            name = f"{index} {row['name']}" if group == "bots" else row["name"]
            rows += [(group, name, key, value) for key, value in row.items() if key != "name"]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(("group", "name", "figure", "value"))
    for row in rows:
        texts = [_terminal.printable(str(cell)) for cell in row]
        writer.writerow(f"'{t}" if t.lstrip().startswith(tuple("=+-@")) else t for t in texts)


_WRITERS = {"table": _as_table, "json": _as_json, "csv": _as_csv}
