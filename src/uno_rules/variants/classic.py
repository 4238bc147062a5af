"""Classic UNO, with 108 or 112 cards."""

from collections.abc import Sequence

import attrs

from uno_rules import Card, CardSpec, Info, Option, Options, Rules, hookimpl
from uno_rules.effects import (
    Challengeable,
    Effect,
    Penalty,
    PlayAgain,
    Reverse,
    Skip,
    SwapHands,
    Table,
)
from uno_rules.events import Say


@attrs.frozen
class ShuffleHands(Effect):
    """Pool all hands, and deal them out one by one.

    The deal starts at the player's left, whatever the direction of play.
    """

    saved_as = "uno_rules.variants.classic.ShuffleHands"

    def apply(self, table: Table) -> None:
        pool = table.shuffled([card for hand in table.hands for card in hand])
        seats = sorted(table.in_play, key=lambda seat: seat <= table.turn)
        for seat in seats:
            table.move(table.hands[seat], seat, "aside", "exchange")
        for index, seat in enumerate(seats):
            table.move(pool[index :: len(seats)], "aside", seat, "deal")

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("All hands are shuffled together, and dealt out again.")

    def when_last(self) -> Sequence[Effect]:
        return [self]


COLORS = ("red", "yellow", "green", "blue")
SUIT = ("0", *2 * (*"123456789", "skip", "reverse", "draw_two"))


@hookimpl
def uno_info() -> Info:
    about = "Adds customizable wilds, and a wild that swaps or shuffles hands."
    return Info(
        "classic",
        "The original game.",
        title="Classic UNO",
        kind="variant",
        players=(2, 10),
        hand_size=7,
        target_score=500,
        reverse_skips=True,
        options=[
            Option(
                "extra_wilds",
                None,
                about,
                choices=(None, "swap", "shuffle"),
                title="Extra wilds",
                labels={None: "none", "swap": "with Swap Hands", "shuffle": "with Shuffle Hands"},
            )
        ],
    )


@hookimpl
def uno_deck(options: Options) -> list[Card]:
    wilds = 4 * ["wild", "wild_draw_four"]
    if options["extra_wilds"]:
        wilds += [f"wild_{options['extra_wilds']}_hands", *3 * ["wild_customizable"]]
    colored = [Card(color, kind) for color in COLORS for kind in SUIT]
    return colored + [Card(None, kind) for kind in wilds]


@hookimpl
def uno_cards() -> list[CardSpec]:
    """The copies are in `uno_deck`, because saved games depend on their order there."""
    draw_four = Challengeable(Penalty(4), if_wrong=Penalty(6))
    return [
        CardSpec("skip", points=20, effects=[Skip()]),
        CardSpec("reverse", points=20, effects=[Reverse()]),
        CardSpec("draw_two", points=20, effects=[Penalty(2)]),
        CardSpec("wild", points=50, effects=[]),
        CardSpec("wild_draw_four", points=50, effects=[draw_four]),
        CardSpec("wild_swap_hands", points=40, effects=[SwapHands()]),
        CardSpec("wild_shuffle_hands", sign="🔀", points=40, effects=[ShuffleHands()]),
        CardSpec("wild_customizable", sign="✎", points=40, effects=[]),
    ]


@hookimpl
def uno_first_card(card: Card, effects: Sequence[Effect]) -> list[Effect] | None:
    return [*effects, PlayAgain()] if card.kind == "reverse" else None
