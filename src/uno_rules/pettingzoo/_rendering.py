"""What a spectator sees, as text and as pixels."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from .._engine.state import State
from .._engine.views import observe
from .._text.narration import Narrator

_FELT, _BACK, _AWAITED = (16, 29, 41), (120, 126, 170), (255, 217, 138)
_ROW, _LONGEST_HAND = 16, 40  # pixels, and cards


def as_text(steps: Sequence[State]) -> str:
    """What happened in these steps, and then the table."""
    views = [observe(state, None) for state in steps]
    view = views[-1]
    say = Narrator(view.players, rules=view.rules)
    sizes = ", ".join(f"{name}: {view.hand_sizes[seat]}" for seat, name in enumerate(view.players))
    table = f"Top card: {say.card(view.top)}. Colour: {view.color or 'none'}. Cards: {sizes}."
    return "\n".join([*(say.event(event) for step in views for event in step.events), table])


def as_pixels(state: State) -> npt.NDArray[np.uint8]:
    """A card in the colour in force, and beside it a row of face-down cards for each seat."""
    rules = state.rules
    look = rules.color_look(state.color) if state.color else rules.look(state.top)
    height = _ROW * max(len(state.players), 4)
    pixels = np.full((height, 56 + 5 * _LONGEST_HAND, 3), _FELT, np.uint8)
    pixels[4:60, 8:48] = [*bytes.fromhex(look.fill[1:])]
    for seat, hand in enumerate(state.hands):
        row = pixels[_ROW * seat + 2 : _ROW * (seat + 1) - 2, 56:]
        for card in range(min(len(hand), _LONGEST_HAND)):
            row[:, 5 * card : 5 * card + 4] = _AWAITED if seat in state.awaited else _BACK
    return pixels
