"""`uno-rules play`: a person, in seat 0, against bots."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from .. import (
    IllegalActionError,
    Narrator,
    ParseError,
    Play,
    State,
    View,
    dumps,
    loads,
    new_game,
    observe,
    parse_action,
)
from .._text.consequences import consequences
from .._text.lexicon import phrase
from ..bots import LEVELS, hint
from ..hosting import Pace, Room, Settings
from ..hosting._clock import is_a_race, was_handed_a_last_card
from . import _common, _files, _terminal

_PERSON = 0
_NOW = 0
_HINTS = 3


def add_commands(commands: _common.Commands) -> None:
    parser = _common.add_command(commands, "play", play)
    add = parser.add_argument
    add("--players", type=_common.players, help="a count, or names with commas, yours first")
    about = "how well the bots play (default: %(default)s)"
    add("--level", type=str.lower, choices=LEVELS, default="normal", help=about)
    _common.add_setup_flags(parser)
    _common.add_language_flag(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--save", type=Path, metavar="FILE", help="save after every move; if it exists, resume it")
    add("--resume", type=Path, metavar="FILE", help="like --save, but the file must exist")


def play(arguments: argparse.Namespace) -> None:
    """Play against bots."""
    path, language = arguments.resume or arguments.save, arguments.language
    if sys.stdin is None:
        raise OSError("The standard input is closed, so no move can be typed.")
    say = Narrator((), language)
    file = _files.SaveFile(path) if path else None
    if path and (arguments.resume or (os.path.isfile(path) and path.stat().st_size)):
        saved = _files.read_save(path)
        state, file = loads(saved), _files.SaveFile(path, saved)
        _terminal.show(say("Resuming {file}, with its own players and rules.", file=path))
    else:
        state = _new_game(arguments, say)

    say = Narrator(state.players, language, state.rules, card_format=_terminal.painter(state.rules))
    _terminal.show(*say.summary(), "", *_how_to_type(state, say), "")
    room = _room_for(state, arguments)
    try:
        while True:
            for state in room.steps:
                if file:
                    file.write(dumps(state))
                _terminal.show(*say.events(state.events, _PERSON))
                _show_standings(observe(state, _PERSON), say)
            if room.state is None or state.is_over:
                break
            if room.due is None:
                room = _ask(room, state, say, language)
            elif room.steps and _has_a_chance(state):
                room = _ask(room, state, say, language, may_wait=True)
            else:
                room = room.tick(_NOW)
    except (EOFError, KeyboardInterrupt):
        farewell = say("Goodbye.")
        if file:
            file.write(dumps(state))  # an interruption may have cut the last write short
            command = f"uno-rules play --resume {shlex.quote(str(file.path))}"
            farewell = say("Saved. Go on with: {command}", command=command)
        _terminal.show("", farewell)


def _new_game(arguments: argparse.Namespace, say: Narrator) -> State:
    def name(seat: int) -> str:
        return say("Human") if seat == _PERSON else say("Bot {number}", number=seat)

    players = _common.named_players(arguments, name)
    return new_game(players, seed=arguments.seed, **_common.setup_of(arguments))


def _room_for(state: State, arguments: argparse.Namespace) -> Room:
    """Nobody waits here: the bots move at once, and the person has no clock."""
    pace = Pace(turn=None, bot=0, window=0, deal=0)
    room = Room(Settings(state.rules), pace=pace, seed=arguments.seed)
    for _ in range(len(state.players) - len(state.left) - 1):
        room = room.add_bot(arguments.level)
    return room.adopt(state, [_PERSON, *[None] * (len(state.players) - 1)], now=_NOW)


def _has_a_chance(state: State) -> bool:
    """Whether the person is asked before the bots go on: to say UNO, to jump in, or in a race."""
    if is_a_race(state):
        return _PERSON in state.awaited
    may_jump_in = state.to_act != _PERSON and observe(state, _PERSON).plays
    return bool(may_jump_in) or was_handed_a_last_card(state, _PERSON)


def _ask(room: Room, state: State, say: Narrator, language: str, *, may_wait: bool = False) -> Room:
    view = observe(state, _PERSON)
    _show_table(view, say)
    has_one_move = len(view.legal_actions) == 1
    if may_wait:
        _terminal.show(say("To let the others go on, press Enter."))
    elif has_one_move:
        only = say.move(view.legal_actions[0])
        _terminal.show(say("Press Enter for your only move: {move}", move=only))
    while True:
        text = input("> ")
        if may_wait and not text.strip():
            return room.tick(_NOW)
        if has_one_move and not text.strip():
            return room.play(_PERSON, view.legal_actions[0], now=_NOW)
        if phrase(text) in map(phrase, ("quit", "exit", "q", say("quit"))):
            raise EOFError
        if text.strip() in ("", "?") or phrase(text) in map(phrase, ("help", say("help"))):
            _show_help(view, say)
            continue
        if phrase(text) in map(phrase, ("rules", say("rules"))):
            _show_rules(view, say)
            continue
        if phrase(text) in map(phrase, ("hint", say("hint"))):
            _show_hint(view, say)
            continue
        try:
            move = parse_action(state, _PERSON, text, language=language)
            return room.play(_PERSON, move, now=_NOW)
        except (ParseError, IllegalActionError) as error:
            _terminal.show(say.error(error))
            if meant := getattr(error, "moves", ()):
                labels = " / ".join(map(say.move, meant))
                _terminal.show(say("Did you mean: {moves}?", moves=labels))


def _how_to_type(state: State, say: Narrator) -> list[str]:
    example = say.move(Play(_PERSON, state.rules.faces[0]))
    return [
        say(
            "Type a move as you would say it, such as: {move}. "
            "A star marks the cards you can play.",
            move=example,
        ),
        say("With your next-to-last card, add the word UNO."),
        say("Type {help} to see all that you can type.", help=say("help")),
    ]


def _show_help(view: View, say: Narrator) -> None:
    _terminal.show(say("You can: {moves}", moves=" / ".join(map(say.move, view.legal_actions))))
    commands = {
        say("hint"): say("Suggest a move."),
        say("rules"): say("Explain the rules and your cards."),
        say("quit"): say("Stop playing."),
    }
    for word, does in commands.items():
        _terminal.show("  " + say("{who}: {what}", who=word, what=does))


def _show_rules(view: View, say: Narrator) -> None:
    _terminal.show(*say.summary())
    for card in dict.fromkeys(view.hand):
        if does := say.explain(card, brief=True) or (card.color is None and say.explain(card)):
            _terminal.show("  " + say("{who}: {what}", who=card, what=does))


def _show_hint(view: View, say: Narrator) -> None:
    if not (best := hint(view)):
        return
    _terminal.show(say("Your best moves, each with your chance to win this round:"))
    for move, chance in best.ranking[:_HINTS]:
        _terminal.show("  " + say("{who}: {what}", who=say.move(move), what=f"{chance:.0%}"))
    _terminal.show(say("{who}: {what}", who=say.move(best.move), what=say(best.reason)))


def _show_standings(view: View, say: Narrator) -> None:
    if rows := say.standings(view):
        _terminal.show("", *(f"  {row.text}" for row in rows), "")


def _show_table(view: View, say: Narrator) -> None:
    lines = [*say.status(view), *say.memory(view)]
    if view.hand:
        cards = [say.card(card) + "*" * (card in view.plays) for card in view.hand]
        lines.append(say("Your hand: {cards}", cards=say.listed(cards)))
    others = [say.move(move) for move in view.legal_actions if not isinstance(move, Play)]
    choices = f" ({' / '.join(others)})" if others else ""
    _terminal.show("", *(f"  {line}" for line in lines), say.question(view) + choices)
    _terminal.show(*(f"  {line}" for line in consequences(say, view)))
