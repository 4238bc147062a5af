"""A clean finish: nobody goes out on an action card or a wild."""

from uno_rules import Info, Move, Play, Rules, SetupError, State, hookimpl, translatable


@hookimpl
def uno_info() -> Info:
    return Info("clean_finish", "Your last card must be a number card.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(face.kind.isdigit() for face in rules.faces):
        raise SetupError(
            f"clean_finish does not apply to {rules.variant}: it has no numbers.",
            reason=translatable("This deck has no numbers."),
        )


@hookimpl
def uno_forbids(state: State, move: Move) -> str | None:
    if isinstance(move, Play) and not move.card.kind.isdigit() and state.cards_after(move) <= 0:
        return translatable("You can go out only with a number card.")
    return None
