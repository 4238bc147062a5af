"""Low score, printed as the other way to score: points count against their holder."""

from uno_rules import Info, Rules, State, hookimpl, translatable

from ._shared import unfit


@hookimpl
def uno_info() -> Info:
    return Info(
        "low_score",
        "Everyone adds their own hand; when one reaches the target, the lowest wins.",
        low_score_wins=True,
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not (rules.has_points or rules.single_round):
        raise unfit("low_score", rules, translatable("The cards of this deck have no points."))


@hookimpl
def uno_score_round(state: State) -> dict[int, int]:
    return {seat: state.hand_points(seat) for seat in state.contenders()}


@hookimpl
def uno_winners(state: State) -> list[int]:
    scores = {seat: state.scores[seat] for seat in state.contenders()}
    lowest = [seat for seat, score in scores.items() if score == min(scores.values())]
    if state.rules.single_round:  # there is no other round to break a tie, so going out does
        return [seat for seat in lowest if seat == state.round_winner] or lowest
    return lowest if len(lowest) == 1 and max(scores.values()) >= state.rules.target_score else []
