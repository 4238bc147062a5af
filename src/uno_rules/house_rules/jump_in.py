"""Jumping in: the exact twin of the card just played may be played out of turn."""

import attrs

from uno_rules import (
    CallUno,
    Card,
    Catch,
    Choose,
    Info,
    Move,
    Pass,
    Play,
    Rules,
    State,
    hookimpl,
    translatable,
)
from uno_rules.effects import Effect, Memory, Offer, Table
from uno_rules.events import Event, JumpedIn, Say

from ._shared import unfit


@attrs.frozen
class JustPlayed(Memory):
    """The card that can be jumped on, who played it, and the direction before it took effect."""

    saved_as = "uno_rules.house_rules.jump_in.JustPlayed"

    card: Card
    seat: int
    direction: int


@attrs.frozen
class Cancelled(Event):
    saved_as = "uno_rules.house_rules.jump_in.Cancelled"
    headline_sign = "✖"

    card: Card

    def sentence(self, say: Say) -> str:
        return say("That cancels the {card} beneath it.", card=self.card)


@attrs.frozen
class RestoreDirection(Effect):
    """The card that is jumped on is cancelled, so its change of direction is undone."""

    saved_as = "uno_rules.house_rules.jump_in.RestoreDirection"

    def apply(self, table: Table) -> None:
        played = table.recall(JustPlayed)
        if played is None:
            return
        has_reversed = played.direction != table.direction
        if has_reversed or table.phase in ("stack", "challenge"):
            table.emit(Cancelled(played.card))
        if has_reversed:
            table.reverse()


@attrs.frozen
class AnnounceJump(Effect):
    saved_as = "uno_rules.house_rules.jump_in.AnnounceJump"
    seat: int

    def apply(self, table: Table) -> None:
        table.emit(JumpedIn(self.seat))


@hookimpl
def uno_info() -> Info:
    return Info(
        "jump_in",
        "Play the exact twin of the top card out of turn; play goes on from you.",
        title="Jump in",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    sides = [[card.face for card in rules.deck], [card.back for card in rules.deck if card.back]]
    if all(len(set(faces)) == len(faces) for faces in sides):
        raise unfit("jump_in", rules, translatable("No card of this deck has a twin."))


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    played = table.recall(JustPlayed)
    if isinstance(move, Play):
        table.remember(JustPlayed(move.card, move.seat, table.direction))
    elif played and not isinstance(move, CallUno | Catch):
        finishes_the_play = isinstance(move, Choose | Pass) and move.seat == played.seat
        if not finishes_the_play:
            table.forget(JustPlayed)


@hookimpl
def uno_extra_moves(state: State, seat: int) -> list[Offer]:
    played = state.recall(JustPlayed)
    # A card that turned the pile over is no longer on top, so it can't be jumped on.
    if played and played.card == state.top.face and state.phase in ("play", "stack", "challenge"):
        return [Offer(played.card, [AnnounceJump(seat), RestoreDirection()])]
    return []
