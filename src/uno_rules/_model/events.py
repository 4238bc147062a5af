"""What a step did, as frozen values. Each knows who may see it, and its own sentence."""

from __future__ import annotations

import functools
from typing import ClassVar, Literal, Protocol, TypeAlias

import attrs

from .cards import Card
from .messages import translatable
from .models import ModelField
from .saveable import Saveable

#: Where cards can be: a seat's hand, or one of the piles.
Place: TypeAlias = int | Literal["draw", "discard", "aside"]


#: Why cards moved. A plugin may use a word of its own.
Reason: TypeAlias = str | Literal[
    "deal", "turn_up", "put_back", "play", "draw", "penalty", "gift", "exchange", "shed", "reveal",
    "reshuffle", "knock_out", "leave", "gather",
]  # fmt: skip


class Say(Protocol):
    """Translates a sentence and fills it in. `Event.sentence` gets one.

    The keywords ``player`` and ``other`` take a seat (or a tuple of seats) and become names;
    ``color`` takes a colour. Cards and tuples of cards are named under any keyword.

    The keyword ``you`` is the sentence for a reader who is the ``player``, as in
    ``say("{player} knocks.", player=seat, you="You knock.")``. If there are several players, that
    sentence's ``{player}`` is the others. ``other_is_you`` is the same for ``other``. In `plural`,
    each may be a pair of forms.
    """

    def __call__(self, message: str, /, **values: object) -> str:
        """Say ``message``."""

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Say the form that suits ``count``, which is also available as ``{count}``."""


@attrs.frozen(repr=False)
class Event(Saveable, ModelField):
    """Something that happened. Hosts ignore the events they don't know.

    If an event's description begins with "A player", its field ``seat`` is that player.
    """

    #: A plugin's event is a `Headline` with this sign, at the seat in its field ``target`` or
    #: ``seat``. Make it empty for an event that belongs only in the log.
    headline_sign: ClassVar[str] = "★"
    #: The seats that may see all of it, or ``None`` for everyone. The others get `masked`.
    seen_by: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, repr=False)

    def masked(self) -> Event | None:
        """What those outside `seen_by` get instead. By default they get nothing."""
        return None

    def sentence(self, say: Say) -> str:
        """One sentence for people."""
        return say("Something happens: {name}.", name=type(self).__name__)

    def __repr__(self) -> str:
        """Leave out the cards of a secret event, so that a log never shows them."""
        shown = {f.name: repr(getattr(self, f.name)) for f in attrs.fields(type(self)) if f.repr}
        if self.seen_by is not None and getattr(self, "cards", None):
            shown["cards"] = "..."
        return f"{type(self).__name__}({', '.join(f'{k}={v}' for k, v in shown.items())})"


@attrs.frozen(repr=False)
class CardsMoved(Event):
    """Cards went from one place to another. Every movement is reported this way."""

    #: Where they came from.
    source: Place
    #: Where they went.
    target: Place
    #: How many cards moved. Everyone knows this.
    count: int
    #: Their faces, or ``None`` for a seat that may not see them.
    cards: tuple[Card, ...] | None
    #: Why they moved.
    reason: Reason
    #: For cards that land on the discard pile, how many lie above them: 0 if they are on top.
    depth: int = attrs.field(default=0, kw_only=True, repr=False)
    #: The faces again, only where they tell more than ``cards``: in the order in which they lie on
    #: the discard pile, or because the viewer sees one of the hands.
    faces: tuple[Card, ...] | None = attrs.field(default=None, kw_only=True, repr=False)
    #: The sorted backs of two-sided cards that leave or enter a hand other than the viewer's own.
    backs: tuple[Card, ...] = attrs.field(default=(), kw_only=True, repr=False)
    #: If the cards left or entered a two-sided draw pile, the back that it shows afterwards.
    draw_pile_back: Card | None = attrs.field(default=None, kw_only=True, repr=False)

    def masked(self) -> Event:
        if self.backs or self.draw_pile_back:
            return as_seen(self, None, None, self.backs)
        return _unseen(self.source, self.target, self.count, self.reason, self.seen_by)

    def sentence(self, say: Say) -> str:
        source, target = self.source, self.target
        cards = self.cards or say.plural("{count} card", "{count} cards", self.count)
        if isinstance(source, int):
            if isinstance(target, int):
                return say(
                    "{player} gives {cards} to {other}.",
                    player=source,
                    other=target,
                    cards=cards,
                    you="You give {cards} to {other}.",
                    other_is_you="{player} gives you {cards}.",
                )
            if self.reason == "play":
                return say(
                    "{player} plays {cards}.", player=source, cards=cards, you="You play {cards}."
                )
            if target == "discard":
                return say(
                    "{player} discards {cards}.",
                    player=source,
                    cards=cards,
                    you="You discard {cards}.",
                )
            if target == "aside":
                return say(
                    "{player} sets aside {cards}.",
                    player=source,
                    cards=cards,
                    you="You set aside {cards}.",
                )
            return say(
                "{player} returns {cards} to the draw pile.",
                player=source,
                cards=cards,
                you="You return {cards} to the draw pile.",
            )
        if isinstance(target, int):
            if self.reason == "deal":
                return say(
                    "{player} is dealt {cards}.",
                    player=target,
                    cards=cards,
                    you="You are dealt {cards}.",
                )
            if source == "draw":
                return say(
                    "{player} draws {cards}.", player=target, cards=cards, you="You draw {cards}."
                )
            return say(
                "{player} takes {cards}.", player=target, cards=cards, you="You take {cards}."
            )
        if self.reason == "turn_up":
            return say("The card turned up is {cards}.", cards=cards)
        if self.reason == "reveal":
            return say("Turned from the draw pile: {cards}.", cards=cards)
        if self.reason in ("reshuffle", "gather"):
            cards = say.plural("{count} card", "{count} cards", self.count)
        if target == "draw":
            return say("Back into the draw pile: {cards}.", cards=cards)
        if target == "discard":
            return say("Onto the discard pile: {cards}.", cards=cards)
        return say("Set aside: {cards}.", cards=cards)


def as_seen(
    moved: CardsMoved,
    cards: tuple[Card, ...] | None,
    faces: tuple[Card, ...] | None,
    backs: tuple[Card, ...],
) -> CardsMoved:
    """The movement with what one viewer sees of its cards. It is faster than `attrs.evolve`."""
    return CardsMoved(
        moved.source,
        moved.target,
        moved.count,
        cards,
        moved.reason,
        seen_by=moved.seen_by,
        depth=moved.depth,
        faces=faces,
        backs=backs,
        draw_pile_back=moved.draw_pile_back,
    )


@functools.lru_cache(maxsize=4096)
def _unseen(
    source: Place, target: Place, count: int, why: str, seen_by: tuple[int, ...] | None
) -> Event:
    """Views mask the same few movements over and over, so they share the instances."""
    return CardsMoved(source, target, count, None, why, seen_by=seen_by)


@attrs.frozen
class RoundStarted(Event):
    """A round is being dealt."""

    #: The round's number, from 1.
    round: int
    #: The seat that deals.
    dealer: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} deals round {round}.",
            player=self.dealer,
            round=self.round,
            you="You deal round {round}.",
        )


@attrs.frozen
class ColorNamed(Event):
    """A player named ``color``, which is now in force."""

    seat: int
    color: str

    def sentence(self, say: Say) -> str:
        return say(
            "{player} names {color}.", player=self.seat, color=self.color, you="You name {color}."
        )


@attrs.frozen
class PlayerChosen(Event):
    """A player picked another as the ``target`` of a card."""

    seat: int
    target: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} picks {other}.",
            player=self.seat,
            other=self.target,
            you="You pick {other}.",
            other_is_you="{player} picks you.",
        )


@attrs.frozen
class TurnPassed(Event):
    """A player kept the drawn card."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} passes.", player=self.seat, you="You pass.")


