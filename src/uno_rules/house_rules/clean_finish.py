"""A clean finish: nobody goes out on an action card or a wild."""

from uno_rules import Info, Move, Option, Play, Rules, State, hookimpl, translatable

from ._shared import check_colors, check_numbers

BANS = Option(
    "clean_finish_bans",
    "all_but_numbers",
    "The cards that you can't go out with.",
    choices=("all_but_numbers", "wilds"),
    title="No going out with",
    labels={"all_but_numbers": "an action card or a wild", "wilds": "a wild"},
)


@hookimpl
def uno_info() -> Info:
    about = "You can't go out with just any card. Usually your last must be a number card."
    return Info("clean_finish", about, options=[BANS])


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if rules.options[BANS.name] == "wilds":
        check_colors("clean_finish", rules)
    else:
        check_numbers("clean_finish", rules)


@hookimpl
def uno_forbids(state: State, move: Move) -> str | None:
    if not isinstance(move, Play) or state.rules.number(move.card) is not None:
        return None
    if state.cards_after(move) > 0:
        return None
    if state.rules.options[BANS.name] == "wilds":
        return None if move.card.color else translatable("You can't go out with a wild.")
    return translatable("You can go out only with a number card.")
