"""Checking an action from outside, and saying why one that isn't listed is refused.

The reason is worked out from the mover's view alone, so it can be shown to that player.
"""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from .._model.actions import (
    HOST_ACTIONS,
    Action,
    CallUno,
    Catch,
    Choose,
    Join,
    Move,
    Pass,
    Play,
)
from .._model.cards import Card, plain
from .._model.errors import IllegalActionError, SetupError, show
from .._model.numbers import plain_int
from .._model.saveable import why_unsaveable
from .legality import check_seat, legal_actions, without_uno
from .reasons import rule_behind
from .state import State
from .views import View, observe

_MOVES_LISTED = 14


def check_sender(action: object, sender: object) -> None:
    if isinstance(action, HOST_ACTIONS):
        raise IllegalActionError("host_only", f"Only the host can send {type(action).__name__}.")
    if not isinstance(action, Move):
        return
    sender, seat = plain_int(sender), plain_int(action.seat)
    if type(sender) is not int or type(seat) is not int or sender != seat:
        who = f"Seat {show(sender)} can move only for itself, not"
        if sender is None:
            who = "A spectator can't move"
        raise IllegalActionError("not_your_seat", f"{who} for seat {show(seat)}.")


def checked(state: State, action: object) -> Action:
    """The action as the engine takes it: a host's, or a listed move."""
    action = well_formed(action)
    if state.is_over:
        raise _game_over()
    if not isinstance(action, Move):
        return action
    if without_uno(action) not in legal_actions(state, check_seat(state, action.seat)):
        raise _refusal(observe(state, action.seat), action)
    return action


def why_not(view: View, card: Card) -> IllegalActionError | None:
    """Return the error that playing this card would raise, or ``None`` if it can be played.

    A wild can be played if it can with some colour. Give the error to `Narrator.error` to tell a
    player why a card is greyed out.

    >>> view = uno.observe(uno.new_game(2, seed=3), 1)
    >>> uno.why_not(view, view.hand[0]).code
    'not_your_turn'
    """
    if not isinstance(view, View) or not isinstance(card, Card):
        raise SetupError(f"why_not takes a View and a Card, not {show(view)} and {show(card)}.")
    if view.seat is None:
        return IllegalActionError("not_your_seat", "A spectator can't move.")
    if view.is_over:
        return _game_over()
    if card.face in view.plays:
        return None
    forbidden = [entry.move for entry in view.forbidden]
    plays = [move for move in forbidden if isinstance(move, Play) and move.card is card.face]
    return _refusal(view, plays[0] if plays else Play(view.seat, card.face))


def _game_over() -> IllegalActionError:
    return IllegalActionError("game_over", "The game is over. Start another with new_game.")


def well_formed(action: object) -> Action:
    """The action with plain text and numbers in place of a host's, and a face for a card."""
    if isinstance(action, Action):
        action = _with_plain_seats(action)
    if not isinstance(action, Move) and type(action) not in HOST_ACTIONS:
        fault = "Send an action such as Draw(0); parse_action reads text"
    elif not isinstance(action, Join) and type(getattr(action, "seat", None)) is not int:
        fault = "A seat is a whole number"
    elif isinstance(action, Play):
        has_a_color = isinstance(action.color, str | None)
        if isinstance(action.card, Card) and has_a_color and type(action.uno) is bool:
            color = None if action.color is None else plain(action.color)
            return Play(action.seat, action.card.face, color, action.uno)
        fault = "A play takes a Card, a colour or None, and True or False"
    elif isinstance(action, Choose):
        if isinstance(action.choice, Card):
            return Choose(action.seat, action.choice.face)
        if isinstance(action.choice, str):
            return Choose(action.seat, plain(action.choice))
        if type(action.choice) is int:
            return Choose(action.seat, action.choice)
        fault = "A choice is a colour, a Card or a seat"
    elif isinstance(action, Catch) and type(action.target) is not int:
        fault = "The target is a seat, a whole number"
    elif isinstance(action, Move) and why_unsaveable(action):
        fault = "Its fields must be plain values"
    else:
        assert isinstance(action, Action)
        name = None if isinstance(action, Move) else getattr(action, "name", None)
        return attrs.evolve(action, **{"name": plain(name)} if isinstance(name, str) else {})
    raise IllegalActionError("malformed_action", f"{show(action)} is malformed. {fault}.")