@attrs.frozen
class TurnSkipped(Event):
    """A player lost their turn."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} misses a turn.", player=self.seat, you="You miss a turn.")


@attrs.frozen
class TurnGiven(Event):
    """A card decided that ``seat`` plays next."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("The turn goes to {player}.", player=self.seat, you="The turn goes to you.")


@attrs.frozen
class DirectionChanged(Event):
    """Play now runs in ``direction``: 1 leftwards, -1 rightwards."""

    direction: int

    def sentence(self, say: Say) -> str:
        if self.direction > 0:
            return say("Play now goes to the left.")
        return say("Play now goes to the right.")


@attrs.frozen
class NothingDrawn(Event):
    """A player had to take cards, and none came."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} gets no card.", player=self.seat, you="You get no card.")


@attrs.frozen
class NothingGiven(Event):
    """``seat`` was to give cards to ``target``, who is out of play, and so keeps them."""

    seat: int
    target: int

    def sentence(self, say: Say) -> str:
        return say(
            "{other} is no longer in this round, so {player} gives nothing away.",
            player=self.seat,
            other=self.target,
            you="{other} is no longer in this round, so you give nothing away.",
            other_is_you="You are no longer in this round, so {player} gives nothing away.",
        )


@attrs.frozen
class PenaltyAimed(Event):
    """A player faces a penalty that they may answer or challenge. ``count`` is the running sum."""

    seat: int
    count: int

    def sentence(self, say: Say) -> str:
        if not self.count:
            return say("{player} faces a penalty.", player=self.seat, you="You face a penalty.")
        return say(
            "{player} faces a penalty of {count}.",
            player=self.seat,
            count=self.count,
            you="You face a penalty of {count}.",
        )


@attrs.frozen
class SkipAimed(Event):
    """A player is about to miss their turn, and may answer that."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} is about to miss a turn.",
            player=self.seat,
            you="You are about to miss your turn.",
        )


