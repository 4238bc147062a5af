"""UNO Teams!: partners pass cards, share their hands, and win only when both are out."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs

from uno_rules import (
    CallUno,
    Card,
    CardSpec,
    Catch,
    Info,
    Move,
    Pass,
    Play,
    Rules,
    SetupError,
    State,
    View,
    hookimpl,
    translatable,
)
from uno_rules.effects import (
    ChangeDirection,
    ChoosePlay,
    Effect,
    Memory,
    Offer,
    Poll,
    Prompt,
    Table,
)
from uno_rules.events import Say

from ._shared import COLORS, actions, go_on_after, numbers, only_a_number_stays, only_in


def partner_of(state: State | Table | View, seat: int) -> int:
    return next(other for other in state.team_of(seat) if other != seat)


# Going out, and coming back


@attrs.frozen
class IsOut(Memory):
    """The seat sits out with an empty hand. One that was knocked out has no such note."""

    def sentence(self, say: Say, seat: int | None) -> str:
        return say(
            "{player} is out until their partner has cards to share.",
            player=seat,
            you="You are out until your partner has cards to share.",
        )

    def badge_sign(self) -> str:
        return "✔"


@attrs.frozen
class Picked(Memory):
    """The cards that a seat has picked for its partner so far."""

    private: ClassVar[bool] = True
    cards: tuple[Card, ...]

    def sentence(self, say: Say, seat: int | None) -> str:
        return say("For your partner so far: {cards}.", cards=self.cards)

    def badge_sign(self) -> str:
        return ""

    def picked_cards(self) -> Sequence[Card]:
        return self.cards


def bring_back(table: Table, seat: int) -> None:
    if table.recall(IsOut, seat):
        table.forget(IsOut, seat)
        table.bring_back(seat)


def needs_cards(table: Table, seat: int) -> bool:
    """Whether the seat's empty hand is yet to be dealt with."""
    shared = len(table.hands[partner_of(table, seat)])
    if seat in table.in_play:
        return not table.hands[seat] and shared > 0
    return seat not in table.left and table.recall(IsOut, seat) is not None and shared > 1


@attrs.frozen
class Refill(Effect):
    """An empty hand gets half of the partner's. If that is no card, its seat sits out."""

    seat: int

    def apply(self, table: Table) -> None:
        if not needs_cards(table, self.seat):
            return
        partner = partner_of(table, self.seat)
        if len(table.hands[partner]) > 1:
            table.forget(Picked, partner)
            table.ask(Share(), partner)
        else:
            table.remember(IsOut(), self.seat)
            table.sit_out(self.seat)


@attrs.frozen
class Share(Prompt):
    phase: ClassVar[str] = "share"
    question: ClassVar[str] = "Your partner gets half of your cards. Choose them one by one."

    def choices(self, state: State, seat: int) -> Sequence[Card]:
        rest = [*state.rules.sorted(state.hands[seat])]
        for card in (state.recall(Picked, seat) or Picked(())).cards:
            rest.remove(card)
        return rest

    def picks_left(self, view: View) -> int:
        return len(view.hand) // 2 - len(view.picked)

    def answer(self, table: Table, seat: int, choice: Card) -> None:
        picked = (*(table.recall(Picked, seat) or Picked(())).cards, choice)
        if len(picked) < len(table.hands[seat]) // 2:
            table.remember(Picked(picked), seat)
            table.ask(self, seat)
            return
        partner = partner_of(table, seat)
        table.forget(Picked, seat)
        bring_back(table, partner)
        table.move(picked, seat, partner, "gift")
        table.expect_uno(seat)

    def abandoned(self, table: Table, seat: int) -> None:
        table.forget(Picked, seat)


# Passing cards


@attrs.frozen
class EveryoneSwaps(Poll):
    phase: ClassVar[str] = "swap"
    question: ClassVar[str] = "Choose a card to pass to your partner."

    def seats(self, table: Table) -> Sequence[int]:
        seats = table.seats_from(table.next_player)
        return [seat for seat in seats if table.hands[partner_of(table, seat)]]

    def choices(self, state: State, seat: int) -> Sequence[Card]:
        return state.rules.sorted(state.hands[seat])

    def close(self, table: Table, choices: Mapping[int, Card]) -> None:
        for seat, card in choices.items():
            if partner_of(table, seat) in choices:
                table.move([card], seat, partner_of(table, seat), "gift")
                table.expect_uno(seat)


@attrs.frozen
class PartnersSwap(EveryoneSwaps):
    def seats(self, table: Table) -> Sequence[int]:
        team = (table.turn, partner_of(table, table.turn))
        return team if all(table.hands[seat] for seat in team) else ()

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("You and your partner pass each other one card.")


# The wilds


