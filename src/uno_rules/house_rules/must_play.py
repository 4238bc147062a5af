"""No drawing while a card can be played. For the drawn card, see `force_play`."""

from uno_rules import Draw, Info, Move, State, hookimpl, translatable


@hookimpl
def uno_info() -> Info:
    return Info("must_play", "You may draw only when you have no card to play.")


@hookimpl
def uno_forbids(state: State, move: Move) -> str | None:
    hand = state.hands[move.seat]
    if isinstance(move, Draw) and any(state.can_play(move.seat, card) for card in hand):
        return translatable("You can't draw while you have a card to play.")
    return None


@hookimpl
def uno_plain_hooks() -> list[str]:
    return ["forbids_needless_draws"]
