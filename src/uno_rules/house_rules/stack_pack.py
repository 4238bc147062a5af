"""The Stack Pack add-on. Its counts and points are unofficial."""

from collections.abc import Sequence

import attrs

from uno_rules import CardSpec, Info, Rules, hookimpl
from uno_rules.effects import Answer, Effect, Penalty, Table
from uno_rules.events import Say

KINDS = ("stack_one", "stack_two", "wild_stack_three", "wild_stack_number")


@attrs.frozen
class StackNumber(Effect):
    saved_as = "uno_rules.house_rules.stack_pack.StackNumber"

    def apply(self, table: Table) -> None:
        number = table.turn_up_until(lambda card: card.kind.isdigit())
        table.then(Penalty(int(number.kind) if number else 0))

    def when_last(self) -> Sequence[Effect]:
        return [self]

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("Cards are turned up until a number shows. That is the next player's penalty.")


@hookimpl
def uno_info() -> Info:
    return Info(
        "stack_pack", "More cards, which answer a penalty and add to it.", title="Stack Pack"
    )


@hookimpl
def uno_cards() -> list[CardSpec]:
    def stacking(kind: str, sign: str, effect: Effect, *, colored: bool) -> CardSpec:
        return CardSpec(
            kind,
            sign=sign,
            copies=1 if colored else 4,
            colored=colored,
            points=20 if colored else 50,
            effects=[effect],
            answer=Answer([effect], any_color_on=KINDS),
        )

    return [
        stacking("stack_one", "≡1", Penalty(1), colored=True),
        stacking("stack_two", "≡2", Penalty(2), colored=True),
        stacking("wild_stack_three", "≡3", Penalty(3), colored=False),
        stacking("wild_stack_number", "≡?", StackNumber(), colored=False),
    ]
