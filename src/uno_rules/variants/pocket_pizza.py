"""UNO Pocket Pizza Pizza, the default edition: its deck, its two special wilds and its scoring."""

from collections.abc import Sequence

from uno_rules import Card, CardSpec, Info, Option, Options, Rules, hookimpl, translatable
from uno_rules.effects import Challengeable, GiveCard, Penalty, TakeCards
from uno_rules.events import Say

# The deck. Each colour has the numbers 1 to 9 and three action cards, once each.
COLORS = ("red", "blue", "green", "yellow")
COLORED_CARDS = [
    *[CardSpec(str(n), copies=1, colored=COLORS) for n in range(1, 10)],
    CardSpec("draw_one", copies=1, colored=COLORS, points=20, effects=[Penalty(1)]),
    CardSpec("skip", like="classic", copies=1, colored=COLORS),
    CardSpec("reverse", like="classic", copies=1, colored=COLORS),
]

# The two special wilds.
WILD_DIP = CardSpec(
    "wild_dip",
    name="Wild Dip Into The Deck",
    copies=1,
    points=50,
    effects=[TakeCards(1), GiveCard()],
    text=translatable(
        "Take the top card of the draw pile, and then give any card of your hand to the next "
        "player. If this is your last card, you simply go out."
    ),
)
WILD_DRAW_TWO = CardSpec(
    "wild_draw_two",
    copies=1,
    points=50,
    effects=[Challengeable(Penalty(2), if_wrong=Penalty(4))],
)


@hookimpl
def uno_cards(options: Options) -> list[CardSpec]:
    wild = CardSpec("wild", like="classic", copies=options["plain_wilds"])
    return [*COLORED_CARDS, wild, WILD_DIP, WILD_DRAW_TWO]


@hookimpl
def uno_is_bluff(hand: Sequence[Card], top: Card, color: str | None, rules: Rules) -> bool:
    """Any other card that could have been played makes a bluff, another wild included."""
    return any(rules.matches(card, top, color) for card in hand)


@hookimpl
def uno_help(say: Say) -> dict[str, str]:
    bluff = say("It is a bluff if its player could have played any other card, even another wild.")
    return {"bluff": bluff}


# The scoring is the usual one, so it needs no hook: the winner of a round scores the points of the
# cards that the others hold, and the first to reach the target wins.
@hookimpl
def uno_info() -> Info:
    # The sheet says 52 cards, and itemises 51. We take the missing one for a second plain Wild.
    about = "How many Wilds a deck has that only change the colour."
    return Info(
        "pocket_pizza",
        "A quick game, with Wild Dip Into The Deck.",
        title="UNO Pocket Pizza Pizza",
        kind="variant",
        players=(2, 5),
        hand_size=5,
        target_score=250,
        options=[Option("plain_wilds", 2, about, choices=(1, 2), title="Plain Wilds")],
    )
