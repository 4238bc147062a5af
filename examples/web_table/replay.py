"""A finished game, for its players: its `Record`, and the table at any step of it.

Both take time in a long game, so the server calls them in a thread.
"""

import base64
import functools

import scene
from scene import Data
from store import History
from words import Refused, narrator

import uno_rules as uno
from uno_rules import svg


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
    faces = scene.faces_in(view) | {card.face for hand in state.hands for card in hand}
    seats = scene.seats(say, state.players, None)
    return {
        **scene.edition(say, state.rules, state.round),
        **scene.news(say, view),
        "step": step,
        "last_step": len(history) - 1,
        "seats": [one | {"notes": scene.seat_notes(say, state, n)} for n, one in enumerate(seats)],
        "hands": [[str(card.face) for card in state.rules.sorted(hand)] for hand in state.hands],
        "cards": {str(face): card_data(state.rules, face, language) for face in faces},
    }


@functools.lru_cache(maxsize=1024)
def card_data(rules: uno.Rules, face: uno.Card, language: str) -> Data:
    """A card comes with its picture, since the table may have gone on to other rules."""
    drawn = base64.b64encode(svg.card(face, rules, language=language).encode()).decode()
    picture = f"data:image/svg+xml;base64,{drawn}"
    return scene.card_data(rules, face, language) | {"picture": picture}