@attrs.frozen
class Challenged(Event):
    """``seat`` challenged ``target``; ``bluff`` says whether they were right."""

    seat: int
    target: int
    bluff: bool

    def sentence(self, say: Say) -> str:
        if self.bluff:
            return say(
                "{player} challenges {other}, who was bluffing.",
                player=self.seat,
                other=self.target,
                you="You challenge {other}, who was bluffing.",
                other_is_you="{player} challenges you, and you were bluffing.",
            )
        return say(
            "{player} challenges {other}, who was not bluffing.",
            player=self.seat,
            other=self.target,
            you="You challenge {other}, who was not bluffing.",
            other_is_you="{player} challenges you, and you were not bluffing.",
        )


@attrs.frozen(repr=False)
class HandShown(Event):
    """``seat`` showed their hand to ``target``. For anyone else ``cards`` is ``None``."""

    seat: int
    target: int
    cards: tuple[Card, ...] | None

    def masked(self) -> Event:
        return attrs.evolve(self, cards=None)

    def sentence(self, say: Say) -> str:
        if not self.cards:
            return say(
                "{player} shows their hand to {other}.",
                player=self.seat,
                other=self.target,
                you="You show your hand to {other}.",
                other_is_you="{player} shows you their hand.",
            )
        return say(
            "{player} shows {cards} to {other}.",
            player=self.seat,
            other=self.target,
            cards=self.cards,
            you="You show {cards} to {other}.",
            other_is_you="{player} shows you {cards}.",
        )


@attrs.frozen(repr=False)
class CardsShown(Event):
    """A player showed cards of their hand.

    For a seat that may not see them, ``cards`` is ``None``.
    """

    seat: int
    #: How many cards were shown.
    count: int
    cards: tuple[Card, ...] | None

    def masked(self) -> Event:
        return attrs.evolve(self, cards=None)

    def sentence(self, say: Say) -> str:
        cards = self.cards or say.plural("{count} card", "{count} cards", self.count)
        return say(
            "{player} shows {cards}.", player=self.seat, cards=cards, you="You show {cards}."
        )


@attrs.frozen
class Blocked(Event):
    """A player's answer cancelled a penalty or a Skip."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} blocks it.", player=self.seat, you="You block it.")


@attrs.frozen
class UnoCalled(Event):
    """A player said UNO."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} says UNO!", player=self.seat, you="You say UNO!")


@attrs.frozen
class Caught(Event):
    """``seat`` caught ``target`` silent with one card."""

    seat: int
    target: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} catches {other}, who did not say UNO.",
            player=self.seat,
            other=self.target,
            you="You catch {other}, who did not say UNO.",
            other_is_you="{player} catches you, because you did not say UNO.",
        )


@attrs.frozen
class TurnedOver(Event):
    """Every two-sided card now shows its other side; ``top`` is the card to match.

    ``discard_pile``, ``draw_pile_back``, ``hands`` and ``backs`` tell what can now be seen, as the
    same fields of a `View` do.
    """

    top: Card
    discard_pile: tuple[Card, ...] = attrs.field(default=(), kw_only=True, repr=False)
    draw_pile_back: Card | None = attrs.field(default=None, kw_only=True, repr=False)
    hands: tuple[tuple[Card, ...] | None, ...] = attrs.field(default=(), kw_only=True, repr=False)
    backs: tuple[tuple[Card, ...], ...] = attrs.field(default=(), kw_only=True, repr=False)

    def sentence(self, say: Say) -> str:
        return say("Everything turns over, and the top card is {card}.", card=self.top)


