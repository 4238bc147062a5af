"""What the house rules on drawing share. Each changes one field of the edition's `DrawCard`."""

from collections.abc import Sequence

import attrs

from uno_rules import Rules, SetupError, translatable
from uno_rules.effects import DrawCard, Effect


def with_changed_draw(effects: Sequence[Effect], **changes: bool) -> list[Effect]:
    return [attrs.evolve(e, **changes) if isinstance(e, DrawCard) else e for e in effects]


def check_draw(name: str, rules: Rules) -> None:
    if not any(isinstance(effect, DrawCard) for effect in rules.draw_effects):
        raise SetupError(
            f"{name} does not apply to {rules.variant}: its draw has no DrawCard.",
            reason=translatable("In this edition nobody draws a card that could then be played."),
        )
