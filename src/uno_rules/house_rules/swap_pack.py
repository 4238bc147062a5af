"""The Swap Pack add-on. Its counts and points are unofficial."""

from uno_rules import CardSpec, Info, hookimpl, translatable
from uno_rules.effects import Give, PassHands, Redraw, Steal, TradeHands


@hookimpl
def uno_info() -> Info:
    return Info("swap_pack", "More cards, which swap cards and whole hands.", title="Swap Pack")


@hookimpl
def uno_cards() -> list[CardSpec]:
    swap_one = CardSpec(
        "swap_one",
        sign="⇅1",
        copies=1,
        colored=True,
        points=20,
        effects=[Steal(1, who="chosen"), Give(1, who="them")],
        text=translatable(
            "Take a random card from a player of your choice, and then give them any card of "
            "your hand."
        ),
    )
    force_trade = [TradeHands("chosen", by="chosen")]
    return [
        swap_one,
        CardSpec("refresh_hand", copies=1, colored=True, points=20, effects=[Redraw()]),
        CardSpec("wild_force_trade", sign="◎⇅", copies=4, points=50, effects=force_trade),
        CardSpec("wild_pass_hands", copies=4, points=50, effects=[PassHands()]),
    ]