@attrs.frozen
class KnockedOut(Event):
    """A player is out until the next round."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} is knocked out of the round.",
            player=self.seat,
            you="You are knocked out of the round.",
        )


@attrs.frozen
class WentOut(Event):
    """Where the others play on, a player got rid of their cards and took a ``place``, from 1."""

    seat: int
    place: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} goes out, in place {place}.",
            player=self.seat,
            place=self.place,
            you="You go out, in place {place}.",
        )


@attrs.frozen
class Scored(Event):
    """A player's score changed by ``points``, to ``total``."""

    seat: int
    points: int
    total: int
    #: Whether the scores are the rounds won, as they are where cards have no points.
    counts_rounds: bool = attrs.field(default=False, kw_only=True, repr=False)

    def sentence(self, say: Say) -> str:
        if self.counts_rounds:
            return say.plural(
                "{player} has now won {count} round.",
                "{player} has now won {count} rounds.",
                self.total,
                player=self.seat,
                you=("You have now won {count} round.", "You have now won {count} rounds."),
            )
        return say.plural(
            "{player} scores {count} point, for {total} in all.",
            "{player} scores {count} points, for {total} in all.",
            self.points,
            player=self.seat,
            total=self.total,
            you=(
                "You score {count} point, for {total} in all.",
                "You score {count} points, for {total} in all.",
            ),
        )


@attrs.frozen
class RoundEnded(Event):
    """A round is over. `Scored` events follow."""

    #: The round's number, from 1.
    round: int
    #: The seat that won the round.
    winner: int
    #: The winner's partners who are still seated.
    partners: tuple[int, ...] = attrs.field(default=(), kw_only=True, repr=False, eq=False)

    def sentence(self, say: Say) -> str:
        if self.partners:
            team = (self.winner, *self.partners)
            return say(
                "{player} win round {round} as a team.",
                player=team,
                round=self.round,
                you="You and {player} win round {round} as a team.",
            )
        return say(
            "{player} wins round {round}.",
            player=self.winner,
            round=self.round,
            you="You win round {round}.",
        )


@attrs.frozen
class GameEnded(Event):
    """The game is over."""

    #: The seats that won.
    winners: tuple[int, ...]

    def sentence(self, say: Say) -> str:
        count = len(self.winners)
        yours = translatable("You and {player} win the game!")
        return say.plural(
            "{player} wins the game!",
            "{player} win the game!",
            count,
            player=self.winners,
            you=yours if count > 1 else translatable("You win the game!"),
        )


@attrs.frozen
class TimedOut(Event):
    """The host moved for ``seat``."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} runs out of time.", player=self.seat, you="You run out of time.")


@attrs.frozen
class PlayerLeft(Event):
    """A player left the table."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} leaves the table.", player=self.seat, you="You leave the table.")


@attrs.frozen
class PlayerJoined(Event):
    """A player took a seat, or came back to theirs."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} joins the table.", player=self.seat, you="You join the table.")


@attrs.frozen
class PlayerRenamed(Event):
    """A player has a new name in place of ``old_name``."""

    seat: int
    old_name: str

    def sentence(self, say: Say) -> str:
        name = say("{player}", player=self.seat)
        return say(
            "{name} is now called {player}.",
            name=self.old_name,
            player=self.seat,
            you="You are now called {new_name}.",
            new_name=name,
        )


@attrs.frozen
class JumpedIn(Event):
    """A player is about to play a card out of turn."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} jumps in.", player=self.seat, you="You jump in.")


@attrs.frozen
class ChoiceMade(Event):
    """A player answered a `Poll`. What they chose is their secret."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} has chosen.", player=self.seat, you="You have chosen.")


@attrs.frozen
class SatOut(Event):
    """A player without cards is out of play, and may come back in this round."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} has no cards left, and sits out for now.",
            player=self.seat,
            you="You have no cards left, and sit out for now.",
        )


@attrs.frozen
class CameBack(Event):
    """A player is in play again."""

    seat: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} is back in the round.", player=self.seat, you="You are back in the round."
        )
