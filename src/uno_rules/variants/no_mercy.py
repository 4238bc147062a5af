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
    Skip,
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
    return [Card(color, kind) for color in COLORS for kind in SUIT] + [
        Card(None, kind) for kind in WILDS
    ]


@hookimpl
def uno_cards() -> list[CardSpec]:
    """The copies are in `uno_deck`, because saved games depend on the order that they have
    there.
    """
    roulette = [NameColor(by="next"), Penalty(0, to_color=True, face_up=True)]
    return [
        *[CardSpec(str(number), points=number) for number in (1, 2, 3, 4, 5, 6, 8, 9)],
        CardSpec("0", points=0, effects=[PassHands()]),
        CardSpec("7", points=7, effects=[SwapHands()]),
        CardSpec("skip", points=20, effects=[Skip()]),
        CardSpec("reverse", points=20, effects=[Reverse()]),
        CardSpec("draw_two", points=20, effects=[Penalty(2)]),
        CardSpec("draw_four", points=20, effects=[Penalty(4)]),
        CardSpec("discard_all", points=20, effects=[DiscardColor()]),
        CardSpec("skip_everyone", sign="⊘∞", points=20, effects=[PlayAgain()]),
        CardSpec("wild_reverse_draw_four", points=50, effects=[Reverse(), Penalty(4)]),
        CardSpec("wild_draw_six", points=50, effects=[Penalty(6)]),
        CardSpec("wild_draw_ten", points=50, effects=[Penalty(10)]),
        CardSpec("wild_color_roulette", points=50, effects=roulette),
    ]


@hookimpl
def uno_names_color(card: Card) -> bool | None:
    return False if card.kind == "wild_color_roulette" else None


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
def uno_answers(card: Card, top: Card, rules: Rules) -> bool | None:
    """A penalty answers one that is worth no more.

    A draw to a colour has no worth, so it stays out.
    """
    answer, last = rules.penalty(card), rules.penalty(top)
    return True if answer and last and answer.count >= last.count > 0 else None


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
    if penalty and penalty.count:
        return translatable("It is too low: an answer must be at least as high as the last card.")
    return translatable("Only a card that makes players take a fixed number of cards can answer.")


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    return {
        "stacking": say(
            "Penalties stack. When a card would make you take 2, 4, 6 or 10 cards, you may answer "
            "with one that is at least as high, in any colour. The next player then faces the sum. "
            "Whoever doesn't answer takes it all."
        ),
        "knock_out": say(
            "Whoever holds 25 cards or more is knocked out of the round at once, which is worth "
            "250 points to its winner. If only one player is left, they win the round."
        ),
        "seven_zero": say("A 7 swaps hands with a chosen opponent; a 0 passes every hand on."),
    }
