"""The cards and the rulings that several of the editions have in common."""

from collections.abc import Iterable

import attrs

from uno_rules import CardSpec, Rules
from uno_rules.effects import Table

COLORS = ("red", "yellow", "green", "blue")


def numbers(values: Iterable[int], copies: int) -> list[CardSpec]:
    """Plain number cards, with so many copies in each colour."""
    return [CardSpec(str(n), copies=copies, colored=COLORS) for n in values]


def actions(copies: int, *kinds: str) -> list[CardSpec]:
    """Classic's coloured action cards, and the Draw One."""
    lenders = {kind: "pocket_pizza" if kind == "draw_one" else "classic" for kind in kinds}
    return [CardSpec(kind, like=lenders[kind], copies=copies, colored=COLORS) for kind in kinds]


def only_in(edition: str, *cards: CardSpec) -> list[CardSpec]:
    """Mark these cards as needing this edition's other hooks, so that nobody borrows them alone."""

    def why_unfit(rules: Rules) -> str | None:
        has_it = any(info.name == edition for info in rules.plugins)
        return None if has_it else f"it needs the other rules of {edition}"

    return [attrs.evolve(card, why_unfit=why_unfit) for card in cards]


def only_a_number_stays(number: int | None) -> str:
    """The answer to `uno_turn_up` where cards are turned up until a number comes."""
    return "bury" if number is None else "stay"


def go_on_after(table: Table, seat: int) -> None:
    """The seat after this one moves, unless somebody has just ended the round."""
    if table.rules.plays_on or all(table.hands[other] for other in table.in_play):
        table.give_turn(table.seat_after(seat))
