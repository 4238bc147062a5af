"""What cards do: the ready-made effects, and the bases for a plugin's own."""

from ._engine.card_effects import (
    DiscardColor,
    GiveCard,
    PassHands,
    PlayAgain,
    Reverse,
    Skip,
    SwapHands,
    TakeCards,
    TargetedPenalty,
)
from ._engine.effect import Effect, Offer
from ._engine.penalties import Challengeable, Penalty
from ._engine.prompts import ChooseCard, ChooseColor, ChoosePlayer, NameColor, Prompt
from ._engine.table import Table
from ._engine.turn import DrawCard
from ._values.memory import Memory, Note
from ._values.saveable import Saveable

__all__ = [
    "Challengeable",
    "ChooseCard",
    "ChooseColor",
    "ChoosePlayer",
    "DiscardColor",
    "DrawCard",
    "Effect",
    "GiveCard",
    "Memory",
    "NameColor",
    "Note",
    "Offer",
    "PassHands",
    "Penalty",
    "PlayAgain",
    "Prompt",
    "Reverse",
    "Saveable",
    "Skip",
    "SwapHands",
    "Table",
    "TakeCards",
    "TargetedPenalty",
]
