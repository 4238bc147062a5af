"""Following the plugins' advice, as every built-in bot does."""

from .._engine.views import View
from .._model.actions import CallUno, Move, Play


def advised(view: View) -> Move | None:
    """Return the first legal move that `uno_advise` lists, or the call of UNO that comes first."""
    advise, legal = view.rules._hooks.advise, view.legal_actions
    if advise is None or not legal:
        return None
    for move in advise(view=view):
        forms = [move]
        if isinstance(move, Play):
            forms = [Play(move.seat, move.card.face, move.color, uno) for uno in (True, False)]
        if found := [form for form in forms if form in legal]:
            call = CallUno(move.seat)
            return call if move.seat in view.catchable and call in legal else found[0]
    return None
