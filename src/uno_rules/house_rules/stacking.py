"""Stacking, printed as "Progressive UNO"."""

from uno_rules import Card, Info, Option, Rules, hookimpl, translatable
from uno_rules.effects import Penalty
from uno_rules.events import Say

from ._shared import unfit

STACK_ON = Option(
    "stack_on",
    "same",
    "What answers a penalty: the same kind of card, also a penalty at least as high, or any.",
    choices=("same", "higher", "any"),
    title="What stacks",
    labels={
        "same": "the same kind of card",
        "higher": "a penalty at least as high",
        "any": "any penalty",
    },
)


def stacks(card: Card, rules: Rules) -> bool:
    penalty = rules.penalty(card)
    return penalty is not None and penalty.is_fixed


def stack_on(rules: Rules) -> str:
    """In a game that was saved before this option existed, another plugin may have its name."""
    is_ours = any(option is STACK_ON for info in rules.plugins for option in info.options)
    return str(rules.options[STACK_ON.name] if is_ours else STACK_ON.default)


@hookimpl
def uno_info() -> Info:
    about = "Answer a penalty with a penalty card of your own, and the sum moves on."
    return Info("stacking", about, options=[STACK_ON])


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(stacks(face, rules) for face in rules.faces):
        reason = translatable("No card of this deck makes somebody take a fixed number of cards.")
        raise unfit("stacking", rules, reason)


@hookimpl
def uno_answers(
    card: Card, top: Card, rules: Rules, color: str | None, penalty: Penalty
) -> bool | None:
    own = rules.penalty(card)
    if own is None or not own.is_fixed:
        return None
    if card.kind == top.kind:
        return stacks(top, rules) or None
    if not penalty.is_fixed or card.color not in (None, color):
        return None
    mode = stack_on(rules)
    return mode == "any" or (mode == "higher" and own.count >= penalty.count) or None


@hookimpl
def uno_why_no_answer(card: Card, rules: Rules, color: str | None) -> str | None:
    if not stacks(card, rules):
        return translatable(
            "Only a card that makes players take a fixed number of cards can answer."
        )
    if stack_on(rules) == "same":
        return translatable("Only a card of the same kind can be stacked.")
    if card.color not in (None, color):
        return translatable("As an answer to this card, it must have the colour in force.")
    return translatable("It is too low: an answer must be at least as high as the last card.")


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    text = say(
        "A card of the same kind stacks in any colour. Any other coloured card needs the colour "
        "in force."
    )
    return {} if stack_on(rules) == "same" else {"stacking": text}
