"""UNO All Wild: no colours and no numbers, so any card goes on any card."""

from collections.abc import Sequence

from uno_rules import Card, Info, hookimpl
from uno_rules.effects import Effect, Penalty, Reverse, Skip, SwapHands, TargetedPenalty

# The counts per kind are unofficial; only the total is printed.
CARDS: dict[str, tuple[int, list[Effect]]] = {
    "wild": (54, []),
    "wild_reverse": (14, [Reverse()]),
    "wild_skip": (14, [Skip()]),
    "wild_skip_two": (6, [Skip(2)]),
    "wild_draw_two": (10, [Penalty(2)]),
    "wild_draw_four": (6, [Penalty(4)]),
    "wild_targeted_draw_two": (4, [TargetedPenalty(2)]),
    "wild_forced_swap": (4, [SwapHands()]),
}


@hookimpl
def uno_info() -> Info:
    return Info(
        "all_wild",
        "UNO All Wild: 112 wilds, and no colours at all.",
        kind="variant",
        players=(2, 10),
        hand_size=7,
        target_score=500,
        reverse_skips=True,
        refuses={
            "seven_zero": "it has no numbers",
            "jump_in": "nearly everyone would hold a twin of the top card",
            "no_bluffing": "it has no challenges",
            **dict.fromkeys(["draw_to_match", "force_play", "auto_pass"], "every card matches"),
        },
    )


@hookimpl
def uno_deck() -> list[Card]:
    return [Card(None, kind) for kind, (count, _) in CARDS.items() for _ in range(count)]


@hookimpl
def uno_card_effects(card: Card) -> list[Effect] | None:
    return CARDS[card.kind][1] if card.kind in CARDS else None


@hookimpl
def uno_card_points(card: Card) -> int | None:
    return (20 if card.kind == "wild" else 50) if card.kind in CARDS else None


@hookimpl
def uno_turn_up() -> str:
    return "stay"


@hookimpl
def uno_first_card() -> list[Effect]:
    return []


@hookimpl
def uno_last_card(card: Card, effects: Sequence[Effect]) -> Sequence[Effect] | None:
    """A final swap is carried out, so the chosen opponent gets the empty hand and wins."""
    return effects if card.kind == "wild_forced_swap" else None
