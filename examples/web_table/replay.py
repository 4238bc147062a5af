"""A finished game, for its players: its `Record`, and the table at any step of it.

Both take time in a long game, so the server calls them in a thread.
"""

import functools

from picture import Data, card_data
from store import History
from words import Refused, narrator

import uno_rules as uno


def record_of(history: History) -> uno.Record:
    deal, *actions = history
    return uno.loads(deal, uno.Record).add(*(uno.loads(text, uno.Action) for text in actions))


def download(history: History) -> str:
    return uno.dumps(record_of(history))


@functools.lru_cache(maxsize=4)
def states_of(history: History) -> tuple[uno.State, ...]:
    return tuple(record_of(history).replay())


def step_of(history: History, step: int, language: str) -> Data:
    """The game is over, so every hand is shown. Step 0 is the first deal."""
    if step >= len(history):
        raise Refused("That game has no such step.")
    state = states_of(history)[step]
    view, say = uno.observe(state, None), narrator(language, state.players, state.rules)
    faces = {card.face for hand in (*state.hands, [state.top]) for card in hand}
    return {
        "step": step,
        "last_step": len(history) - 1,
        "view": uno.to_data(view),
        "lines": say.events(view.events),
        "hands": [[str(card.face) for card in hand] for hand in state.hands],
        "cards": {str(face): card_data(state.rules, face, language) for face in faces},
    }
