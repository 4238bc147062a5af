"""UNO Attack (sheet GTX66): players press the launcher's button instead of drawing."""

from collections.abc import Sequence

import attrs

from uno_rules import Card, CardSpec, Info, Option, Rules, SetupError, hookimpl
from uno_rules.effects import (
    Effect,
    NameColor,
    Penalty,
    PlayAgain,
    Reverse,
    Table,
    TakeCards,
    TargetedPenalty,
)
from uno_rules.events import Say


@attrs.frozen
class OpeningAttack(TargetedPenalty):
    """A turned-up Attack-Attack, whose target the first player picks."""

    saved_as = "uno_rules.variants.attack.OpeningAttack"

    def asks(self, table: Table) -> int:
        return table.next_player


COLORS = ("red", "yellow", "green", "blue")
SUIT = (*2 * (*"123456789", "skip", "hit_two", "discard_all"), "reverse")
WILDS = (*4 * ("wild", "wild_attack_attack"), "wild_hit_four", *3 * ("wild_customizable",))
TURNED_UP: dict[str, list[Effect]] = {
    "reverse": [Reverse(), PlayAgain()],
    "wild_hit_four": [NameColor(by="next"), Penalty(4)],
    "wild_attack_attack": [NameColor(by="next"), OpeningAttack(2, skips=True)],
}


@hookimpl
def uno_info() -> Info:
    return Info(
        "attack",
        "A launcher takes the place of drawing. It may fire a burst of cards, or nothing.",
        title="UNO Attack",
        kind="variant",
        players=(2, 10),
        hand_size=7,
        target_score=500,
        reverse_skips=True,
        options=[
            Option(
                "fire_chance",
                0.35,
                "The chance that a press fires (unofficial).",
                minimum=0,
                maximum=1,
                title="How often the launcher fires",
                labels={0.2: "seldom", 0.35: "now and then", 0.5: "often"},
                suggested=(0.2, 0.35, 0.5),
            ),
            Option(
                "burst",
                (3, 8),
                "The fewest and the most cards it fires (unofficial).",
                minimum=1,
                maximum=112,
                title="Cards in a burst",
                suggested=((1, 4), (3, 8), (5, 12)),
            ),
        ],
        refuses={
            "stacking": "hits do not stack",
            "no_bluffing": "no card of this deck can be challenged",
            **dict.fromkeys(
                ["draw_to_match", "force_play", "auto_pass"],
                "a press of the launcher ends the turn",
            ),
        },
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    fewest, most = rules.options["burst"]
    if fewest > most:
        raise SetupError(
            f"The option 'burst' is the fewest cards and then the most, as in ({most}, {fewest})."
        )


@hookimpl
def uno_deck() -> list[Card]:
    colored = [Card(color, kind) for color in COLORS for kind in SUIT]
    return colored + [Card(None, kind) for kind in WILDS]


@hookimpl
def uno_cards() -> list[CardSpec]:
    """The copies are in `uno_deck`, because saved games depend on their order there."""
    return [
        *[CardSpec(kind, like="classic") for kind in ("skip", "reverse", "wild")],
        CardSpec("hit_two", sign="✹2", points=20, effects=[Penalty(2)]),
        CardSpec("discard_all", like="no_mercy", points=30),
        CardSpec("wild_hit_four", sign="✹4", points=40, effects=[Penalty(4)]),
        CardSpec(
            "wild_attack_attack", sign="◎✹2", points=50, effects=[TargetedPenalty(2, skips=True)]
        ),
        CardSpec("wild_customizable", like="classic", points=50),
    ]


@hookimpl
def uno_first_card(card: Card) -> list[Effect] | None:
    return TURNED_UP.get(card.kind)


@hookimpl
def uno_last_card(card: Card) -> Sequence[Effect] | None:
    return [] if card.kind in ("hit_two", "wild_hit_four") else None


@hookimpl
def uno_draw_effects() -> list[Effect]:
    return [TakeCards(1)]


@hookimpl
def uno_take_count(table: Table) -> int:
    """One press of the button."""
    options = table.rules.options
    return table.roll(*options["burst"]) if table.chance(options["fire_chance"]) else 0


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    text = say(
        "If you play no card, you press the launcher once, and your turn is over. Every draw in "
        "this game is such a press: it may fire several cards at you, or none."
    )
    return {"draw": text}
