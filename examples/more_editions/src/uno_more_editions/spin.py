"""UNO Spin: after a Spin card, the next player spins a wheel in place of their turn."""

import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs

from uno_rules import (
    Card,
    CardSpec,
    Choose,
    Info,
    Move,
    Option,
    Pass,
    Rules,
    State,
    View,
    hookimpl,
    translatable,
)
from uno_rules.effects import Effect, Prompt, Race, Table
from uno_rules.events import Event, Say

from ._shared import go_on_after

#: Each outcome's name, and what it means.
WHEEL = {
    "almost_uno": (
        translatable("Almost UNO"),
        translatable("The spinner discards all but two cards."),
    ),
    "discard_number": (
        translatable("Discard Number"),
        translatable("The spinner may discard any of their cards of one number."),
    ),
    "discard_color": (
        translatable("Discard Colour"),
        translatable("The spinner may discard any of their cards of one colour."),
    ),
    "draw_red": (
        translatable("Draw Red"),
        translatable("The spinner draws until a red card or a wild comes."),
    ),
    "draw_blue": (
        translatable("Draw Blue"),
        translatable("The spinner draws until a blue card or a wild comes."),
    ),
    "trade_hands": (
        translatable("Trade Hands"),
        translatable("Everyone passes their hand to the left."),
    ),
    "show_hand": (
        translatable("Show Hand"),
        translatable("The spinner shows their hand to everyone."),
    ),
    "war": (
        translatable("War"),
        translatable(
            "Everyone shows their highest number, and those who tie show their next. "
            "The winner discards what they showed, and play goes on from them."
        ),
    ),
    "uno_spin": (
        translatable("UNO Spin"),
        translatable("The first to shout discards a card, and play goes on from them."),
    ),
}


SPIN_KINDS = [f"spin_{number}" for number in range(1, 6)]


def outcome_in_words(say: Say, outcome: str) -> str:
    name, meaning = WHEEL[outcome]
    return say("{title}: {description}", title=say(name), description=say(meaning))


@attrs.frozen
class Spun(Event):
    headline_sign: ClassVar[str] = "↻"
    seat: int
    outcome: str

    def sentence(self, say: Say) -> str:
        outcome = outcome_in_words(say, self.outcome)
        return say(
            "{player} spins the wheel. {outcome}",
            player=self.seat,
            outcome=outcome,
            you="You spin the wheel. {outcome}",
        )


@attrs.frozen
class Shouted(Event):
    seat: int

    def sentence(self, say: Say) -> str:
        return say(
            "{player} is the first to shout UNO Spin!",
            player=self.seat,
            you="You are the first to shout UNO Spin!",
        )


@attrs.frozen
class WarEnded(Event):
    headline_sign: ClassVar[str] = "⚔"
    #: The winner, if there is one.
    seat: int | None

    def sentence(self, say: Say) -> str:
        if self.seat is None:
            return say("Nobody wins the War.")
        return say(
            "{player} wins the War, and discards what they showed.",
            player=self.seat,
            you="You win the War, and discard what you showed.",
        )


def taking_part(table: Table) -> list[int]:
    """Whoever went out on the Spin card takes no part."""
    return [seat for seat in table.seats_from(table.turn) if table.hands[seat]]


def discard(table: Table, seat: int, card: Card) -> None:
    table.put_on_top(card, seat, "shed")
    table.expect_uno(seat)


@attrs.frozen
class Shed(Prompt):
    """The seat discards one card after another, until it holds ``keep``."""

    phase: ClassVar[str] = "shed"
    question: ClassVar[str] = "Choose a card to discard."
    seat: int
    keep: int

    def apply(self, table: Table) -> None:
        if len(table.hands[self.seat]) > self.keep:
            table.ask(self, self.seat)

    def choices(self, state: State, seat: int) -> Sequence[Card]:
        return state.rules.sorted(state.hands[seat])

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        discard(table, seat, choice)
        table.then(self)


@attrs.frozen
class ShedOne(Shed):
    def answer(self, table: Table, seat: int, choice: Card) -> None:
        discard(table, seat, choice)


@attrs.frozen
class ShedAlike(Prompt):
    """The seat may discard cards of one colour, or else of one number, like the ``first``."""

    phase: ClassVar[str] = "shed"
    question: ClassVar[str] = "Choose a card to discard, or choose to be done."
    seat: int
    by_color: bool
    first: Card | None = None

    def apply(self, table: Table) -> None:
        if table.hands[self.seat]:
            table.ask(self, self.seat)

    def choices(self, state: State, seat: int) -> list[Card | str]:
        def mark(card: Card) -> object:
            return card.color if self.by_color else state.rules.number(card)

        cards = [card for card in state.rules.sorted(state.hands[seat]) if mark(card) is not None]
        return ["done", *(card for card in cards if mark(card) == mark(self.first or card))]

    def advise(self, state: State, seat: int) -> list[Card]:
        """Begin with the colour or the number of which the hand has most."""
        mark = operator.attrgetter("color") if self.by_color else state.rules.number
        held = Counter(mark(card) for card in state.hands[seat] if mark(card) is not None)
        return [
            card for card in state.hands[seat] if held[mark(card)] == max(held.values(), default=1)
        ]

    def answer(self, table: Table, seat: int, choice: Card | str) -> None:
        if isinstance(choice, Card):
            discard(table, seat, choice)
            table.then(attrs.evolve(self, first=choice))


