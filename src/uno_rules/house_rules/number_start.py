"""A quiet start: no action card or wild is turned up."""

from uno_rules import Info, Rules, SetupError, hookimpl, translatable


@hookimpl
def uno_info() -> Info:
    about = "Only a number card starts a round."
    return Info(
        "number_start",
        about,
        title="Start on a number",
        refuses={"no_mercy": "No Mercy has this rule already"},
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if all(rules.number(face) is None for face in rules.faces):
        raise SetupError(
            f"number_start does not apply to {rules.variant}: it has no numbers.",
            reason=translatable("This deck has no numbers."),
        )


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return "back" if number is None else "stay"
