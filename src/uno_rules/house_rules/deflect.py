"""Deflecting: a Skip hands a penalty on, and a Reverse sends it back."""

from uno_rules import (
    Card,
    Info,
    Move,
    Option,
    Options,
    Play,
    Rules,
    hookimpl,
    translatable,
)
from uno_rules.effects import Answer, ChangeDirection, Send, Table
from uno_rules.events import Say

from ._shared import unfit

ANSWERS = {
    "skip": Answer([Send("next")]),
    "reverse": Answer([ChangeDirection(), Send("next")]),
}
CARDS = Option(
    "deflect_with",
    "both",
    "Which cards deflect a penalty.",
    choices=("both", "skip", "reverse"),
    title="Cards that deflect",
    labels={"both": "all that can", "skip": "only Skip", "reverse": "only Reverse"},
)
ANY_COLOR = Option(
    "deflect_any_color",
    False,
    "Whether a card of any colour deflects. Otherwise it needs the colour in force.",
    title="Any colour deflects",
)


def deflects(card: Card, options: Options) -> bool:
    return card.kind in ANSWERS and options[CARDS.name] in ("both", card.kind)


@hookimpl
def uno_info() -> Info:
    about = "Some action cards can answer a penalty, and hand it on or send it back."
    return Info("deflect", about, options=[CARDS, ANY_COLOR])


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(face.color and face.kind in ANSWERS for face in rules.faces):
        raise unfit("deflect", rules, translatable("This deck has no coloured Skip or Reverse."))
    if not any(deflects(face, rules.options) for face in rules.faces):
        name = f"deflect with only the {rules.options[CARDS.name]}"
        raise unfit(name, rules, translatable("This deck has no such card."))


@hookimpl
def uno_card_answer(card: Card, options: Options) -> Answer | None:
    if not deflects(card, options):
        return None
    return Answer(ANSWERS[card.kind].effects, any_color=options[ANY_COLOR.name])


@hookimpl
def uno_move_made(table: Table, move: Move) -> None:
    """A twin that jumps in on a deflecting card deflects in its place."""
    is_under_way = table.sender is not None
    if is_under_way and isinstance(move, Play) and deflects(move.card, table.rules.options):
        table.cancel_pending()
        table.then(*ANSWERS[move.card.kind].effects)


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    texts = {
        "skip": say("Answer a penalty with a Skip to hand it on."),
        "reverse": say("Answer a penalty with a Reverse to send it back."),
    }
    kinds = [face.kind for face in rules.faces if deflects(face, rules.options)]
    return {f"deflect_{kind}": text for kind, text in texts.items() if kind in kinds}
