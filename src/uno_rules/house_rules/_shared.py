"""What several house rules share: changing the draw, and refusing an edition that doesn't suit."""

from collections.abc import Sequence

import attrs

from uno_rules import Rules, SetupError, translatable
from uno_rules.effects import DrawCard, Effect


def with_changed_draw(effects: Sequence[Effect], **changes: bool) -> list[Effect]:
    """Each house rule on drawing changes one field of the edition's `DrawCard`."""
    return [attrs.evolve(e, **changes) if isinstance(e, DrawCard) else e for e in effects]


def unfit(name: str, rules: Rules, reason: str) -> SetupError:
    """Make the error for a house rule that makes no sense here. Players read the reason too."""
    return SetupError(f"{name} does not apply to {rules.variant}. {reason}", reason=reason)


def check_draw(name: str, rules: Rules) -> None:
    if not any(isinstance(effect, DrawCard) for effect in rules.draw_effects):
        reason = translatable("In this edition nobody draws a card that could then be played.")
        raise unfit(name, rules, reason)


def check_numbers(name: str, rules: Rules) -> None:
    if all(rules.number(face) is None for face in rules.faces):
        raise unfit(name, rules, translatable("This deck has no numbers."))


def check_colors(name: str, rules: Rules) -> None:
    if not rules.colors:
        raise unfit(name, rules, translatable("This deck has no colours."))
