"""UNO Flex: some cards have a second side, which costs its player's power card."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

import attrs

from uno_rules import (
    CallUno,
    Card,
    CardSpec,
    Catch,
    Choice,
    Choose,
    Info,
    Move,
    Rules,
    State,
    View,
    hookimpl,
    translatable,
)
from uno_rules.effects import (
    Challengeable,
    ChangeDirection,
    Effect,
    Memory,
    Offer,
    Penalty,
    PlayAgain,
    Prompt,
    Reverse,
    Skip,
    Table,
    Take,
    TargetedPenalty,
)
from uno_rules.events import Event, Say

from ._shared import COLORS, actions, numbers, only_a_number_stays, only_in

SECOND_COLOR = {"red": "yellow", "yellow": "green", "green": "blue", "blue": "red"}
SQUARES = {"red": "🟥", "yellow": "🟨", "green": "🟩", "blue": "🟦"}

# The power cards


@attrs.frozen
class Power(Memory):
    """A seat's power card. A seat without one has a green one."""

    is_green: bool

    def sentence(self, say: Say, seat: int | None) -> str:
        if self.is_green:
            return say(
                "🟢 {player} has a green power card.",
                player=seat,
                you="🟢 You have a green power card.",
            )
        return say(
            "🔴 {player} has a red power card.", player=seat, you="🔴 You have a red power card."
        )

    def badge_sign(self) -> str:
        return "🟢" if self.is_green else "🔴"

    def numbers(self) -> list[float]:
        return [1.0 if self.is_green else -1.0]


@attrs.frozen
class PowerTurned(Event):
    headline_sign: ClassVar[str] = ""  # the badges show it
    seats: tuple[int, ...]
    is_green: bool

    def sentence(self, say: Say) -> str:
        if self.is_green:
            usual = translatable("The power card turns green for {player}.")
            shared = translatable("The power card turns green for you and {player}.")
            own = translatable("Your power card turns green.")
        else:
            usual = translatable("The power card turns red for {player}.")
            shared = translatable("The power card turns red for you and {player}.")
            own = translatable("Your power card turns red.")
        return say(usual, player=self.seats, you=shared if len(self.seats) > 1 else own)


def has_power(state: State | Table, seat: int) -> bool:
    """When the last player with a green card leaves, the others' are as good as green."""
    red = [other for other in state.in_play if state.recall(Power, other) == Power(False)]
    return seat not in red or len(red) == len(state.in_play)


def set_power(table: Table, seats: Sequence[int], is_green: bool) -> None:
    for seat in seats:
        table.remember(Power(is_green), seat)
    if seats:
        table.emit(PowerTurned(tuple(seats), is_green))


def refresh(table: Table) -> None:
    """Once all power cards in play are red, all turn green."""
    if all(table.recall(Power, seat) == Power(False) for seat in table.in_play):
        set_power(table, table.in_play, True)


def turn_over(table: Table, seats: Iterable[int]) -> None:
    refresh(table)
    was_green = {seat: has_power(table, seat) for seat in seats if seat in table.in_play}
    set_power(table, [seat for seat in was_green if was_green[seat]], False)
    set_power(table, [seat for seat in was_green if not was_green[seat]], True)
    refresh(table)


@attrs.frozen
class TurnPowerOver(Effect):
    everyone: bool = False

    def apply(self, table: Table) -> None:
        turn_over(table, table.in_play if self.everyone else [table.turn])

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        if self.everyone:
            return say("Every power card is turned over.")
        return say("Your power card is turned over.")


# The flex sides


def in_words(say: Say, rules: Rules, effects: Iterable[Effect]) -> str:
    return " ".join(effect.sentence(say, rules) for effect in effects).replace("。 ", "。")


