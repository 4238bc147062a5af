"""UNO Party: a double deck for a crowd, with a vote, a link, a side pile and speed play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs

from uno_rules import Card, CardSpec, Info, Rules, State, hookimpl, translatable
from uno_rules.effects import ChoosePlayer, Effect, Memory, Offer, Poll, Prompt, Table
from uno_rules.events import Event, JumpedIn, Place, Say

from ._shared import go_on_after, only_in

MOST_FINGERS = 5

# Drawn Together


@attrs.frozen
class Link(Memory):
    seats: tuple[int, int]

    def sentence(self, say: Say, seat: int | None) -> str:
        return say(
            "{player} are linked: when one of them draws, so does the other.",
            player=self.seats,
            you="You and {player} are linked: when one of you draws, so does the other.",
        )

    def badge_sign(self) -> str:
        return "🔗"


@attrs.frozen
class Linked(Event):
    headline_sign: ClassVar[str] = "🔗"
    link: Link

    def sentence(self, say: Say) -> str:
        return self.link.sentence(say, None)


@attrs.frozen
class Unlinked(Event):
    seats: tuple[int, int]

    def sentence(self, say: Say) -> str:
        return say(
            "{player} are no longer linked.",
            player=self.seats,
            you="You and {player} are no longer linked.",
        )


def rivals(state: State, seat: int) -> list[int]:
    return [other for other in state.in_play if other not in state.team_of(seat)]


@attrs.frozen
class LinkTwo(ChoosePlayer):
    question: ClassVar[str] = "Choose the first of the two players to link."

    def choices(self, state: State, seat: int) -> Sequence[int]:
        return state.in_play

    def advise(self, state: State, seat: int) -> Sequence[int]:
        return rivals(state, seat)

    def answer(self, table: Table, seat: int, choice: int) -> None:
        table.then(LinkWith(choice))

    def sentence(self, say: Say, rules: Rules) -> str:
        return say(
            "You link two players, and may be one of them. Whenever one takes cards from the draw "
            "pile, the other takes as many. That lasts until the next link or the next vote."
        )


@attrs.frozen
class LinkWith(ChoosePlayer):
    question: ClassVar[str] = "Choose the second of the two players to link."
    first: int

    def choices(self, state: State, seat: int) -> Sequence[int]:
        return state.opponents(self.first)

    def advise(self, state: State, seat: int) -> Sequence[int]:
        return rivals(state, seat)

    def answer(self, table: Table, seat: int, choice: int) -> None:
        link = Link((self.first, choice))
        table.remember(link)
        table.emit(Linked(link))


# Point Taken


@attrs.frozen
class PointedAt(Event):
    headline_sign: ClassVar[str] = "👉"
    seats: tuple[int, ...]
    target: int

    def sentence(self, say: Say) -> str:
        yours = translatable("You and {player} point at {other}.")
        return say.plural(
            "{player} points at {other}.",
            "{player} point at {other}.",
            len(self.seats),
            player=self.seats,
            other=self.target,
            you=yours if len(self.seats) > 1 else translatable("You point at {other}."),
            other_is_you=("{player} points at you.", "{player} point at you."),
        )


@attrs.frozen
class Point(Poll):
    phase: ClassVar[str] = "point"
    question: ClassVar[str] = "Point at another player, in secret. Each finger is a card for them."

    def choices(self, state: State, seat: int) -> Sequence[int]:
        return state.opponents(seat)

    def close(self, table: Table, choices: Mapping[int, int]) -> None:
        if link := table.recall(Link):
            table.forget(Link)
            table.emit(Unlinked(link.seats))
        fingers = Counter(choices.values())
        for target in table.seats_from(table.turn):
            if fingers[target]:
                table.emit(PointedAt(tuple(s for s in choices if choices[s] == target), target))
                table.take(target, min(fingers[target], MOST_FINGERS))

    def when_turned_up(self) -> Sequence[Effect]:
        return ()

    def sentence(self, say: Say, rules: Rules) -> str:
        text = say(
            "Everyone points at another player at once. Each player takes a card for every finger "
            "that points at them, but 5 at most."
        )
        if "wild_drawn_together" in rules.kinds:
            return say("{vote} It also ends any link.", vote=text)
        return text


# Pile Up


@attrs.frozen
class SidePile(Memory):
    """Its cards lie aside, and `uno_kept_aside` keeps a reshuffle from taking them."""

    cards: tuple[Card, ...]

    def sentence(self, say: Say, seat: int | None) -> str:
        return say("The side pile: {cards}.", cards=self.cards)


def pile_of(state: State | Table) -> tuple[Card, ...]:
    pile = state.recall(SidePile)
    return pile.cards if pile else ()


def add_to_pile(table: Table, card: Card, source: Place) -> None:
    table.remember(SidePile((*pile_of(table), card)))
    table.move([card], source, "aside", "pile_up", public=True)


@attrs.frozen
class PileUp(Effect):
    def apply(self, table: Table) -> None:
        while table.color is None and (turned := table.peek(1)):
            add_to_pile(table, turned[0], "draw")
            table.color = turned[0].color
        table.ask(AddToPile(), table.next_player)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say(
            "Cards from the draw pile start a side pile, until one has a colour. In turn, everyone "
            "must add a card of that colour or a wild. The first who can't takes the whole pile."
        )


@attrs.frozen
class AddToPile(Prompt):
    phase: ClassVar[str] = "pile"
    question: ClassVar[str] = (
        "Add a card of that colour or a wild. If you have none, take the pile."
    )

    def choices(self, state: State, seat: int) -> Sequence[Card | str]:
        hand = state.rules.sorted(state.hands[seat])
        return [card for card in hand if card.color in (None, state.color)] or ["take"]

    def answer(self, table: Table, seat: int, choice: Card | str) -> None:
        if isinstance(choice, str):
            table.move(pile_of(table), "aside", seat, "pile_up", public=True)
        else:
            add_to_pile(table, choice, seat)
            table.expect_uno(seat)
            if table.hands[seat]:
                table.ask(self, table.seat_after(seat))
                return
        table.forget(SidePile)
        go_on_after(table, seat)

    def abandoned(self, table: Table, seat: int) -> None:
        table.ask(self, table.seat_after(seat))


@attrs.frozen
class AnnounceSpeedPlay(Effect):
    seat: int

    def apply(self, table: Table) -> None:
        table.emit(JumpedIn(self.seat))


# The hooks


@hookimpl
def uno_info() -> Info:
    return Info(
        "party",
        "A game for a crowd, with cards that involve everyone.",
        title="UNO Party",
        kind="variant",
        base="classic",
        players=(6, 16),
    )


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    text = say(
        "Speed play: if the top card is a number and you hold its exact twin, you may play it "
        "out of turn. Play goes on from you."
    )
    return {"speed_play": text}


@hookimpl
def uno_cards() -> list[CardSpec]:
    return [
        *[CardSpec(str(number), copies=4 if number else 2) for number in range(10)],
        *[CardSpec(kind, copies=3) for kind in ("skip", "reverse", "draw_two")],
        CardSpec("point_taken", sign="◎", copies=2, colored=True, points=20, effects=[Point()]),
        *[CardSpec(kind, copies=8) for kind in ("wild", "wild_draw_four")],
        *only_in(
            "party",
            CardSpec("wild_drawn_together", sign="∞", copies=6, points=50, effects=[LinkTwo()]),
            CardSpec(
                "wild_pile_up", sign="≡", copies=6, points=50, effects=[PileUp()], names_color=False
            ),
        ),
    ]


@hookimpl
def uno_kept_aside(state: State) -> Sequence[Card]:
    return pile_of(state)


@hookimpl
def uno_card_received(
    table: Table, seat: int, cards: Sequence[Card], source: Place, reason: str
) -> None:
    link = table.recall(Link)
    if link and seat in link.seats and source == "draw" and reason != "linked":
        other = link.seats[1 - link.seats.index(seat)]
        if table.hands[other]:
            table.take(other, len(cards), "linked", exact=True)


@hookimpl
def uno_extra_moves(state: State, seat: int) -> list[Offer]:
    is_open = state.phase == "play" and state.rules.number(state.top) is not None
    return [Offer(state.top, [AnnounceSpeedPlay(seat)])] if is_open else []
