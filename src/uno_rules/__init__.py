"""The rules of UNO: immutable states, one `step` function, and editions as plugins.

The examples in the docstrings assume ``import uno_rules as uno``.
"""

from ._effects.specs import CardSpec
from ._engine.arranging import scenario
from ._engine.legality import legal_actions
from ._engine.refusals import why_not
from ._engine.setup import new_game
from ._engine.state import State
from ._engine.step import step
from ._engine.views import Forbidden, View, observe
from ._model.actions import (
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
    Rename,
    Timeout,
)
from ._model.cards import Card
from ._model.errors import (
    IllegalActionError,
    LoadError,
    ParseError,
    PluginError,
    SetupError,
    UnoError,
)
from ._model.events import CardsMoved, Event
from ._model.info import Info, Option, Options
from ._model.messages import translatable
from ._plugins.discovery import available
from ._rules.combining import make_rules
from ._rules.keywords import Plugin
from ._rules.looks import Look
from ._rules.rules import Rules
from ._saves.data import from_data, to_data
from ._saves.records import Record
from ._saves.saves import dumps, loads
from ._text.catalogues import languages
from ._text.highlights import Badge, Headline, Standing
from ._text.narration import Narrator, describe
from ._text.typed_text import parse_action
from .hookspecs import hookimpl

__version__ = "0.4.0"

__all__ = [  # noqa: RUF022 (grouped by purpose)
    "new_game", "scenario", "make_rules", "available",
    "step", "legal_actions", "observe", "why_not",
    "dumps", "loads", "to_data", "from_data", "parse_action", "describe", "languages",
    "Card", "Look", "State", "View", "Forbidden", "Rules", "Record", "Narrator",
    "Event", "CardsMoved", "Headline", "Badge", "Standing",
    "Action", "Move", "Play", "Draw", "Pass", "Choose", "Choice", "Accept", "Challenge",
    "CallUno", "Catch", "Deal", "Timeout", "Leave", "Join", "Rename",
    "UnoError", "IllegalActionError", "ParseError", "SetupError", "LoadError", "PluginError",
    "hookimpl", "translatable", "Plugin", "CardSpec", "Info", "Option", "Options",
]  # fmt: skip
