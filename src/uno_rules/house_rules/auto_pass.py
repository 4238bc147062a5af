"""Auto pass: quicker, but it shows the table whether the drawn card matched."""

from collections.abc import Generator, Sequence

from uno_rules import Info, Rules, hookimpl
from uno_rules.effects import Effect

from ._shared import check_draw, with_changed_draw


@hookimpl
def uno_info() -> Info:
    return Info(
        "auto_pass",
        "A drawn card that can't be played ends the turn at once.",
        title="Automatic pass",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    check_draw("auto_pass", rules)


@hookimpl(wrapper=True)
def uno_draw_effects() -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    return with_changed_draw((yield), passes_if_unplayable=True)
