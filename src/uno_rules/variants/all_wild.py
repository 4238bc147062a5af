"""UNO All Wild: no colours and no numbers, so any card goes on any card."""

from collections.abc import Sequence

from uno_rules import Card, CardSpec, Info, Rules, hookimpl
from uno_rules.effects import Effect, Penalty, Reverse, Skip, SwapHands, TargetedPenalty
from uno_rules.events import Say


@hookimpl
def uno_info() -> Info:
    return Info(
        "all_wild",
        "Every card is a wild, and there are no colours at all.",
        title="UNO All Wild",
        kind="variant",
        players=(2, 10),
        hand_size=7,
        target_score=500,
        reverse_skips=True,
        refuses={
            "seven_zero": "this deck has no numbers",
            "jump_in": "nearly everyone would hold a twin of the top card",
            "no_bluffing": "no card of this deck can be challenged",
            **dict.fromkeys(["draw_to_match", "force_play", "auto_pass"], "every card matches"),
        },
    )


@hookimpl
def uno_cards() -> list[CardSpec]:
    """The counts per kind are unofficial; only the total is printed."""
    return [
        CardSpec("wild", like="classic", copies=54, points=20),
        CardSpec("wild_reverse", copies=14, points=50, effects=[Reverse()]),
        CardSpec("wild_skip", copies=14, points=50, effects=[Skip()]),
        CardSpec("wild_skip_two", copies=6, points=50, effects=[Skip(2)]),
        CardSpec("wild_draw_two", copies=10, points=50, effects=[Penalty(2)]),
        CardSpec("wild_draw_four", copies=6, points=50, effects=[Penalty(4)]),
        CardSpec("wild_targeted_draw_two", copies=4, points=50, effects=[TargetedPenalty(2)]),
        CardSpec("wild_forced_swap", copies=4, points=50, effects=[SwapHands()]),
    ]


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


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    text = say("Beware of a Wild Forced Swap as your last card: whoever gets your empty hand wins.")
    return {"forced_swap": text} if "wild_forced_swap" in rules.kinds else {}
