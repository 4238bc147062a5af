"""Several decks shuffled together, for a large table."""

from collections.abc import Generator, Sequence

from uno_rules import Card, Info, Option, Options, hookimpl

MOST_SEATS = 256  # the library's limit


@hookimpl
def uno_info() -> Info:
    return Info(
        "extra_decks",
        "Several decks are shuffled together, and more players can sit down.",
        options=[
            Option(
                "decks",
                2,
                "How many decks there are.",
                minimum=2,
                maximum=8,
                title="Number of decks",
                suggested=(2, 3, 4, 6, 8),
            )
        ],
    )


@hookimpl(wrapper=True)
def uno_deck(options: Options) -> Generator[None, Sequence[Card], Sequence[Card]]:
    return [*(yield)] * int(options["decks"])


@hookimpl(wrapper=True)
def uno_seats(options: Options) -> Generator[None, tuple[int, int], tuple[int, int]]:
    fewest, most = yield
    return fewest, min(most * options["decks"], MOST_SEATS)
