"""The rules of UNO: immutable states, one `step` function, and editions as plugins."""

from ._edges.narration import Narrator, describe
from ._edges.records import Record
from ._edges.saves import dumps, loads
from ._edges.typed_text import parse_action
from ._edges.views import View, observe
from ._engine.hooks import hookimpl
from ._engine.legality import legal_actions
from ._engine.plugins import available
from ._engine.rules import Rules
from ._engine.setup import make_rules, new_game
from ._engine.step import step
from ._values.actions import (
    Accept,
    Action,
    CallUno,
    Catch,
    Challenge,
    Choice,
    Choose,
    Deal,
    Draw,
    Join,
    Leave,
    Move,
    Pass,
    Play,
    Timeout,
)
from ._values.cards import Card
from ._values.errors import IllegalActionError, LoadError, ParseError, PluginError, SetupError, UnoError
from ._values.events import CardsMoved, Event
from ._values.info import Info, Option, Options
from ._values.state import State

__all__ = [  # noqa: RUF022 (grouped by purpose)
    "new_game", "step", "legal_actions", "observe", "dumps", "loads", "parse_action", "describe", "available",
    "make_rules",
    "Card", "State", "View", "Rules", "Record", "Narrator", "Event", "CardsMoved",
    "Action", "Move", "Play", "Draw", "Pass", "Choose", "Choice", "Accept", "Challenge", "CallUno", "Catch", "Deal",
    "Timeout", "Leave", "Join",
    "UnoError", "IllegalActionError", "ParseError", "SetupError", "LoadError", "PluginError",
    "hookimpl", "Info", "Option", "Options",
]  # fmt: skip
