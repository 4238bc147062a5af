"""Elimination, printed as "Challenge UNO": points count against, and whoever reaches the target is
out.
"""

from uno_rules import Info, State, hookimpl


@hookimpl
def uno_info() -> Info:
    about = "Everyone adds their own hand, and is out at the target. The last player left wins."
    return Info(
        "elimination",
        about,
        refuses={"low_score": "each decides the winner in its own way"},
        low_score_wins=True,
    )


@hookimpl
def uno_score_round(state: State) -> dict[int, int]:
    return {seat: state.hand_points(seat) for seat in state.contenders()}


@hookimpl
def uno_is_eliminated(state: State, seat: int) -> bool:
    is_played_to_the_target = state.rules.rounds in (None, 1)
    return is_played_to_the_target and state.scores[seat] >= state.rules.target_score


@hookimpl
def uno_winners() -> list[int]:
    return []  # no score wins; the game ends by itself when one contender is left
