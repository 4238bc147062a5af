"""Force play. A drawn card that would be a bluff may still be kept."""

from collections.abc import Generator, Sequence

from uno_rules import Info, Rules, hookimpl
from uno_rules.effects import Effect

from ._shared import check_draw, with_changed_draw


@hookimpl
def uno_info() -> Info:
    return Info("force_play", "A playable card drawn on your turn must be played.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    check_draw("force_play", rules)


@hookimpl(wrapper=True)
def uno_draw_effects() -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    return with_changed_draw((yield), must_play=True)
