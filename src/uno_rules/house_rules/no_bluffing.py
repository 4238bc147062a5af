"""No bluffing: there are no challenges, so a drawing wild may be played at any time."""

from uno_rules import Info, Rules, SetupError, hookimpl, translatable
from uno_rules.effects import Challengeable


@hookimpl
def uno_info() -> Info:
    return Info("no_bluffing", "No challenges: a drawing wild may be played at any time.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    if not any(
        isinstance(effect, Challengeable) for face in rules.faces for effect in rules.effects(face)
    ):
        raise SetupError(
            f"no_bluffing does not apply to {rules.variant}: it has no challenges.",
            reason=translatable("No card of this deck can be challenged."),
        )


@hookimpl
def uno_allows_challenges() -> bool:
    return False
