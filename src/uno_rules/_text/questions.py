"""What a seat is asked, fitted to the moves that it has."""

from collections.abc import Callable

from .._effects.parting import DONE, PartWith
from .._effects.prompts import ChooseCard, ChoosePlayer, Prompt
from .._effects.ready_made import GiveCard
from .._effects.verbs import ChoosePair, TradeHands
from .._engine.penalties import Threat
from .._engine.views import View, prompt_in, under_way
from .._model.actions import CallUno, Challenge, Choose, Draw, Pass
from .._model.cards import Card
from .._model.events import Say
from .._model.messages import Kind, paragraph

_VAGUE = (Prompt.question, ChooseCard.question, ChoosePlayer.question)


def question(say: Say, view: View, explain: Callable[[Card], str]) -> str:
    asked = _asked(say, view, explain)
    if view.seat in view.catchable and any(type(move) is CallUno for move in view.legal_actions):
        return paragraph(say("You have one card left. Say UNO before somebody catches you!"), asked)
    return asked


def _asked(say: Say, view: View, explain: Callable[[Card], str]) -> str:
    pending, _ = under_way(view)
    moves = {type(move) for move in view.legal_actions}
    if view.is_over:
        return say("The game is over.")
    if view.seat not in view.awaited:
        return _waiting(say, view)
    if view.phase == "play":
        if not view.plays:
            return say("You have no card to play, so draw.")
        return say("Play a card or draw.") if Draw in moves else say("Play a card.")
    if view.phase == "drawn":
        if view.drawn not in view.plays:
            return say("You drew {card}, which doesn't fit. Pass.", card=view.drawn)
        if Pass in moves:
            return say("You drew {card}. Play it, or pass.", card=view.drawn)
        return say("You drew {card}, and must play it.", card=view.drawn)
    if isinstance(pending, Threat):
        ways_out = _ways_out(say, bool(view.plays), Challenge in moves)
        return paragraph(_threat(say, view, pending), ways_out)

    asked = _prompt(say, view, explain)
    if view.picks_left > 1 or view.picked:
        return paragraph(asked, say("Still to choose: {count}.", count=view.picks_left))
    return asked


def _receiver(view: View) -> int | None:
    """Who gets the card that the seat is asked to give away, if the prompt tells."""
    prompt, after = prompt_in(view), under_way(view)[1].next
    if isinstance(prompt, PartWith) and isinstance(prompt.targets[0], int):
        return prompt.targets[0]
    if type(prompt) is not GiveCard:
        return None
    if after in view.in_play and after != view.seat:
        return after
    return view.seats_from(view.turn)[1] if len(view.in_play) > 1 else None


def _waiting(say: Say, view: View) -> str:
    if view.phase == "round_over":
        return say("{player} must deal the next round.", player=view.to_act)
    waiting = say("The game is waiting for {player}.", player=view.awaited)
    if view.plays:
        return paragraph(waiting, say("You may jump in with {cards}.", cards=tuple(view.plays)))
    return waiting


def _prompt(say: Say, view: View, explain: Callable[[Card], str]) -> str:
    """A plugin's prompt that has no question of its own gets its card's help instead."""
    prompt, progress = prompt_in(view), under_way(view)[1]
    if isinstance(prompt, ChoosePair) and type(prompt.verb) is TradeHands:
        if prompt.first is None:
            return say("Choose the first of two players who swap hands.")
        return say("Choose who swaps hands with that player.")
    if [move.choice for move in view.legal_actions if isinstance(move, Choose)] == [DONE]:
        return say("You have no such card, so choose to be done.")
    if (receiver := _receiver(view)) is not None:
        return say("Choose a card to give to {player}.", player=receiver)
    follows = progress.agenda[0] if progress.agenda else None
    if view.phase == "color" and view.seat != view.turn and getattr(follows, "to_color", False):
        return say("Name a colour. You then take cards until one of that colour comes.")
    asked = say(view.question or "")
    if view.question in _VAGUE and view.played_on and (purpose := explain(view.top)):
        card = Kind(view.top.kind)
        return say("{card}: {purpose} {question}", card=card, purpose=purpose, question=asked)
    return asked


def _threat(say: Say, view: View, threat: Threat) -> str:
    if threat.is_skip:
        return say("You are about to miss your turn.")
    if threat.penalty.to_color:
        return say(
            "You are about to take cards until this colour comes: {color}.", color=view.color
        )
    if not threat.penalty.is_fixed:
        return say("You face a penalty of an unknown number of cards.")
    if not view.penalty:
        return say("You face a penalty, but it has no cards.")
    if not view.rules.takes_single_cards:
        return say.plural(
            "You are about to draw {count} time.",
            "You are about to draw {count} times.",
            view.penalty,
        )
    return say.plural(
        "You are about to take {count} card.", "You are about to take {count} cards.", view.penalty
    )


def _ways_out(say: Say, can_answer: bool, can_challenge: bool) -> str:
    if can_answer and can_challenge:
        return say("Answer with a card, accept, or challenge.")
    if can_answer:
        return say("Answer with a card, or accept.")
    if can_challenge:
        return say("Accept, or challenge if you think it was a bluff.")
    return say("You have no answer, so accept.")
