"""What keeps a plugin's effect from being used."""

from typing import Literal, TypeAlias, get_args

import attrs

from .._model.cards import is_word
from .._model.saveable import why_unsaveable
from .base import Effect
from .prompts import Poll, Prompt
from .who import CheckedEffect

_EnginePhase: TypeAlias = Literal["play", "drawn", "stack", "challenge", "round_over", "game_over"]
_ENGINE_PHASES = get_args(_EnginePhase)
#: What kind of decision a game waits for. A plugin's prompt may have a word of its own.
Phase: TypeAlias = _EnginePhase | Literal["color", "card", "give", "target", "more"] | str


def why_unusable(effect: Effect) -> str | None:
    """Say what the effect's author forgot, and the cure; ``None`` if it is fine."""
    if why := why_unsaveable(effect):
        return f"it can't be saved: {why}"
    if isinstance(effect, CheckedEffect) and (why := effect.why_wrong()):
        return why.removesuffix(".")
    if isinstance(effect, Prompt):
        return _prompt_fault(effect)
    if type(effect).apply is Effect.apply:
        return "it needs a method apply(self, table)"
    return None


def _prompt_fault(prompt: Prompt) -> str | None:
    cls = type(prompt)
    if issubclass(cls, Poll):
        if cls.choices is Prompt.choices or cls.close is Poll.close:
            return "it needs the methods choices(self, state, seat) and close(self, table, choices)"
    elif cls.choices is Prompt.choices or cls.answer is Prompt.answer:
        methods = "choices(self, state, seat) and answer(self, table, seat, choice)"
        return f"it needs the methods {methods}"
    if {"phase", "question"} & set(attrs.fields_dict(cls)):
        return "phase and question are class attributes; annotate them with ClassVar, or not at all"
    if not is_word(prompt.phase) or prompt.phase in _ENGINE_PHASES:
        return f"its phase must be a lower-case word other than {', '.join(_ENGINE_PHASES)}"
    return None
