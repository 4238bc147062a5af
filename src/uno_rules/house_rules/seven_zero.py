"""7-0, printed as "Seven-O"."""

from collections.abc import Generator, Sequence

from uno_rules import Info, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import Effect, PassHands, SwapHands

EFFECTS: dict[str, Effect] = {"7": SwapHands(), "0": PassHands()}


@hookimpl
def uno_info() -> Info:
    return Info(
        "seven_zero",
        "A 7 swaps hands with a chosen opponent; a 0 passes every hand on.",
        title="Seven-O",
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(symbol in EFFECTS for face in rules.faces for symbol in rules.symbols(face)):
        raise SetupError(
            f"seven_zero does not apply to {rules.variant}: it has neither a 7 nor a 0.",
            reason=translatable("This deck has neither a 7 nor a 0."),
        )


@hookimpl(wrapper=True)
def uno_card_effects(symbols: Sequence[str]) -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    effects = yield
    added = [EFFECTS[symbol] for symbol in symbols if symbol in EFFECTS]
    return [*[effect for effect in added if effect not in effects], *effects]
