"""The labels of moves. The legal moves of one seat all get different ones."""

from .._model.actions import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Choose,
    Deal,
    Draw,
    Move,
    Pass,
    Play,
)
from .._model.cards import Card
from .._model.events import Say
from .._model.messages import translatable
from .._model.names import folded

_PLAIN: dict[type[Move], str] = {
    Draw: translatable("Draw"),
    Pass: translatable("Pass"),
    Accept: translatable("Accept"),
    Challenge: translatable("Challenge"),
    Deal: translatable("Deal"),
    CallUno: translatable("UNO!"),
}


def play_label(say: Say, play: Play) -> str:
    if play.color:
        return say("{card} ({color})", card=play.card, color=play.color)
    return say("{card}", card=play.card)


def label(say: Say, move: Move) -> str:
    if type(move) in _PLAIN:
        return say(_PLAIN[type(move)])
    if isinstance(move, Catch):
        return say("Catch {player}", player=_name(say, move.target))
    if isinstance(move, Choose) and isinstance(move.choice, Card):
        return say("Choose {card}", card=move.choice)
    if isinstance(move, Choose):
        return say("Pick {player}", player=_name(say, move.choice))
    return move.sentence(say)


def _name(say: Say, seat: object) -> str:
    """A name made of digits is quoted, or it would be read as a seat's number.

    So is one that looks like such a quotation, or two players could get one label.
    """
    name = say("{player}", player=seat)
    return f'"{name}"' if folded(name).strip('"').isdigit() else name
