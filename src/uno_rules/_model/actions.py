"""What players and hosts can do. `str(action)` is its canonical text."""

import re
from typing import TypeAlias

import attrs

from .cards import Card
from .events import Say
from .models import ModelField
from .saveable import Saveable

#: An answer to a prompt: a colour or another word, a card, or a seat.
Choice: TypeAlias = str | Card | int


@attrs.frozen
class Action(Saveable, ModelField):
    """Anything that `step` takes."""

    def __str__(self) -> str:
        return type(self).__name__.lower()


@attrs.frozen
class Move(Action):
    """An action of a player, as opposed to the host.

    If a move of your own can leave one card, give it a field ``uno: bool = False``, and offer it
    with that default. Players may then say UNO with it.
    """

    #: Who makes the move.
    seat: int

    def sentence(self, say: Say) -> str:
        """A button's label.

        Override it for a move of your own; by default it is made of its text.
        """
        text = str(self)
        if type(self).__str__ is Action.__str__:
            text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(self).__name__).lower()
        text = text.replace("_", " ")
        return say(text[:1].upper() + text[1:])


@attrs.frozen
class Play(Move):
    """Play a card. ``color`` is what a wild names; ``uno`` says UNO with the card."""

    #: The card's face, as the view shows it.
    card: Card
    color: str | None = None
    uno: bool = False

    def __str__(self) -> str:
        color = f" {self.color}" if self.color else ""
        return f"play {self.card}{color}{' uno' if self.uno else ''}"


@attrs.frozen
class Draw(Move):
    """Draw instead of playing."""


@attrs.frozen
class Pass(Move):
    """Keep the drawn card and end the turn."""


@attrs.frozen
class Choose(Move):
    """Answer a prompt with a colour, a card or a seat.

    ``uno`` says UNO with it, in case it leaves one card. It is never listed, and always allowed.
    """

    #: One of the choices that the prompt offers.
    choice: Choice
    uno: bool = attrs.field(default=False, kw_only=True, repr=False)

    def __str__(self) -> str:
        return f"choose {self.choice}{' uno' if self.uno else ''}"


@attrs.frozen
class Accept(Move):
    """Take the pending penalty."""


@attrs.frozen
class Challenge(Move):
    """Claim that the card just played was a bluff."""


@attrs.frozen
class CallUno(Move):
    """Say UNO late, before anyone catches the silence."""

    def __str__(self) -> str:
        return "uno"


@attrs.frozen
class Catch(Move):
    """Catch ``target``, who holds one card and has not said UNO."""

    target: int

    def __str__(self) -> str:
        return f"catch {self.target}"


@attrs.frozen
class Deal(Move):
    """Deal the next round."""


@attrs.frozen
class Timeout(Action):
    """The host makes the most passive moves for the seat to act, until that decision is over.

    Where a player has to be picked, it picks the first one after that seat, in the order of play.
    """

    #: The seat whose time is up.
    seat: int
    #: Only a migration sets this. Up to format 2, a timeout took the first seat that was offered.
    _picks_first: bool = attrs.field(default=False, kw_only=True, repr=False)


@attrs.frozen
class Leave(Action):
    """The host removes a player. Their cards go back; their seat and score stay."""

    #: The seat of the player who goes.
    seat: int


@attrs.frozen
class Join(Action):
    """The host seats a new player, or brings back one who left.

    Where low scores win, nobody can join once the first round has been scored.
    """

    #: The player's name. A leaver's name gives them their seat back.
    name: str
    #: Only a migration sets this. Up to format 2, a game of low scores could be joined at any time.
    _may_be_late: bool = attrs.field(default=False, kw_only=True, repr=False)

    def __str__(self) -> str:
        return f"join {self.name}"


@attrs.frozen
class Rename(Action):
    """The host gives a player another name, under the same rules for names as `Join`."""

    #: The seat whose name changes.
    seat: int
    #: The new name.
    name: str

    def __str__(self) -> str:
        return f"rename {self.name}"


#: The actions that only the host may send.
HOST_ACTIONS = (Timeout, Leave, Join, Rename)
#: The moves that answer the engine's own decisions, which a plugin therefore can't offer.
ANSWERS = (Move, Play, Draw, Pass, Choose, Accept, Challenge, Deal)
