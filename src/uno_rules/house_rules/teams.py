"""Teams, printed as "Partners". Partners sit apart, and score and win together."""

from uno_rules import (
    Catch,
    Info,
    Move,
    Option,
    Options,
    Rules,
    SetupError,
    State,
    hookimpl,
    translatable,
)


@hookimpl
def uno_info() -> Info:
    return Info(
        "teams",
        "Play in teams. When anyone goes out, their team scores the other teams' hands.",
        options=[
            Option(
                "team_count",
                2,
                "How many teams there are.",
                minimum=2,
                maximum=128,
                title="Number of teams",
                suggested=(2, 3, 4, 5),
            ),
            Option(
                "see_partner",
                False,
                "Whether partners see one another's hands.",
                title="See your partner's hand",
            ),
        ],
        refuses={
            "low_score": "a team scores the other teams' hands",
            "play_on": "a team's round ends when one of them goes out",
        },
    )


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    teams, most = rules.options["team_count"], rules.players[1]
    if 2 * teams > most:
        raise SetupError(
            f"{teams} teams need at least {2 * teams} players, and {rules.variant} seats {most}. "
            "Use a smaller team_count, or add extra_decks.",
            reason=translatable("There are too few seats for so many teams."),
        )


@hookimpl
def uno_teams(count: int, options: Options) -> list[range]:
    teams = options["team_count"]
    if count % teams or count < 2 * teams:
        fewer = count - count % teams
        would_do = f"{fewer} or {fewer + teams}" if fewer >= 2 * teams else f"{2 * teams}"
        raise SetupError(
            f"{count} players can't form {teams} equal teams of two or more. "
            f"Seat {would_do} players, or change team_count."
        )
    return [range(team, count, teams) for team in range(teams)]


@hookimpl
def uno_forbids(state: State, move: Move) -> str | None:
    if isinstance(move, Catch) and move.target in state.team_of(move.seat):
        return translatable("Partners can't catch each other.")
    return None


@hookimpl
def uno_sees_hand(state: State, viewer: int | None, seat: int) -> bool | None:
    return True if state.rules.options["see_partner"] and viewer in state.team_of(seat) else None


@hookimpl
def uno_plain_hooks(options: Options) -> list[str]:
    shown = "shows_partners" if options["see_partner"] else "shows_nobody"
    return ["forbids_calls_and_catches", shown]
