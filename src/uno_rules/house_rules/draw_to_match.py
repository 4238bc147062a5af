"""Draw to match. Penalties are unaffected."""

from collections.abc import Generator, Sequence

from uno_rules import Info, Rules, hookimpl
from uno_rules.effects import Effect

from ._shared import check_draw, with_changed_draw


@hookimpl
def uno_info() -> Info:
    return Info("draw_to_match", "On your turn, draw until a playable card comes.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    check_draw("draw_to_match", rules)


@hookimpl(wrapper=True)
def uno_draw_effects() -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    return with_changed_draw((yield), until_playable=True)
