"""Checking an action from outside, and saying why one that isn't listed is refused.

The reason is worked out from the mover's view alone, so it can be shown to that player.
"""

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
from .._model.errors import IllegalActionError, SetupError, in_words, refusal, show
from .._model.numbers import plain_int
from .._model.refusals import RULES, RefusalCode
from .._model.saveable import why_unsaveable
from .legality import check_seat, legal_actions, without_uno
from .penalties import Threat
from .state import State
from .views import View, observe, under_way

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
        raise refusal("game_over")
    if not isinstance(action, Move):
        return action
    if without_uno(action) not in legal_actions(state, check_seat(state, action.seat)):
        raise _refusal(observe(state, action.seat), action)
    return action


def why_not(view: View, card: Card) -> IllegalActionError | None:
    """Return the error that playing this card would raise, or ``None`` if it can be played.

    A wild can be played if it can with some colour. Give the error to `Narrator.error` to tell a
    player why a card is greyed out.

    :raises SetupError: If it is not given a `View` and a `Card`.

    >>> view = uno.observe(uno.new_game(2, seed=3), 1)
    >>> uno.why_not(view, view.hand[0]).code
    'not_your_turn'
    """
    if not isinstance(view, View) or not isinstance(card, Card):
        raise SetupError(f"why_not takes a View and a Card, not {show(view)} and {show(card)}.")
    if view.seat is None:
        return refusal("not_your_seat")
    if view.is_over:
        return refusal("game_over")
    if card.face in view.plays:
        return None
    forbidden = [entry.move for entry in view.forbidden]
    plays = [move for move in forbidden if isinstance(move, Play) and move.card is card.face]
    return _refusal(view, plays[0] if plays else Play(view.seat, card.face))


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
        choice = action.choice.face if isinstance(action.choice, Card) else action.choice
        choice = plain(choice) if isinstance(choice, str) else choice
        if type(choice) in (Card, str, int) and type(action.uno) is bool:
            return Choose(action.seat, choice, uno=action.uno)
        fault = "A choice is a colour, a Card or a seat, and uno is True or False"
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
    """Its message is what a player would be told in English, and then the moves that they have."""
    code = _cause(view, move)
    facts: dict[str, object] = {"player": view.to_act, "top": view.top, "color": view.color}
    if isinstance(move, Play) and move.card in view.hand:
        facts["card"] = move.card
    if code == "forbidden":
        facts["reason"] = next(f.reason for f in view.forbidden if f.move == without_uno(move))
    elif rule := _rule_behind(view, move, code):
        facts["rule"] = rule

    def say(sentence: str, **words: object) -> str:
        player = view.players[view.to_act]
        return sentence.format(**words | {"player": player}) if words else sentence

    moves = f" You can: {summary(view.legal_actions)}." if view.legal_actions else ""
    return IllegalActionError(code, in_words(say, code, facts) + moves, **facts)


def _cause(view: View, move: Move) -> RefusalCode:
    seat = move.seat
    if seat in view.left or (seat not in view.in_play and view.round_winner is None):
        return "not_in_play"
    if any(entry.move == without_uno(move) for entry in view.forbidden):
        return "forbidden"
    if isinstance(move, CallUno):
        return "nothing_to_call"
    if isinstance(move, Catch):
        check_seat(view, move.target)
        return "nothing_to_catch"
    if isinstance(move, Play) and (cause := _color_cause(view, move)):
        return cause
    if seat not in view.awaited:
        return "not_your_turn"
    takes_a_card = view.phase in ("play", "drawn", "stack", "challenge")
    if isinstance(move, Play) and (takes_a_card or Pass(seat) in view.legal_actions):
        return _card_cause(view, move.card)
    if isinstance(move, Pass) and view.phase == "drawn":
        return "must_play"
    if isinstance(move, Choose) and any(isinstance(other, Choose) for other in view.legal_actions):
        return "invalid_choice"
    return "wrong_phase"


def _color_cause(view: View, move: Play) -> RefusalCode | None:
    """If the card itself could be played, say what is wrong with the colour."""
    candidates = (*view.legal_actions, *(entry.move for entry in view.forbidden))
    colors = [p.color for p in candidates if isinstance(p, Play) and p.card is move.card]
    if not colors:
        return None
    if None in colors:
        return "color_not_allowed"
    return "color_required" if move.color is None else "unknown_color"


def _card_cause(view: View, card: Card) -> RefusalCode:
    if card not in view.hand:
        return "card_not_in_hand"
    if view.phase == "drawn" and card is not view.drawn:
        return "not_the_drawn_card"
    if view.phase in ("stack", "challenge"):
        return "card_does_not_answer"
    return "card_does_not_match" if view.phase in ("play", "drawn") else "invalid_choice"


def _rule_behind(view: View, move: Move, code: RefusalCode) -> str | None:
    pending, _ = under_way(view)
    if code == "card_does_not_answer" and isinstance(move, Play) and isinstance(pending, Threat):
        return _why_no_answer(view, move.card, pending)
    if code == "card_does_not_match" and view.rules._hooks.matches.authors:
        return None  # a plugin has its own rule for matching
    if code != "wrong_phase":
        return RULES.get(code)
    if view.phase == "round_over":
        return view.question
    tried = type(move).__name__
    return RULES.get(tried) or RULES.get(f"{tried} in {view.phase}") or view.question


def _why_no_answer(view: View, card: Card, threat: Threat) -> str:
    rules, origin = view.rules, threat.origin
    top, penalty = (origin.card, origin.penalty) if origin else (view.top, threat.penalty)
    if not rules._lookups.answers[top, view.color, penalty]:
        return RULES["nothing_answers"]
    if answer := rules.answer(card):
        return answer.why_unfit(penalty)
    reason = penalty and rules._hooks.why_no_answer(
        card=card, top=top, rules=rules, color=view.color, penalty=penalty
    )
    return reason or RULES["card_does_not_answer"]
