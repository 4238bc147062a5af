"""Naming the plugin that is at fault, the place, and the cure."""

import re
import traceback
from collections.abc import Sequence
from pathlib import Path

from .. import hookspecs
from .._model.errors import PluginError
from .inspection import CheckedPlugin

#: How the paths of the core's own files begin.
_CORE = (str(Path(__file__).parents[1] / "_"), hookspecs.__file__)

# Python's own words for the commonest slips.
_CURES = {
    r"^(Saveable|Effect|Prompt|Choose(Card|Color|Player)|Memory|Event|Move)\.__init__\(\)": (
        "A subclass with fields needs the decorator @attrs.frozen."
    ),
    r"^'tuple' object (does not support item assignment|has no attribute '(append|remove|pop)')": (
        "Change the game through the table's methods, such as table.score and table.move."
    ),
    r"^'State' object has no attribute '(table|is_one_team)'": (
        "A table is good for one call only, so keep no reference to it."
    ),
}


class Misuse(PluginError):
    """A plugin did something to the table that it may not. Whoever called it adds its name."""


def is_attributed(error: Exception) -> bool:
    """Whether this error names its plugin already."""
    return isinstance(error, PluginError) and not isinstance(error, Misuse)


def fault(suspects: Sequence[str], what: str) -> PluginError:
    """An error about the first of these plugins, or else one of the others."""
    first, *others = suspects
    also = f" (or {', '.join(map(repr, others))})" if others else ""
    return PluginError(f"The plugin {first!r}{also} {what}")


def owners(plugins: Sequence[CheckedPlugin], value: object) -> list[str]:
    """The plugins that may define this effect, event or memory, the latest first."""
    module = type(value).__module__
    found = [plugin for plugin in plugins if module in plugin.modules]
    found = found or [plugin for plugin in plugins if plugin.owns(module)]
    return [*dict.fromkeys(plugin.info.name for plugin in reversed(found or plugins))]


def located(error: Exception) -> str:
    """An exception as text, with the last line outside the core that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not frame.filename.startswith((*_CORE, "<"))]
    where = f" ({Path(outside[-1].filename).name}, line {outside[-1].lineno})" if outside else ""
    cures = [f" {cure}" for slip, cure in _CURES.items() if re.search(slip, str(error))]
    kind = "" if isinstance(error, Misuse) else f"{type(error).__name__}: "
    return f"{kind}{error}{where}{''.join(cures)}"
