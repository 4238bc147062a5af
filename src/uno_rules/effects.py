"""What cards do: the ready-made effects, and the bases for a plugin's own."""

from ._effects.answers import Answer, Block, Send
from ._effects.base import Effect, Offer
from ._effects.penalties import Challengeable, Penalty, TargetedPenalty
from ._effects.prompts import (
    ChooseCard,
    ChooseColor,
    ChoosePlay,
    ChoosePlayer,
    NameColor,
    Poll,
    Prompt,
    Race,
)
from ._effects.ready_made import (
    ChangeDirection,
    DiscardColor,
    DrawCard,
    GiveCard,
    PassHands,
    PlayAgain,
    Reverse,
    Skip,
    SwapHands,
    TakeCards,
)
from ._effects.verbs import (
    CatchUp,
    Discard,
    Give,
    Redraw,
    ShowOrTake,
    Steal,
    Take,
    TakeUntil,
    TradeHands,
)
from ._effects.who import Cards, Who
from ._engine.table import Table
from ._model.memory import Memory, Note
from ._model.saveable import Saveable

__all__ = [
    "Answer",
    "Block",
    "Cards",
    "CatchUp",
    "Challengeable",
    "ChangeDirection",
    "ChooseCard",
    "ChooseColor",
    "ChoosePlay",
    "ChoosePlayer",
    "Discard",
    "DiscardColor",
    "DrawCard",
    "Effect",
    "Give",
    "GiveCard",
    "Memory",
    "NameColor",
    "Note",
    "Offer",
    "PassHands",
    "Penalty",
    "PlayAgain",
    "Poll",
    "Prompt",
    "Race",
    "Redraw",
    "Reverse",
    "Saveable",
    "Send",
    "ShowOrTake",
    "Skip",
    "Steal",
    "SwapHands",
    "Table",
    "Take",
    "TakeCards",
    "TakeUntil",
    "TargetedPenalty",
    "TradeHands",
    "Who",
]
