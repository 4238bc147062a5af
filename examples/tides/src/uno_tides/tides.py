"""Tides: a small original edition in three colours, with chance, a secret and a prompt."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs

from uno_rules import Card, CardSpec, Event, Info, Option, State, hookimpl
from uno_rules.effects import Effect, Memory, Penalty, Prompt, Table
from uno_rules.events import Say

WAVE = "The next player takes a random number of cards, and misses their turn."
PEARL = "You find a pearl of secret worth, and score it if you win the round."
DIVE = "You look at the top three cards, and pick one for the next player to take."


@attrs.frozen
class WaveRolled(Event):
    size: int

    def sentence(self, say: Say) -> str:
        return say("A wave of {size} rolls in.", size=self.size)


@attrs.frozen
class Wave(Effect):
    def apply(self, table: Table) -> None:
        size = table.roll(1, table.rules.options["highest_wave"])
        table.emit(WaveRolled(size))
        table.then(Penalty(size))

    def when_last(self) -> Sequence[Effect]:
        return [self]


@attrs.frozen
class Pearls(Memory):
    private: ClassVar[bool] = True
    points: int

    def sentence(self, say: Say, seat: int | None) -> str:
        return say("Your pearls are worth {points}.", points=self.points)


@attrs.frozen
class PearlFound(Event):
    seat: int
    points: int | None

    def masked(self) -> Event:
        return attrs.evolve(self, points=None)

    def sentence(self, say: Say) -> str:
        if self.points is None:
            return say("{player} finds a pearl.", player=self.seat)
        return say("{player} finds a pearl worth {points}.", player=self.seat, points=self.points)


@attrs.frozen
class FindPearl(Effect):
    def apply(self, table: Table) -> None:
        seat, points = table.turn, table.roll(5, 20)
        earlier = table.recall(Pearls, seat) or Pearls(0)
        table.remember(Pearls(earlier.points + points), seat)
        table.emit(PearlFound(seat, points, seen_by=(seat,)))

    def when_last(self) -> Sequence[Effect]:
        return [self]

    def when_turned_up(self) -> Sequence[Effect]:
        return []


@attrs.frozen
class PickFromTheDeep(Prompt):
    phase: ClassVar[str] = "dive"
    question: ClassVar[str] = "Choose the card that the next player takes."
    cards: tuple[Card, ...]

    def choices(self, state: State, seat: int) -> Sequence[Card]:
        return state.rules.sorted(self.cards)

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        if (
            choice in table.draw_pile
        ):  # someone who joined or was caught meanwhile may have taken it
            table.move([choice], "draw", table.next_player, "dive")


@attrs.frozen
class Dive(Effect):
    def apply(self, table: Table) -> None:
        if cards := table.peek(3):
            table.then(PickFromTheDeep(cards))


@hookimpl
def uno_info() -> Info:
    return Info(
        "tides",
        "Tides: 54 cards in three colours, with waves, pearls and dives.",
        kind="variant",
        players=(2, 6),
        hand_size=5,
        target_score=200,
        colors={"sand": "#e6c88a", "sea": "#0b6e8f", "coral": "#f2765f"},
        options=[
            Option("highest_wave", 3, "The most cards that a wave brings.", minimum=1, maximum=9)
        ],
    )


@hookimpl
def uno_cards() -> list[CardSpec]:
    colors = ("sand", "sea", "coral")
    return [
        *[CardSpec(str(n), copies=2, colored=colors, points=n) for n in range(1, 8)],
        CardSpec(
            "wave", sign="≈", copies=2, colored=colors, points=15, effects=[Wave()], text=WAVE
        ),
        CardSpec(
            "pearl",
            sign="◉",
            copies=1,
            colored=colors,
            points=25,
            effects=[FindPearl()],
            text=PEARL,
        ),
        CardSpec("wild_dive", sign="↓3", copies=3, points=40, effects=[Dive()], text=DIVE),
    ]


@hookimpl
def uno_score_round(state: State) -> Mapping[int, int]:
    """A plain hook, not a wrapper, so that a house rule that counts points against replaces all of
    it.
    """
    assert state.round_winner is not None
    pearls = state.recall(Pearls, state.round_winner) or Pearls(0)
    return {
        state.round_winner: pearls.points
        + sum(map(state.hand_points, state.opponents(state.round_winner)))
    }
