"""No bluffing: there are no challenges, so a drawing wild may be played at any time."""

from uno_rules import Info, Rules, hookimpl, translatable
from uno_rules.effects import Challengeable

from ._shared import unfit


@hookimpl
def uno_info() -> Info:
    return Info("no_bluffing", "No challenges: a drawing wild may be played at any time.")


@hookimpl
def uno_check_rules(rules: Rules) -> None:
    effects = [effect for face in rules.faces for effect in rules.effects(face)]
    if not any(isinstance(effect, Challengeable) for effect in effects):
        raise unfit("no_bluffing", rules, translatable("No card of this deck can be challenged."))


@hookimpl
def uno_allows_challenges() -> bool:
    return False
