"""7-0, printed as "Seven-O"."""

from collections.abc import Generator, Sequence

from uno_rules import Info, Option, Options, Rules, hookimpl, translatable
from uno_rules.effects import Effect, PassHands, SwapHands
from uno_rules.events import Say

from ._shared import unfit

EFFECTS: dict[str, Effect] = {"7": SwapHands(), "0": PassHands()}
CARDS = Option(
    "seven_zero_cards",
    "both",
    "Which of the two numbers have their effect.",
    choices=("both", "seven", "zero"),
    title="Cards that move hands",
    labels={"both": "the 7 and the 0", "seven": "only the 7", "zero": "only the 0"},
)


def numbers_in_use(options: Options) -> list[str]:
    return {"both": ["7", "0"], "seven": ["7"], "zero": ["0"]}[options[CARDS.name]]


def symbols_in(rules: Rules) -> set[str]:
    return {symbol for face in rules.faces for symbol in rules.symbols(face)}


@hookimpl
def uno_info() -> Info:
    return Info(
        "seven_zero",
        "Some number cards move whole hands.",
        title="Seven-O",
        options=[CARDS],
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    symbols, wanted = symbols_in(rules), numbers_in_use(rules.options)
    if symbols.isdisjoint(EFFECTS):
        raise unfit("seven_zero", rules, translatable("This deck has neither a 7 nor a 0."))
    if symbols.isdisjoint(wanted):
        name = f"seven_zero with only the {wanted[0]}"
        raise unfit(name, rules, translatable("This deck has no such card."))


@hookimpl(wrapper=True)
def uno_card_effects(
    symbols: Sequence[str], options: Options
) -> Generator[None, Sequence[Effect], Sequence[Effect]]:
    effects = yield
    added = [EFFECTS[symbol] for symbol in symbols if symbol in numbers_in_use(options)]
    return [*[effect for effect in added if effect not in effects], *effects]


@hookimpl
def uno_help(say: Say, rules: Rules) -> dict[str, str]:
    in_use = symbols_in(rules).intersection(numbers_in_use(rules.options))
    return {
        "seven": say("A 7 swaps hands with a chosen opponent.") if "7" in in_use else "",
        "zero": say("A 0 passes every hand on.") if "0" in in_use else "",
    }