@attrs.frozen
class TeamPlay(ChoosePlay):
    phase: ClassVar[str] = "team_play"
    question: ClassVar[str] = "You must play a card that fits. If you have none, pass."

    def apply(self, table: Table) -> None:
        if any(table.hands[seat] for seat in table.team_of(table.turn)):  # or the team has won
            table.ask(self, partner_of(table, table.turn))

    def choices(self, state: State, seat: int) -> Sequence[Card]:
        return [card for card in state.hands[seat] if state.matches(card)]

    def answer(self, table: Table, seat: int, choice: Card | None) -> None:
        if choice is None:
            self.abandoned(table, seat)

    def abandoned(self, table: Table, seat: int) -> None:
        bring_back(table, table.turn)
        table.take(table.turn, 2)
        go_on_after(table, seat)

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say(
            "Your partner must play a card that fits, and play goes on from there. If they can't, "
            "you take 2 cards."
        )


@attrs.frozen
class TeamDrawFour(Effect):
    """It is no `Penalty`, so it can't be challenged or stacked."""

    def apply(self, table: Table) -> None:
        victim = table.next_player
        partner = partner_of(table, victim)
        bring_back(table, partner)
        table.impose(victim, 2, skips=True)
        table.impose(partner, 2)

    def when_last(self) -> Sequence[Effect]:
        return (self,)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say(
            "The next player takes 2 cards and misses their turn. Their partner takes 2 too."
        )


@attrs.frozen
class CallFor(Effect):
    seat: int

    def apply(self, table: Table) -> None:
        table.excuse_uno(self.seat)


# The hooks


@hookimpl
def uno_info() -> Info:
    has_teams = "this edition has teams of its own"
    return Info(
        "team_play",
        "For pairs of partners, who pass cards and must both go out.",
        title="UNO Teams!",
        kind="variant",
        players=(4, 8),
        refuses=dict.fromkeys(["teams", "low_score", "play_on"], has_teams),
    )


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    return {
        "both_score": say("Both partners score for a round that they win."),
        "partners": say(
            "Partners sit opposite, and begin a round by passing each other one card. Your partner "
            "may say UNO for you, and can't catch you."
        ),
        "sharing": say(
            "When your hand is empty, your partner gives you half of theirs. If they have only one "
            "card, you sit out until they have more. A team wins when both hands are empty."
        ),
    }


@hookimpl
def uno_teams(count: int) -> list[tuple[int, int]]:
    if count % 2 or count < 4:
        raise SetupError(f"team_play needs 4, 6 or 8 players, not {count}.")
    return [(seat, seat + count // 2) for seat in range(count // 2)]


@hookimpl
def uno_cards() -> list[CardSpec]:
    swap = [PartnersSwap()]
    passing = [
        CardSpec(
            f"pass_{n}", sign=f"{n}⇅", copies=1, colored=COLORS, points=n, number=n, effects=swap
        )
        for n in (1, 2, 3)
    ]
    return [
        *numbers(range(4), 1),
        *numbers(range(4, 10), 2),
        *only_in("team_play", *passing),
        *actions(2, "skip"),
        CardSpec("reverse", copies=2, colored=COLORS, points=20, effects=[ChangeDirection()]),
        *actions(2, "draw_two"),
        CardSpec("wild", like="classic"),
        *only_in(
            "team_play",
            CardSpec("wild_team_play", sign="⇉", copies=4, points=50, effects=[TeamPlay()]),
            CardSpec(
                "wild_team_draw_four", sign="+2+2", copies=4, points=50, effects=[TeamDrawFour()]
            ),
        ),
    ]


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return only_a_number_stays(number)


@hookimpl
def uno_round_started(table: Table) -> None:
    table.then(EveryoneSwaps())


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    if isinstance(move, Play) and not table.hands[move.seat]:
        table.then(Refill(move.seat))


@hookimpl
def uno_turn_ending(table: Table) -> None:
    table.then(*[Refill(seat) for seat in range(len(table.players)) if needs_cards(table, seat)])


@hookimpl
def uno_extra_moves(state: State, seat: int) -> list[Offer]:
    partner = partner_of(state, seat)
    return [Offer(CallUno(seat), [CallFor(partner)])] if partner in state.catchable else []


@hookimpl
def uno_advise(view: View) -> list[Move]:
    """Say UNO for a partner who has forgotten."""
    is_due = view.seat is not None and partner_of(view, view.seat) in view.catchable
    return [move for move in view.legal_actions if isinstance(move, CallUno) and is_due]


@hookimpl
def uno_forbids(state: State, move: Move) -> str | None:
    if isinstance(move, Catch) and move.target in state.team_of(move.seat):
        return translatable("Partners can't catch each other.")
    is_declining = isinstance(move, Pass) and state.phase == "team_play"
    if is_declining and any(state.can_play(move.seat, card) for card in state.hands[move.seat]):
        return translatable("You have a card that fits, so you must play it.")
    return None
