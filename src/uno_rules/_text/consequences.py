"""What a seat should know before it moves, for hosts that have only lines of text."""

from .._engine.views import View
from .narration import Narrator


def consequences(say: Narrator, view: View) -> list[str]:
    """Return a line for each card whose play costs something, and each choice with a meaning.

    These hosts show `Narrator.memory` too, so a card that it warns of by name gets no second line.
    """
    remembered = " ".join(say.memory(view))
    cards = [card for card in view.plays if say.card(card) not in remembered]
    costs = [(say.card(card), say.cost(view, card)) for card in cards]
    meanings = [(say.move(move), say.meaning(view, move)) for move in view.legal_actions]
    return [say("{who}: {what}", who=name, what=text) for name, text in costs + meanings if text]
