"""The Reverse Pack add-on. Its counts and points are unofficial."""

from collections.abc import Sequence

from uno_rules import Card, CardSpec, Info, hookimpl
from uno_rules.effects import Answer, ChangeDirection, Penalty, PlayAgain, Reverse, Send, Skip


@hookimpl
def uno_info() -> Info:
    return Info(
        "reverse_pack",
        "More cards, which all change the direction of play.",
        title="Reverse Pack",
    )


@hookimpl
def uno_cards(deck: Sequence[Card]) -> list[CardSpec]:
    def symbols(*kinds: str) -> list[str]:
        """Not every edition has a Draw Two."""
        return [kind for kind in kinds if any(card.kind == kind for card in deck)]

    return [
        CardSpec(
            "reverse_draw_two",
            copies=1,
            colored=True,
            points=20,
            effects=[ChangeDirection(), Penalty(2)],
            matches_as=symbols("reverse", "draw_two"),
        ),
        CardSpec(
            "reverse_skip",
            copies=1,
            colored=True,
            points=20,
            effects=[ChangeDirection(), Skip()],
            matches_as=symbols("reverse", "skip"),
        ),
        CardSpec(
            "wild_power_reverse", copies=4, points=50, effects=[ChangeDirection(), PlayAgain()]
        ),
        CardSpec(
            "wild_no_u",
            sign="↩",
            copies=4,
            points=50,
            effects=[Reverse()],
            answer=Answer([ChangeDirection(), Send("sender")]),
        ),
    ]
