"""The Defense Pack add-on. Its counts and points are unofficial."""

from uno_rules import CardSpec, Info, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import Answer, Block, Send


@hookimpl
def uno_info() -> Info:
    return Info(
        "defense_pack",
        "More wilds, which block a penalty or send it elsewhere.",
        title="Defense Pack",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not rules.colors:
        raise SetupError(
            f"defense_pack does not apply to {rules.variant}: it has no colours.",
            reason=translatable("This deck has no colours."),
        )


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