@attrs.frozen
class ChooseSide(Prompt):
    """It comes before a card's regular effects, and drops them if the flex side is chosen."""

    phase: ClassVar[str] = "flex"
    question: ClassVar[str] = "Choose the regular side, or spend your power on the flex side."
    flex: tuple[Effect, ...]

    def apply(self, table: Table) -> None:
        answers_a_penalty = table.phase in ("stack", "challenge")
        if has_power(table, table.turn) and not answers_a_penalty:
            super().apply(table)

    def choices(self, state: State, seat: int) -> list[str]:
        return ["regular", "flex"]

    def answer(self, table: Table, seat: int, choice: str) -> None:
        if choice == "flex":
            table.cancel_pending()
            SpendPower(seat).apply(table)
            table.then(*self.flex)

    def meaning_of(self, say: Say, rules: Rules, card: Card, choice: Choice) -> str:
        if choice == "flex":
            cost = say("Your power card turns red.")
            return say("{effects} {cost}", effects=in_words(say, rules, self.flex), cost=cost)
        regular = [e for e in rules.effects(card) if not isinstance(e, ChooseSide | RegularSide)]
        return in_words(say, rules, regular) or say("Nothing more happens.")

    def sentence(self, say: Say, rules: Rules) -> str:
        flex = in_words(say, rules, self.flex)
        return say("Its flex side, which needs a green power card: {effects}", effects=flex)


@attrs.frozen
class RegularSide(Effect):
    """In a card's help, it says where the regular effects begin."""

    def apply(self, table: Table) -> None:
        pass

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("Its regular side:")


@attrs.frozen
class Flexed(Event):
    seat: int

    def sentence(self, say: Say) -> str:
        return say("{player} uses the flex side.", player=self.seat, you="You use the flex side.")


@attrs.frozen
class SpendPower(Effect):
    seat: int

    def apply(self, table: Table) -> None:
        table.emit(Flexed(self.seat))
        turn_over(table, [self.seat])


@attrs.frozen
class WouldSpend(Memory):
    """A reminder for the player whose turn it is."""

    private: ClassVar[bool] = True
    cards: tuple[Card, ...]

    def sentence(self, say: Say, seat: int | None) -> str:
        return say("It would turn your power card red to play {cards}.", cards=self.cards)

    def badge_sign(self) -> str:
        return ""

    def cost_of(self, say: Say, card: Card) -> str:
        return say("Your power card turns red.") if card in self.cards else ""