@attrs.frozen
class GoOnAfter(Effect):
    seat: int

    def apply(self, table: Table) -> None:
        go_on_after(table, self.seat)


@attrs.frozen
class Shout(Race):
    phase: ClassVar[str] = "shout"
    question: ClassVar[str] = "Be the first to shout UNO Spin, or pass."
    spinner: int

    def seats(self, table: Table) -> Sequence[int]:
        """In a random order, since some hosts ask one seat after the other."""
        return table.shuffled(taking_part(table))

    def choices(self, state: State, seat: int) -> list[str]:
        return ["uno_spin"]

    def close(self, table: Table, choices: Mapping[int, str]) -> None:
        for seat in choices:
            table.emit(Shouted(seat))
            table.then(ShedOne(seat, keep=0), GoOnAfter(seat))
        if not choices:
            go_on_after(table, self.spinner)


def war(table: Table) -> int | None:
    """Return the winner, who has discarded what they showed."""
    number = table.rules.number
    armies = {}
    for seat in taking_part(table):
        cards = [card for card in table.rules.sorted(table.hands[seat]) if number(card) is not None]
        armies[seat] = sorted(cards, key=lambda card: number(card) or 0, reverse=True)
    tied, depth = [*armies], 0
    while tied := [seat for seat in tied if len(armies[seat]) > depth]:
        for seat in tied:
            table.show(seat, [armies[seat][depth]])
        shown = {seat: number(armies[seat][depth]) or 0 for seat in tied}
        tied = [seat for seat in tied if shown[seat] == max(shown.values())]
        depth += 1
        if len(tied) == 1:
            table.emit(WarEnded(tied[0]))
            for card in armies[tied[0]][:depth]:
                discard(table, tied[0], card)
            return tied[0]
    table.emit(WarEnded(None))
    return None


@attrs.frozen
class Spin(Effect):
    def apply(self, table: Table) -> None:
        spinner = table.next_player
        if spinner not in taking_part(table):
            return
        outcome = table.rules.options.get("wheel") or [*WHEEL][table.roll(0, len(WHEEL) - 1)]
        table.emit(Spun(spinner, outcome))
        if outcome == "uno_spin":
            table.then(Shout(spinner))
        elif outcome == "war":
            winner = war(table)
            go_on_after(table, spinner if winner is None else winner)
        else:
            table.then(GoOnAfter(spinner))
            self._for_the_spinner(table, spinner, outcome)

    def _for_the_spinner(self, table: Table, spinner: int, outcome: str) -> None:
        if outcome == "almost_uno":
            table.then(Shed(spinner, keep=2))
        elif outcome in ("discard_number", "discard_color"):
            table.then(ShedAlike(spinner, by_color=outcome == "discard_color"))
        elif outcome in ("draw_red", "draw_blue"):
            table.take_until(spinner, lambda c: c.color in (None, outcome.removeprefix("draw_")))
        elif outcome == "trade_hands":
            seats = sorted(taking_part(table))
            table.exchange_hands(dict(zip(seats, seats[1:] + seats[:1], strict=True)))
        else:
            table.show(spinner, table.hands[spinner])

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("The next player spins the wheel instead of taking their turn.")


@hookimpl
def uno_info() -> Info:
    wheel = Option(
        "wheel",
        None,
        "Makes the wheel always stop at one outcome, for practice.",
        choices=(None, *WHEEL),
        title="The wheel stops at",
        kinds=SPIN_KINDS,
        labels={None: "a random outcome"} | {key: name for key, (name, _) in WHEEL.items()},
    )
    return Info(
        "spin",
        "Classic UNO with a wheel, which some cards make the next player spin.",
        title="UNO Spin",
        kind="variant",
        base="classic",
        options=[wheel],
    )


@hookimpl
def uno_advise(view: View) -> list[Move]:
    """Shout, since that sheds a card, or leave it to a partner who is nearer to going out."""
    if view.seat is None or view.phase != Shout.phase:
        return []
    partners = [seat for seat in view.team_of(view.seat) if seat in view.awaited]
    is_nearest = all(view.hand_sizes[seat] >= len(view.hand) for seat in partners)
    return [Choose(view.seat, "uno_spin") if is_nearest else Pass(view.seat)]


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    if set(SPIN_KINDS).isdisjoint(rules.kinds):
        return {}
    rule = say(
        "After a Spin card, the next player spins the wheel instead of taking their turn. The last "
        "card that is discarded for the wheel becomes the top card. It stops at one of these:"
    )
    return {"wheel": rule} | {outcome: outcome_in_words(say, outcome) for outcome in WHEEL}


@hookimpl
def uno_cards() -> list[CardSpec]:
    spin = [Spin()]
    return [
        spec
        for n in range(1, 6)
        for spec in (
            CardSpec(str(n), copies=1),
            CardSpec(
                f"spin_{n}", sign=f"{n}↻", copies=1, colored=True, points=n, number=n, effects=spin
            ),
        )
    ]
