"""The Defense Pack add-on. Its counts and points are unofficial."""

from uno_rules import CardSpec, Info, Rules, hookimpl
from uno_rules.effects import Answer, Block, Send

from ._shared import check_colors


@hookimpl
def uno_info() -> Info:
    return Info(
        "defense_pack",
        "More wilds, which block a penalty or send it elsewhere.",
        title="Defense Pack",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    check_colors("defense_pack", rules)


@hookimpl
def uno_cards() -> list[CardSpec]:
    rebound = Answer([Send("sender", plus=1)])
    deflect = Answer([Send("next")], skips=True)
    return [
        CardSpec("wild_block", copies=4, points=50, answer=Answer([Block()], skips=True)),
        CardSpec(
            "wild_block_and_rebound",
            sign="🛡↩",
            name="Wild Block and Rebound",
            copies=4,
            points=50,
            answer=rebound,
        ),
        CardSpec(
            "wild_block_and_deflect",
            name="Wild Block and Deflect",
            copies=4,
            points=50,
            answer=deflect,
        ),
        CardSpec("wild_redirect", sign="🛡◎", copies=4, points=50, answer=Answer([Send("chosen")])),
    ]
