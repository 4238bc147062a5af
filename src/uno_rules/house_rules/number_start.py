"""A quiet start: no action card or wild is turned up."""

from uno_rules import Info, Rules, hookimpl

from ._shared import check_numbers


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
    check_numbers("number_start", rules)


@hookimpl
def uno_turn_up(number: int | None) -> str:
    return "back" if number is None else "stay"