def by_second_color(state: State | Table, seat: int, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that the seat can play only by spending its power."""
    if not has_power(state, seat):
        return []
    flexing = [card for card in cards if card.kind.startswith(f"flex_{state.color}_")]
    return [card for card in dict.fromkeys(flexing) if not state.matches(card)]


def remind(table: Table, seat: int, cards: Iterable[Card]) -> None:
    if costly := by_second_color(table, seat, cards):
        table.remember(WouldSpend(table.rules.sorted(costly)), seat)


# The hooks


@hookimpl
def uno_info() -> Info:
    return Info(
        "flex",
        "Some cards have a second side, which your power card lets you use.",
        title="UNO Flex",
        kind="variant",
        players=(2, 8),
        reverse_skips=True,
    )


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    bluff = say("It is a bluff if its player held a card of the colour in force, or another wild.")
    return {
        "bluff": bluff,
        "power": say(
            "Everyone has a power card, which starts the round green. While it is green you may "
            "use a card's flex side, and that turns it red. Once all are red, all turn green."
        ),
        "flex": say(
            "A flex number also goes on its second colour. That uses your power, unless the card "
            "fits anyway. With any other flex card you are asked which side you use."
        ),
    }


def flex_numbers() -> list[CardSpec]:
    text = translatable("With a green power card it also goes on its second colour.")
    return [
        CardSpec(
            f"flex_{second}_{number}",
            name=f"{number} (or {second})",
            sign=f"{number}{SQUARES[second]}",
            copies=1,
            colored=[color],
            points=number,
            number=number,
            text=text,
        )
        for color, second in SECOND_COLOR.items()
        for number in (2, 4, 6, 8)
    ]


def flex_action(kind: str, sign: str, regular: Effect, *flex: Effect) -> CardSpec:
    effects = [ChooseSide(flex), RegularSide(), regular]
    spec = CardSpec(f"flex_{kind}", sign=sign, copies=1, points=20, effects=effects)
    return attrs.evolve(spec, colored=COLORS, matches_as=[kind])


def flex_wild(kind: str, sign: str, flex: Effect, *regular: Effect) -> CardSpec:
    effects = [ChooseSide((flex,)), *([RegularSide(), *regular] if regular else [])]
    return CardSpec(f"flex_wild_{kind}", sign=sign, copies=4, points=50, effects=effects)


@hookimpl
def uno_cards() -> list[CardSpec]:
    flip = [TurnPowerOver()]
    flip_numbers = [
        CardSpec(
            f"flip_{n}", sign=f"{n}◐", copies=1, colored=COLORS, points=n, number=n, effects=flip
        )
        for n in (1, 3, 5, 7)
    ]
    draw_four = Challengeable(Penalty(4), if_wrong=Penalty(6))
    return [
        *numbers(range(1, 9), 1),
        *only_in("flex", *flip_numbers, *flex_numbers()),
        *actions(1, "skip", "reverse", "draw_two"),
        *only_in(
            "flex",
            flex_action("skip", "⊘*", Skip(), PlayAgain()),
            flex_action("reverse", "⇄*", Reverse(), ChangeDirection(), Skip()),
            flex_action("draw_two", "+2*", Penalty(2), Take(1, "others")),
            flex_wild("target_draw_two", "◎2*", TargetedPenalty(2)),
            flex_wild("all_draw", "∞2*", Take(2, "others")),
            flex_wild("draw_four", "+4*", TargetedPenalty(4), draw_four),
            CardSpec("wild_all_flip", sign="◐", copies=4, points=50, effects=[TurnPowerOver(True)]),
        ),
    ]


@hookimpl
def uno_advise(view: View) -> list[Move]:
    """Spend the power where the flex side does more than the regular one."""
    if view.seat is None or view.phase != ChooseSide.phase:
        return []
    has_a_regular_side = RegularSide() in view.rules.effects(view.top)
    is_better = not has_a_regular_side or (len(view.in_play) > 3 and view.top.color is not None)
    return [Choose(view.seat, "flex" if is_better else "regular")]


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return only_a_number_stays(number)


@hookimpl
def uno_is_bluff(hand: Sequence[Card]) -> bool | None:
    return True if any(card.color is None for card in hand) else None


@hookimpl
def uno_answers(card: Card, top: Card, rules: Rules) -> bool | None:
    """Where Draw Twos stack, a Flex Draw Two is one of them."""
    are_draw_twos = all("draw_two" in rules.symbols(face) for face in (card, top))
    return True if are_draw_twos and "stacking" in rules.house_rules else None


@hookimpl
def uno_extra_moves(state: State, seat: int) -> list[Offer]:
    if seat != state.to_act or state.phase not in ("play", "drawn"):
        return []
    cards = state.hands[seat] if state.phase == "play" else state.hands[seat][-1:]
    return [Offer(card, [SpendPower(seat)]) for card in by_second_color(state, seat, cards)]


@hookimpl
def uno_round_started(table: Table) -> None:
    for seat in table.in_play:
        table.remember(Power(True), seat)


@hookimpl
def uno_player_joined(table: Table, seat: int) -> None:
    table.remember(Power(True), seat)


@hookimpl
def uno_turn_started(table: Table) -> None:
    refresh(table)
    remind(table, table.turn, table.hands[table.turn])


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    if not isinstance(move, CallUno | Catch):
        for seat in table.in_play:
            table.forget(WouldSpend, seat)


@hookimpl
def uno_card_received(table: Table, seat: int, cards: Sequence[Card], reason: str) -> None:
    if reason == "draw" and seat == table.turn:
        remind(table, seat, cards)


@hookimpl
def uno_numbered_memory() -> dict[type[Memory], int]:
    return {Power: 1}
