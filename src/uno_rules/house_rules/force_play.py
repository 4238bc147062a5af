"""Force play. A drawn card that would be a bluff may still be kept."""

from collections.abc import Generator, Sequence

import attrs

from uno_rules import Info, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import DrawCard, Effect


@hookimpl
def uno_info() -> Info:
    return Info("force_play", "A playable card drawn on your turn must be played.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(isinstance(effect, DrawCard) for effect in rules.draw_effects):
        raise SetupError(
            f"force_play does not apply to {rules.variant}: "
            "its draw has no DrawCard, so no card to play.",
            reason=translatable("In this edition nobody draws a card that could then be played."),
        )


@hookimpl(wrapper=True)
def uno_draw_effects() -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    effects = yield
    return [attrs.evolve(e, must_play=True) if isinstance(e, DrawCard) else e for e in effects]
