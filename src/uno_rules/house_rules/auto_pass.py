"""Auto pass: quicker, but it shows the table whether the drawn card matched."""

from collections.abc import Generator, Sequence

import attrs

from uno_rules import Info, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import DrawCard, Effect


@hookimpl
def uno_info() -> Info:
    return Info(
        "auto_pass",
        "A drawn card that can't be played ends the turn at once.",
        title="Automatic pass",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(isinstance(effect, DrawCard) for effect in rules.draw_effects):
        raise SetupError(
            f"auto_pass does not apply to {rules.variant}: "
            "its draw has no DrawCard, so no card to play.",
            reason=translatable("In this edition nobody draws a card that could then be played."),
        )


@hookimpl(wrapper=True)
def uno_draw_effects() -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    effects = yield
    return [
        attrs.evolve(e, passes_if_unplayable=True) if isinstance(e, DrawCard) else e
        for e in effects
    ]
