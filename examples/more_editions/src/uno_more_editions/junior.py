"""UNO Junior: a small deck in three levels, and no points."""

import attrs

from uno_rules import CardSpec, Info, Option, Options, hookimpl
from uno_rules.events import Say

from ._shared import actions, numbers, only_a_number_stays

LEVEL = Option(
    "level",
    3,
    "Which cards are in the deck. Each level adds some.",
    choices=(1, 2, 3),
    labels={1: "1: only numbers", 2: "2: no penalties", 3: "3: all cards"},
)


@hookimpl
def uno_info() -> Info:
    return Info(
        "junior",
        "A short game for children, without points.",
        title="UNO Junior",
        kind="variant",
        players=(2, 4),
        hand_size=5,
        rounds=1,
        reverse_skips=True,
        options=[LEVEL],
    )


@hookimpl
def uno_cards(options: Options) -> list[CardSpec]:
    cards = numbers(range(9), 1)
    if options["level"] >= 2:
        cards += [*actions(1, "skip", "reverse"), CardSpec("wild", like="classic")]
    if options["level"] >= 3:
        cards += actions(1, "draw_one", "draw_two")
    return [attrs.evolve(card, points=0) for card in cards]


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return only_a_number_stays(number)


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    animals = say("On the printed cards each number has its own animal, so animals match too.")
    return {"animals": animals}
