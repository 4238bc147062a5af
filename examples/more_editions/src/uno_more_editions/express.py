"""UNO Express: half a deck, small hands and mild penalties."""

from uno_rules import CardSpec, Info, Move, hookimpl, translatable
from uno_rules.effects import Table
from uno_rules.events import Challenged

from ._shared import actions, numbers, only_a_number_stays, only_in


@hookimpl
def uno_info() -> Info:
    return Info(
        "express",
        "A quick game, with mild penalties.",
        title="UNO Express",
        kind="variant",
        players=(2, 4),
        hand_size=5,
        target_score=250,
        reverse_skips=True,
    )


@hookimpl
def uno_cards() -> list[CardSpec]:
    text = translatable(
        "The next player takes 2 cards and misses their turn, or challenges you. If you were "
        "bluffing, you take 4 cards instead. If not, they take 4 and miss their turn."
    )
    return [
        *numbers(range(1, 10), 1),
        *actions(1, "skip", "reverse", "draw_one"),
        CardSpec("wild", like="classic"),
        *only_in("express", CardSpec("wild_draw_two", like="pocket_pizza", copies=4, text=text)),
    ]


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return only_a_number_stays(number)


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    """A bluffer has taken the card's own 2, and takes as many again."""
    for event in table.events:
        if isinstance(event, Challenged) and event.bluff and table.top.kind == "wild_draw_two":
            table.take(event.target, 2)