def _with_plain_seats(action: Action) -> Action:
    for name in ("seat", "target", "choice"):
        value = getattr(action, name, None)
        if plain_int(value) is not value:
            action = attrs.evolve(action, **{name: plain_int(value)})
    return action


def summary(moves: Iterable[Move]) -> str:
    """A short list of moves as text."""
    texts = [*dict.fromkeys(str(without_uno(move)) for move in moves)]
    return ", ".join(texts if len(texts) <= _MOVES_LISTED else [*texts[:10], "...", *texts[-3:]])


def _refusal(view: View, move: Move) -> IllegalActionError:
    code, why = _cause(view, move)
    facts: dict[str, object] = {"player": view.to_act, "top": view.top, "color": view.color}
    if isinstance(move, Play) and move.card in view.hand:
        facts["card"] = move.card
    if code == "forbidden":
        facts["reason"] = why
    elif rule := rule_behind(view, move, code):
        facts["rule"] = rule
        why += f" {rule}"
    if view.legal_actions:
        why += f" You can: {summary(view.legal_actions)}."
    return IllegalActionError(code, why, **facts)


def _cause(view: View, move: Move) -> tuple[str, str]:
    seat = move.seat
    if seat in view.left or (seat not in view.in_play and view.round_winner is None):
        return "not_in_play", f"{view.players[seat]} is not in this round."
    for entry in view.forbidden:
        if entry.move == without_uno(move):
            return "forbidden", entry.reason
    if isinstance(move, CallUno):
        why = "UNO is called with one card left, while the silence can still be caught."
        return "nothing_to_call", why
    if isinstance(move, Catch):
        check_seat(view, move.target)
        why = "Only another player who is silent with one card can be caught, until the next move."
        return "nothing_to_catch", why
    if isinstance(move, Play) and (cause := _color_cause(view, move)):
        return cause
    if seat not in view.awaited:
        return "not_your_turn", f"The game is waiting for {view.players[view.to_act]}."
    takes_a_card = view.phase in ("play", "drawn", "stack", "challenge")
    if isinstance(move, Play) and (takes_a_card or Pass(seat) in view.legal_actions):
        return _card_cause(view, move.card)
    if isinstance(move, Pass) and view.phase == "drawn":
        return "must_play", "The drawn card must be played."
    if isinstance(move, Choose) and any(isinstance(other, Choose) for other in view.legal_actions):
        choice = str(move.choice) if isinstance(move.choice, Card) else move.choice
        return "invalid_choice", f"{show(choice)} is not one of the choices."
    return "wrong_phase", f"{type(move).__name__} is not possible in phase {view.phase}."


def _color_cause(view: View, move: Play) -> tuple[str, str] | None:
    """For a card that fits, what is wrong with the colour."""
    candidates = (*view.legal_actions, *(entry.move for entry in view.forbidden))
    colors = [
        play.color for play in candidates if isinstance(play, Play) and play.card is move.card
    ]
    if not colors:
        return None
    if None in colors:
        return "color_not_allowed", f"No colour is named with {move.card}."
    if move.color is None:
        return "color_required", f"Name a colour with {move.card}."
    return "unknown_color", f"{show(move.color)} is not one of {', '.join(view.colors)}."


def _card_cause(view: View, card: Card) -> tuple[str, str]:
    if card not in view.hand:
        return "card_not_in_hand", f"You have no {show(str(card))}."
    if view.phase == "drawn" and card is not view.drawn:
        why = f"After drawing, only the drawn card ({view.drawn}) can be played."
        return "not_the_drawn_card", why
    if view.phase in ("stack", "challenge"):
        return "card_does_not_answer", f"{card} does not answer the penalty of {view.top}."
    if view.phase not in ("play", "drawn"):
        return "invalid_choice", f"{card} is not one of the cards that can be played now."
    named = f", with {view.color} named" if view.color and view.color != view.top.color else ""
    return "card_does_not_match", f"{card} does not go on {view.top}{named}."
