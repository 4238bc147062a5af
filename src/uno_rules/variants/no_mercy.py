"""UNO Show 'Em No Mercy: stacking by value, 7-0, and knock-outs at 25 cards."""

import attrs

from uno_rules import Card, CardSpec, Info, Rules, SetupError, State, hookimpl, translatable
from uno_rules.effects import (
    DiscardColor,
    DrawCard,
    Effect,
    Memory,
    NameColor,
    PassHands,
    Penalty,
    PlayAgain,
    Reverse,
    SwapHands,
    Table,
)
from uno_rules.events import Say

KNOCK_OUT_AT = 25
KNOCK_OUT_POINTS = 250
COLORS = ("red", "yellow", "green", "blue")
# The counts per kind are unofficial; only the total is printed.
SUIT = (
    *2 * (*"0123456789", "draw_four", "skip_everyone"),
    *3 * ("skip", "reverse", "draw_two", "discard_all"),
)
WILDS = (
    *8 * ("wild_reverse_draw_four", "wild_color_roulette"),
    *4 * ("wild_draw_six", "wild_draw_ten"),
)


@attrs.frozen
class ShownNoMercy(Memory):
    """This seat was knocked out in this round."""

    saved_as = "uno_rules.variants.no_mercy.ShownNoMercy"


@hookimpl
def uno_info() -> Info:
    built_in = dict.fromkeys(
        ["stacking", "seven_zero", "draw_to_match", "force_play"], "No Mercy has this rule already"
    )
    return Info(
        "no_mercy",
        "A harsh game, with stacked penalties and knock-outs.",
        title="UNO Show 'Em No Mercy",
        kind="variant",
        players=(2, 6),
        hand_size=7,
        target_score=1000,
        reverse_skips=True,
        refuses=built_in
        | {
            "no_bluffing": "no card of this deck can be challenged",
            "auto_pass": "a draw always ends in a play",
        },
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if rules.hand_size >= KNOCK_OUT_AT:
        raise SetupError(
            f"no_mercy knocks out a hand of {KNOCK_OUT_AT} cards, so hand_size must be smaller.",
            reason=translatable("A hand would be knocked out as soon as it is dealt."),
        )


@hookimpl
def uno_deck() -> list[Card]:
    colored = [Card(color, kind) for color in COLORS for kind in SUIT]
    return colored + [Card(None, kind) for kind in WILDS]


@hookimpl
def uno_cards() -> list[CardSpec]:
    """The copies are in `uno_deck`, because saved games depend on their order there."""
    roulette = [NameColor(by="next"), Penalty(0, to_color=True, face_up=True)]
    return [
        CardSpec("0", effects=[PassHands()]),
        CardSpec("7", effects=[SwapHands()]),
        *[CardSpec(kind, like="classic") for kind in ("skip", "reverse", "draw_two")],
        CardSpec("draw_four", points=20, effects=[Penalty(4)]),
        CardSpec("discard_all", points=20, effects=[DiscardColor()]),
        CardSpec("skip_everyone", sign="⊘∞", points=20, effects=[PlayAgain()]),
        CardSpec("wild_reverse_draw_four", points=50, effects=[Reverse(), Penalty(4)]),
        CardSpec("wild_draw_six", points=50, effects=[Penalty(6)]),
        CardSpec("wild_draw_ten", points=50, effects=[Penalty(10)]),
        CardSpec("wild_color_roulette", points=50, effects=roulette, names_color=False),
    ]


@hookimpl
def uno_turn_up(card: Card) -> str:
    return "stay" if card.kind.isdigit() else "bury"


@hookimpl
def uno_last_card(card: Card) -> list[Effect] | None:
    return [] if card.kind == "wild_color_roulette" else None


@hookimpl
def uno_draw_effects() -> list[Effect]:
    return [DrawCard(until_playable=True, must_play=True)]


@hookimpl
def uno_answers(card: Card, top: Card, rules: Rules, penalty: Penalty) -> bool | None:
    """A penalty answers one that is no higher. One whose count is left to chance has no value."""
    answer = rules.penalty(card)
    if rules.penalty(top) is None:
        return None
    if answer and answer.is_fixed and penalty.is_fixed and answer.count >= penalty.count > 0:
        return True
    return None


@hookimpl
def uno_card_received(table: Table, seat: int) -> None:
    if len(table.hands[seat]) >= KNOCK_OUT_AT:
        table.remember(ShownNoMercy(), seat)
        table.knock_out(seat)


@hookimpl
def uno_hand_points(state: State, seat: int) -> int | None:
    return KNOCK_OUT_POINTS if state.recall(ShownNoMercy, seat) else None


@hookimpl
def uno_why_no_answer(card: Card, rules: Rules) -> str | None:
    penalty = rules.penalty(card)
    if penalty and penalty.is_fixed:
        return translatable("It is too low: an answer must be at least as high as the last card.")
    return translatable("Only a card that makes players take a fixed number of cards can answer.")


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    stacking = say(
        "Penalties stack. When a card would make you take a fixed number of cards, you may answer "
        "with one that is at least as high, in any colour. The next player then faces the sum. "
        "Whoever doesn't answer takes it all."
    )
    knock_out = say(
        "Whoever holds 25 cards or more is knocked out of the round at once. If only one player is "
        "left, they win the round."
    )
    # The 7 and the 0 may be gone, or have other effects.
    effects = {(face.kind, effect) for face in rules.faces for effect in rules.effects(face)}
    return {
        "stacking": stacking if any(map(rules.penalty, rules.faces)) else "",
        "knock_out": knock_out,
        "hand_points": say("A hand that was knocked out counts 250 points."),
        "seven": say("A 7 swaps hands with a chosen opponent.") * (("7", SwapHands()) in effects),
        "zero": say("A 0 passes every hand on.") * (("0", PassHands()) in effects),
    }
