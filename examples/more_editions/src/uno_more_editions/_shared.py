"""The cards and the rulings that several of the editions have in common."""

from collections.abc import Iterable

from uno_rules import CardSpec
from uno_rules.effects import Penalty, Reverse, Skip, Table

COLORS = ("red", "yellow", "green", "blue")


def numbers(values: Iterable[int], copies: int) -> list[CardSpec]:
    """Plain number cards, with so many copies in each colour."""
    return [CardSpec(str(n), copies=copies, colored=COLORS, points=n) for n in values]


def actions(copies: int, *kinds: str) -> list[CardSpec]:
    """Classic's coloured action cards, and the Draw One."""
    effects = {"skip": Skip(), "reverse": Reverse(), "draw_one": Penalty(1), "draw_two": Penalty(2)}
    return [
        CardSpec(kind, copies=copies, colored=COLORS, points=20, effects=[effects[kind]])
        for kind in kinds
    ]


def only_a_number_stays(number: int | None) -> str:
    """The answer to `uno_turn_up` where cards are turned up until a number comes."""
    return "bury" if number is None else "stay"


def go_on_after(table: Table, seat: int) -> None:
    """The seat after this one moves, unless somebody has just ended the round."""
    if table.rules.plays_on or all(table.hands[other] for other in table.in_play):
        table.give_turn(table.seat_after(seat))
