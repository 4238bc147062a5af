"""UNO is said for everyone."""

from uno_rules import Info, hookimpl


@hookimpl
def uno_info() -> Info:
    return Info(
        "auto_uno",
        "UNO is said for everyone, so nobody can be caught.",
        title="Automatic UNO",
        refuses=dict.fromkeys(["early_uno", "strict_uno"], "nobody has to say UNO"),
    )


@hookimpl
def uno_says_uno() -> bool:
    return True


@hookimpl
def uno_help() -> dict[str, str]:
    return {"uno": ""}


@hookimpl
def uno_plain_hooks() -> list[str]:
    return ["says_uno_always"]
