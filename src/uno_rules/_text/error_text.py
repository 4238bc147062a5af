"""Errors as a player reads them. None lists moves, or names a card that the player didn't try."""

from __future__ import annotations

import string

from .._model.errors import IllegalActionError, ParseError
from .._model.events import Say
from .._model.messages import paragraph, translatable

_NOT_NOW = translatable("That is not possible now.")
NO_SUCH_PLAY = translatable(
    "That is no card that you can play now. Name the card in full, and a colour with a wild."
)

#: By the error's code. The words in braces are its facts.
SENTENCES = {
    "malformed_action": translatable("That is not a move."),
    "masked_action": _NOT_NOW,
    "wrong_phase": _NOT_NOW,
    "unknown_seat": translatable("There is no such player."),
    "not_your_seat": translatable("You can move only for yourself, and only if you have a seat."),
    "host_only": translatable("Players can't do that."),
    "game_over": translatable("The game is over."),
    "not_in_play": translatable("You are not in this round."),
    "not_your_turn": translatable("The game is waiting for {player}."),
    "forbidden": translatable("A rule forbids that."),
    "card_not_in_hand": translatable("You don't have that card."),
    "card_does_not_match": translatable("You can't play {card} on {top}."),
    "card_does_not_answer": translatable("You can't answer with {card}."),
    "not_the_drawn_card": translatable("After drawing, you can play only the card that you drew."),
    "must_play": translatable("You must play the card that you drew."),
    "color_required": translatable("Name a colour with {card}."),
    "color_not_allowed": translatable("No colour is named with {card}."),
    "unknown_color": translatable("That colour is not in this game."),
    "invalid_choice": translatable("That is not one of the choices."),
    "nothing_to_call": translatable("There is no UNO for you to say now."),
    "nothing_to_catch": translatable("That player can't be caught now."),
    "already_left": translatable("That player has already left."),
    "invalid_name": translatable("A name needs from 1 to 100 characters, on one line."),
    "name_in_use": translatable("That name is in use. Choose another."),
    "rejoin_too_soon": translatable("You can come back when this round is over."),
    "table_full": translatable("The table is full."),
    "too_few_cards": translatable("There are too few cards to deal another hand."),
    "stale": translatable("Too late: the game has moved on."),
    # The codes of ParseError
    "unreadable": translatable("That can't be read as a move."),
    "ambiguous": translatable("That could mean more than one move. Say it in full."),
    "misspelt": translatable("That looks like a misspelt move. Try again."),
    "unplayable": NO_SUCH_PLAY,
    "spectator": translatable("You are watching, so you have no move."),
}


def error_text(say: Say, error: IllegalActionError | ParseError) -> str:
    facts = error.facts if isinstance(error, IllegalActionError) else {"reason": error.reason}
    if isinstance(reason := facts.get("reason"), str):
        return say(reason)
    sentence = SENTENCES.get(error.code, _NOT_NOW)
    needed = {name for _, name, _, _ in string.Formatter().parse(sentence) if name}
    if not needed <= facts.keys():  # a host made the error itself
        return say(_NOT_NOW)
    text = say(sentence, **{name: facts[name] for name in needed})
    if isinstance(rule := facts.get("rule"), str):
        text = paragraph(text, say(rule))
    color = facts.get("color")
    is_about_fitting = error.code in ("card_does_not_match", "card_does_not_answer")
    if is_about_fitting and color and color != getattr(facts.get("top"), "color", None):
        return paragraph(text, say("The colour is {color}.", color=color))
    return text
