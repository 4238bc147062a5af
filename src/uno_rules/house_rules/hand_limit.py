"""A hand that grows too large is knocked out of the round."""

import attrs

from uno_rules import Info, Option, Rules, SetupError, State, hookimpl, translatable
from uno_rules.effects import Memory, Table


@attrs.frozen
class LostHand(Memory):
    """What this seat's hand counted when it was knocked out. That tells of hidden cards."""

    saved_as = "uno_rules.house_rules.hand_limit.LostHand"
    private = True
    points: int


@hookimpl
def uno_info() -> Info:
    return Info(
        "hand_limit",
        "A hand that grows too large is knocked out of the round.",
        options=[
            Option(
                "knock_out_at",
                25,
                "The cards that knock a hand out.",
                minimum=2,
                title="Cards that knock you out",
                suggested=(15, 20, 25, 30),
            )
        ],
        refuses={"no_mercy": "No Mercy has this rule already"},
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    limit = rules.options["knock_out_at"]
    if limit <= rules.hand_size:
        raise SetupError(
            f"knock_out_at must be more than the hand size, {rules.hand_size}, not {limit}.",
            reason=translatable("A hand would be knocked out as soon as it is dealt."),
        )


@hookimpl
def uno_card_received(table: Table, seat: int) -> None:
    if len(table.hands[seat]) >= table.rules.options["knock_out_at"]:
        points = table.hand_points(seat)
        table.knock_out(seat)
        if seat not in table.in_play:  # the last team in play is never knocked out
            table.remember(LostHand(points), seat)


@hookimpl
def uno_hand_points(state: State, seat: int) -> int | None:
    lost = state.recall(LostHand, seat)
    return lost.points if lost else None
