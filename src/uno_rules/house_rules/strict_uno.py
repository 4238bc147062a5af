"""Strict UNO: silence costs more, and so does accusing someone who has said it."""

import attrs

from uno_rules import Catch, Event, Info, Option, Options, State, hookimpl
from uno_rules.effects import Effect, Memory, Offer, Table
from uno_rules.events import Say


@attrs.frozen
class CaughtWrongly(Event):
    saved_as = "uno_rules.house_rules.strict_uno.CaughtWrongly"
    seat: int
    target: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} accuses {other}, who can't be caught.",
            player=self.seat,
            other=self.target,
            you="You accuse {other}, who can't be caught.",
            other_is_you="{player} accuses you, but you can't be caught.",
        )


@attrs.frozen
class Accused(Memory):
    """The decision during which this seat last made a false catch."""

    saved_as = "uno_rules.house_rules.strict_uno.Accused"
    decision: int


@attrs.frozen
class PunishCatcher(Effect):
    saved_as = "uno_rules.house_rules.strict_uno.PunishCatcher"
    seat: int
    target: int

    def apply(self, table: Table) -> None:
        table.emit(CaughtWrongly(self.seat, self.target))
        table.remember(Accused(table.decision), self.seat)
        table.take(self.seat, table.rules.options["false_catch_penalty"])


@hookimpl
def uno_info() -> Info:
    silent = "The cards for being caught without saying UNO."
    false = "The cards for catching someone who can't be caught."
    return Info(
        "strict_uno",
        "Being caught without UNO costs more cards, and a false catch costs the catcher.",
        title="Strict UNO",
        options=[
            Option(
                "catch_penalty",
                4,
                silent,
                minimum=0,
                maximum=1000,
                title="Cards for silence",
                suggested=(2, 4, 6),
            ),
            Option(
                "false_catch_penalty",
                2,
                false,
                minimum=0,
                maximum=1000,
                title="Cards for a false catch",
                suggested=(0, 1, 2, 4),
            ),
        ],
    )


@hookimpl
def uno_catch_penalty(options: Options) -> int:
    return int(options["catch_penalty"])


@hookimpl
def uno_extra_moves(state: State, seat: int) -> list[Offer]:
    has_tried = state.recall(Accused, seat) == Accused(state.decision)
    if has_tried or state.phase not in ("play", "stack", "challenge"):
        return []
    single = [other for other in state.opponents(seat) if len(state.hands[other]) == 1]
    safe = [other for other in single if other not in state.catchable]
    return [Offer(Catch(seat, other), [PunishCatcher(seat, other)]) for other in safe]
