"""UNO Flip: two-sided cards, with a light side and a dark one."""

import csv
from collections.abc import Sequence
from importlib import resources

import attrs

from uno_rules import Card, CardSpec, Info, Rules, hookimpl
from uno_rules.effects import (
    Challengeable,
    Effect,
    NameColor,
    Penalty,
    PlayAgain,
    Table,
)
from uno_rules.events import Say


@attrs.frozen
class Flip(Effect):
    """Turn the game over. The exposed card has no effect, but a wild has its colour named."""

    saved_as = "uno_rules.variants.flip.Flip"

    naming: NameColor | None

    def apply(self, table: Table) -> None:
        table.turn_over()
        if table.color is None and self.naming:
            table.then(self.naming)

    def sentence(self, say: Say, rules: Rules) -> str:
        return say("Every card turns over, and play goes on with the other side.")

    def when_last(self) -> Sequence[Effect]:
        return [Flip(None)]

    def when_turned_up(self) -> Sequence[Effect]:
        return [Flip(NameColor(by="next"))]


@hookimpl
def uno_info() -> Info:
    about = "The cards have two sides, and the dark one is harsher."
    return Info(
        "flip",
        about,
        title="UNO Flip",
        kind="variant",
        players=(2, 10),
        hand_size=7,
        target_score=500,
        reverse_skips=True,
    )


@hookimpl
def uno_deck() -> list[Card]:
    """The pairs of faces are unofficial: the ogreface/unomas project counted a physical deck."""
    pairs = (resources.files("uno_rules.variants") / "flip_pairs.csv").read_text("utf-8")
    rows = csv.DictReader(pairs.splitlines())
    return [Card.parse(f"{row['light']}/{row['dark']}") for row in rows]


def _needs_backs(rules: Rules) -> str | None:
    return None if rules.deck[0].back else "it turns the cards over, and they have only one side"


@hookimpl
def uno_cards() -> list[CardSpec]:
    draw_color = Challengeable(Penalty(0, to_color=True), if_wrong=Penalty(2, to_color=True))
    return [
        CardSpec("reverse", like="classic"),
        CardSpec("flip", sign="◐", points=20, effects=[Flip(NameColor())], why_unfit=_needs_backs),
        CardSpec("wild", like="classic", points=40),
        # The light side only
        CardSpec("skip", like="classic"),
        CardSpec("draw_one", like="pocket_pizza", points=10),
        CardSpec("wild_draw_two", like="pocket_pizza"),
        # The dark side only
        CardSpec("skip_everyone", like="no_mercy", points=30),
        CardSpec("draw_five", points=20, effects=[Penalty(5)]),
        CardSpec("wild_draw_color", points=60, effects=[draw_color]),
    ]


@hookimpl
def uno_first_card(card: Card, effects: Sequence[Effect]) -> list[Effect] | None:
    return [*effects, PlayAgain()] if card.kind == "reverse" else None


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    text = say(
        "Every card has a light side and a harsher dark side, and a Flip card turns them all over. "
        "You see the backs of the others' cards and of the draw pile, but not of your own."
    )
    return {"sides": text} if "flip" in rules.kinds else {}
